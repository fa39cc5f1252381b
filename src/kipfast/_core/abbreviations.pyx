"""Finds definitions: "acute kidney injury (AKI)" and "AKI (acute kidney injury)".

The long form is the words whose initials spell the short form, or else the shortest run that
holds its letters in order (Schwartz and Hearst, 2003).
"""

from libc.stdint cimport uint8_t, uint32_t

from kipfast._core.bits cimport BITS_PER_BYTE, require
from kipfast._core.document cimport (
    CLEAR, CONTENT, NOT_ASCII, Definition, Span, Token, Uses, Word, code_at, hash_of, is_named,
    last_word, sign_at, want_span,
)
from kipfast._core.language cimport (
    CAPITALISED, CASE_BIT, HAS_DIGIT, HAS_UPPER, INITIALS, ORDINARY, SUBSTANTIAL, SYMBOL, sign_of,
)
from kipfast._core.memory cimport take
from kipfast._core.settings cimport DISEASE, GENERIC, SUBSTANCE
from kipfast._core.table cimport probe

cdef enum:
    LONGEST_SHORT_FORM = 12         # characters
    LONGEST_CAPITALISED_FORM = 5    # "Shh"; a longer word in brackets is a name
    SPARE_WORDS = 4
    LONGEST_LONG_FORM = LONGEST_SHORT_FORM + SPARE_WORDS  # words; each length has a bit in Uses

require(LONGEST_LONG_FORM <= BITS_PER_BYTE * sizeof((<Uses*>NULL).wanted), "a bit a length")


cdef struct Letters:
    uint8_t[LONGEST_SHORT_FORM] bytes
    uint32_t count


cdef inline bint is_short_form(const Token* token) noexcept nogil:
    cdef uint32_t flags = token.reading.flags, length = token.end - token.start
    if token.reading.tag == SYMBOL or not flags & SUBSTANTIAL or length > LONGEST_SHORT_FORM:
        return False
    return flags & INITIALS or flags & HAS_UPPER and (
        flags & HAS_DIGIT or token.reading.word_count > 1
        or flags & (CAPITALISED | ORDINARY) == CAPITALISED and length <= LONGEST_CAPITALISED_FORM
    )


cdef inline uint8_t letter_at(const Document* document, uint32_t i) noexcept nogil:
    """In lower case. Any other letter counts as the first that it folds to: β is the b of beta."""
    if document.bytes[i] < NOT_ASCII:
        return document.bytes[i] | CASE_BIT
    return sign_of(document.grammar, code_at(&document.text, i))


cdef inline Letters letters_of(const Document* document, const Token* token) noexcept nogil:
    cdef Letters letters
    cdef uint8_t letter
    cdef uint32_t i, end = token.end - (document.bytes[token.end - 1] == c's')
    letters.count = 0
    for i in range(token.start, end):
        letters.bytes[letters.count] = letter = letter_at(document, i)
        letters.count += c'a' <= letter <= c'z' or c'0' <= letter <= c'9'
    return letters


cdef inline bint has_role(const Document* document, const Word* word, int role) noexcept nogil:
    return document.roles[word - document.words] & role


cdef uint32_t by_initials(
    const Document* document, const Letters* letters, const Word* last, uint32_t most
) noexcept nogil:
    """The number of words, ending with `last`, that spell the letters; 0 if none do."""
    cdef uint32_t length, left = letters.count
    cdef const Word* word = last
    for length in range(1, most + 1):
        if not has_role(document, word, CLEAR):
            break
        if letter_at(document, word.start) == letters.bytes[left - 1] and (
            left > 1 or has_role(document, word, CONTENT)
        ):
            left -= 1
            if left == 0:
                return length
        elif has_role(document, word, CONTENT):
            break
        word -= 1
    return 0


cdef uint32_t by_letters(
    const Document* document, const Letters* letters, const Word* last, uint32_t most
) noexcept nogil:
    cdef uint32_t length, i, left = letters.count
    cdef const Word* word = last
    for length in range(1, most + 1):
        if not has_role(document, word, CLEAR):
            break
        for i in range(word.end - 1, word.start, -1):
            left -= (left > 1) & (letter_at(document, i) == letters.bytes[left - 1])
        if letter_at(document, word.start) == letters.bytes[left - 1]:
            if left == 1 and has_role(document, word, CONTENT):
                return length
            left -= left > 1
        word -= 1
    return 0


cdef Span long_form(const Document* document, const Token* token, uint32_t end) noexcept nogil:
    """The long form that ends before this word; its length is 0 if there is none."""
    cdef Letters letters = letters_of(document, token)
    cdef uint32_t length, most = min(letters.count + SPARE_WORDS, 2 * letters.count)
    cdef const Word* last = document.words + end - 1
    cdef const Word* word
    if letters.count < 2 or not has_role(document, last, CONTENT):
        return Span(end, 0)
    length = by_initials(document, &letters, last, most)
    length = length or by_letters(document, &letters, last, most)
    if length and last.end - document.words[end - length].start <= token.end - token.start + 1:
        return Span(end, 0)
    for word in document.words[end - length:end]:
        if word.lemma == document.words[token.first_word].lemma and token.reading.word_count == 1:
            return Span(end, 0)
    return Span(end - length, length)


cdef Span long_form_inside(const Document* document, uint32_t bracket) noexcept nogil:
    cdef uint32_t first = document.tokens[bracket + 1].first_word, end = first
    cdef Span span
    while document.roles[end] & CLEAR and end - first < LONGEST_LONG_FORM:
        end += 1
    if end == document.word_count or document.bytes[document.words[end].start] not in b")];,":
        return Span(end, 0)
    span = long_form(document, document.tokens + bracket - 1, end)
    return span if span.first == first else Span(end, 0)


cdef bint has_letters(const Document* document, const Letters* letters, Span span) noexcept nogil:
    """In any order, and its own first letter among them."""
    cdef uint32_t i, j, start = document.words[span.first].start, found = 0
    for i in range(start, document.words[last_word(span)].end):
        for j in range(letters.count):
            found |= (letter_at(document, i) == letters.bytes[j]) << j
        if found == 0:
            return False
    return found + 1 == <uint32_t>1 << letters.count


cdef Span term_before(const Document* document, const Token* token, uint32_t end) noexcept nogil:
    """For "myotonic dystrophy (DM)", where only the glossary shows what the long form is."""
    cdef Letters letters = letters_of(document, token)
    cdef uint32_t length = min(end, letters.count + 1) if token.reading.flags & INITIALS else 0
    while length > 1 and letters.count > 1:
        if is_named(document, Span(end - length, length)):
            if has_letters(document, &letters, Span(end - length, length)):
                return Span(end - length, length)
        length -= 1
    return Span(end, 0)


cdef Span meaning_of_forms(
    const Document* document, const Layers* glossary, const Token* token, Span spelled_out
) noexcept nogil:
    cdef Span head = spelled_out, own = Span(token.first_word, token.reading.word_count)
    if is_named(document, spelled_out):
        return spelled_out
    # A name with a number, such as COVID-19, has one meaning however it is spelled out.
    if token.reading.flags & HAS_DIGIT:
        return own
    # A kind of a disease, such as "levodopa-induced dyskinesia", is still that disease. The
    # Joint Committee on Cancer is not.
    while head.length > 1 and document.roles[head.first] & CONTENT:
        head = Span(head.first + 1, head.length - 1)
        if is_named(document, head):
            slot = probe(glossary, hash_of(document, head))
            if not slot.tag & DISEASE or slot.flags & GENERIC:
                return spelled_out
            # The usual meaning says more, if it is in that branch: colorectal adenocarcinoma (CRC).
            usual = probe(glossary, hash_of(document, own))
            return own if usual.tag & DISEASE and usual.category == slot.category else head
    # A chemical has more names than any glossary: "azidothymidine (AZT)".
    if not document.tokens[document.words[last_word(spelled_out)].token].reading.flags & ORDINARY:
        if is_named(document, own) and probe(glossary, hash_of(document, own)).tag & SUBSTANCE:
            return own
    return spelled_out


cdef void define(
    Document* document, const Layers* glossary, const Token* token, Span spelled_out
) noexcept nogil:
    document.definitions[document.definition_count] = Definition(
        Span(token.first_word, token.reading.word_count), spelled_out,
        meaning_of_forms(document, glossary, token, spelled_out), NULL, NULL,
    )
    document.definition_count += 1
    want_span(document, spelled_out)


cdef int find_definitions(Document* document, const Layers* glossary) except -1 nogil:
    cdef const Token* bracket
    cdef uint32_t i
    cdef Span span
    document.definitions = <Definition*>take(
        &document.arena, document.bracket_count * sizeof(Definition)
    )
    for i in document.brackets[:document.bracket_count]:
        bracket = document.tokens + i
        if i == 0 or i + 2 >= document.token_count:
            continue
        if sign_at(document, bracket + 2) in b")];," and is_short_form(bracket + 1):
            span = long_form(document, bracket + 1, bracket.first_word)
            if span.length == 0:
                span = term_before(document, bracket + 1, bracket.first_word)
            if span.length:
                define(document, glossary, bracket + 1, span)
                continue
        if bracket[-1].reading.flags & INITIALS and is_short_form(bracket - 1):
            span = long_form_inside(document, i)
            if span.length:
                define(document, glossary, bracket - 1, span)
    return 0
