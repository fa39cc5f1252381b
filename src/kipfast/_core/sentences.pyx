"""Tokens in context: sentence ends, the title, text in capitals, section labels and citations."""

from libc.stdint cimport uint32_t

from kipfast._core.document cimport Span, Token, code_at, sign_at
from kipfast._core.foreign cimport mark_foreign
from kipfast._core.language cimport (
    ABBREVIATED, ALWAYS_ACRONYM, AUX, CAPITALISED, COMMA, CONJ, HAS_DIGIT, HAS_LOWER, HAS_UPPER,
    HEADING, INITIALS, IN_TITLE_CASE, LETTER, LINK, NEWLINE, NOTABLE, ORDINARY, PLURAL_FOLLOWS,
    POSS, PREFACES, PUNCT, SECTION, SLASH, STOP, SYMBOL, YEAR, class_of, sign_of,
)
from kipfast._core.memory cimport take
from kipfast._core.vocabulary cimport read_as_shouted

cdef enum:
    LONGEST_TITLE = 64      # tokens, here and below
    LONGEST_LABEL = 8
    LONGEST_AUTHOR_LIST = 12
    ENOUGH_EVIDENCE = 2


cdef inline bint ends_paragraph(
    const Document* document, const Settings* settings, const Token* token
) noexcept nogil:
    return class_of(settings.grammar, code_at(&document.text, token.start)) == NEWLINE


cdef inline bint is_inner_stop(const Document* document, uint32_t i) noexcept nogil:
    """The full stop of "et al." or "Fig.", or of an initial before a name."""
    cdef const Token* token = document.tokens + i
    return token[-1].reading.flags & ABBREVIATED or (
        token[-1].reading.kind == LETTER and i > 1 and token[-2].reading.flags & CAPITALISED
    )


cdef inline bint has_dotted_initials(const Document* document, const Token* token) noexcept nogil:
    return token.end - token.start > 2 and document.bytes[token.end - 2] == c'.' and (
        token.reading.flags & (HAS_UPPER | HAS_LOWER | HAS_DIGIT) == HAS_UPPER
    )


cdef inline bint owns_stop(const Document* document, uint32_t i) noexcept nogil:
    """In a name: the "Corp." of "Rockwell Corp.", but not the "Ca" that ends a sentence."""
    cdef const Token* token = document.tokens + i
    if token.reading.flags & (ABBREVIATED | CAPITALISED) == ABBREVIATED | CAPITALISED:
        return token.reading.flags & PREFACES or i and token[-1].reading.flags & HAS_UPPER
    return has_dotted_initials(document, token)


cdef inline bint goes_on_in_name(const Document* document, uint32_t i) noexcept nogil:
    """Past this full stop: "U.S. forces", "St. Louis", "George W. Bush"."""
    cdef const Token* token = document.tokens + i
    cdef uint32_t flags = token[-1].reading.flags
    if token[-1].reading.kind == LETTER:
        return flags & HAS_UPPER and token[1].reading.flags & CAPITALISED and (
            i > 1 and token[-2].reading.flags & (CAPITALISED | ORDINARY) == CAPITALISED
        )
    if flags & PREFACES:
        return flags & CAPITALISED and token[1].reading.flags & CAPITALISED
    return has_dotted_initials(document, token - 1) and token[1].reading.tag != STOP and (
        not token[1].reading.flags & CAPITALISED or token[1].reading.tag < AUX
    )


cdef bint read_stop(Document* document, uint32_t i) noexcept nogil:
    """Returns whether it ends a sentence."""
    cdef Token* token = document.tokens + i
    if sign_at(document, token) != c'.' or i == 0 or token[-1].end != token.start:
        return True
    if owns_stop(document, i - 1):
        document.shortened[document.shortened_count] = i - 1
        document.shortened_count += 1
    if goes_on_in_name(document, i):
        token.reading.tag, token.reading.word_count = LINK, 0
    elif is_inner_stop(document, i):
        token.reading.tag = PUNCT
    return token.reading.tag == STOP


cdef inline bint is_shouted(const Token* tokens, uint32_t count) noexcept nogil:
    """All in capitals, and not just a row of acronyms."""
    cdef uint32_t i, words = 0, ordinary = 0
    for i in range(count):
        if tokens[i].reading.flags & HAS_LOWER:
            return False
        words += (tokens[i].reading.flags & HAS_UPPER) != 0
        ordinary += (tokens[i].reading.flags & ORDINARY) != 0
    return words > 1 and ordinary > 0


cdef int lower_voice(
    Document* document, Vocabulary* vocabulary, const Settings* settings, Token* tokens,
    uint32_t count,
) except -1 nogil:
    cdef uint32_t i
    for i in range(count):
        if tokens[i].reading.flags & INITIALS and (
            not tokens[i].reading.flags & ALWAYS_ACRONYM
            or i and tokens[i - 1].reading.flags & PLURAL_FOLLOWS
        ):
            read_as_shouted(vocabulary, document, settings, tokens + i)
    return 0


cdef inline uint32_t label_length(const Token* tokens, uint32_t count) noexcept nogil:
    cdef uint32_t i = 0
    while i < min(count, <uint32_t>LONGEST_LABEL) and (
        tokens[i].reading.flags & HEADING or i and tokens[i].reading.tag in (COMMA, SLASH, CONJ)
    ):
        i += 1
    return i


cdef inline void hide(Token* tokens, uint32_t count) noexcept nogil:
    cdef uint32_t i
    for i in range(count):
        tokens[i].reading.tag = SYMBOL


cdef void hide_authors(Document* document, uint32_t year) noexcept nogil:
    """In "(Lopez and Kim, 2004; see Wu et al. 2006)" and in "Lopez (2004)"."""
    cdef Token* tokens = document.tokens
    cdef uint32_t first = year
    cdef char before, after = 0
    if year + 1 < document.token_count:
        after = sign_at(document, tokens + year + 1)
    if year < 2 or after not in b")];,":
        return
    if sign_at(document, tokens + year - 1) in b"([":
        if tokens[year - 2].reading.flags & (CAPITALISED | ORDINARY) == CAPITALISED:
            hide(tokens + year - 2, 1)
        return
    while first and year - first < LONGEST_AUTHOR_LIST:
        before = sign_at(document, tokens + first - 1)
        if before in b"([;":
            hide(tokens + first, year - first)
            return
        if not (
            tokens[first - 1].reading.flags & (CAPITALISED | ABBREVIATED)
            or tokens[first - 1].reading.tag in (COMMA, CONJ, SYMBOL) or before == c'.'
        ):
            return
        first -= 1


cdef inline void read_apostrophe(Document* document, Token* token) noexcept nogil:
    """The possessive of "Graves' disease"."""
    if token[-1].end == token.start and document.bytes[token.start - 1] in b"sS":
        token.reading.tag, token.reading.word_count = POSS, 0


cdef struct BareLabels:
    # Those without a colon. "Background EEG was normal" has one only where other sentences do.
    Span* doubtful          # of tokens
    uint32_t doubtful_count
    uint32_t evidence
    bint may_have_colon     # the present sentence


cdef inline bint is_prose(const Token* tokens, uint32_t count) noexcept nogil:
    """Not in Title Case, where a capital shows nothing."""
    cdef const Token* token
    for token in tokens[:count]:
        if token.reading.flags & (ORDINARY | HAS_UPPER) == ORDINARY and token.reading.tag <= AUX:
            return True
    return False


cdef uint32_t bare_label(
    const Document* document, BareLabels* labels, uint32_t first, uint32_t count
) noexcept nogil:
    """The length of a sure one: "Methods We gave", "METHODS Mice were"."""
    cdef const Token* tokens = document.tokens + first
    cdef uint32_t flags, last, length = 1, longest = label_length(tokens, count)
    cdef bint is_section = tokens.reading.flags & SECTION
    while length < longest and not (
        tokens[length].reading.flags & CAPITALISED and tokens[length - 1].reading.flags & HEADING
        and not tokens[length].reading.flags & SECTION
    ):
        is_section |= (tokens[length].reading.flags & SECTION) != 0
        length += 1
    if length == count or not tokens.reading.flags & HAS_UPPER:
        return 0
    flags, last = tokens[length].reading.flags, tokens[length - 1].reading.flags
    if not (last & HEADING and flags & (HAS_UPPER | HAS_DIGIT)):
        return 0
    if not is_prose(tokens + length, count - length):
        return 0
    if is_section and (
        not last & HAS_LOWER and flags & HAS_UPPER
        or flags & (ORDINARY | CAPITALISED) == ORDINARY | CAPITALISED
        and not tokens[length + 1].reading.flags & CAPITALISED
    ):
        labels.evidence += ENOUGH_EVIDENCE
        return length
    labels.evidence += is_section and (flags & HAS_UPPER) != 0
    labels.doubtful[labels.doubtful_count] = Span(first, length)
    labels.doubtful_count += 1
    return 0


cdef uint32_t unlisted_label(
    const Document* document, uint32_t first, uint32_t count
) noexcept nogil:
    """The length of one by its look: "RECENT FINDINGS: new drugs", "Motivation: We built".

    It is in capitals, or short and before a sentence. Where a title may be, it must be both.
    """
    cdef const Token* tokens = document.tokens + first
    cdef uint32_t length = 0, every = 0, signs
    cdef bint has_word = False
    while length < min(count, <uint32_t>LONGEST_LABEL) and (
        tokens[length].reading.flags & (ORDINARY | HEADING)
        or tokens[length].reading.tag in (COMMA, SLASH)
    ):
        every |= tokens[length].reading.flags
        has_word |= tokens[length].reading.flags & (INITIALS | HEADING) != INITIALS
        length += 1
    if not (
        length + 1 < count and tokens.reading.flags & HAS_UPPER and has_word
        and sign_at(document, tokens + length) == c':' and is_prose(tokens + length, count - length)
    ):
        return 0
    signs = (every & HAS_LOWER == 0) + (
        length <= LONGEST_LABEL // 2
        and tokens[length + 1].reading.flags & (ORDINARY | CAPITALISED) == ORDINARY | CAPITALISED
    )
    return length if signs > (first == 0) else 0


cdef void hide_doubtful_labels(Document* document, const BareLabels* labels) noexcept nogil:
    cdef Span label
    for label in labels.doubtful[:labels.doubtful_count * (labels.evidence >= ENOUGH_EVIDENCE)]:
        hide(document.tokens + label.first, label.length)


cdef int finish_sentence(
    Document* document, Vocabulary* vocabulary, const Settings* settings, BareLabels* labels,
    uint32_t first, uint32_t end, bint is_paragraph,
) except -1 nogil:
    """Returns whether the sentence has words of its own, as a mere heading does not."""
    cdef Token* tokens = document.tokens + first
    cdef uint32_t count = end - first, label = label_length(tokens, count)
    cdef Token* token
    cdef bint is_title
    if label == count:
        label *= is_paragraph
    elif label and sign_at(document, tokens + label) != c':':
        label = bare_label(document, labels, first, count)
    if labels.may_have_colon:
        label = max(label, unlisted_label(document, first, count))
    labels.may_have_colon = False
    if not is_prose(tokens + label, count - label):
        is_title = label < count and (
            tokens[label].reading.flags & (HAS_LOWER | HAS_UPPER) != HAS_LOWER
        )
        for token in tokens[label:count]:
            token.reading.flags |= IN_TITLE_CASE * is_title
        if is_shouted(tokens + label, count - label):
            lower_voice(document, vocabulary, settings, tokens + label, count - label)
    hide(tokens, label)
    return label < count


cdef int read_sentences(
    Document* document, Vocabulary* vocabulary, const Settings* settings
) except -1 nogil:
    cdef uint32_t i, first = 0, title_start = 0, first_stop = 0, first_break = 0
    cdef uint32_t event_count = document.event_count
    cdef BareLabels labels = BareLabels(NULL, 0, 0, False)
    cdef Token* token
    cdef bint breaks
    cdef char sign
    document.brackets = <uint32_t*>take(&document.arena, event_count * sizeof(uint32_t))
    document.bracket_count = 0
    document.shortened = <uint32_t*>take(&document.arena, event_count * sizeof(uint32_t))
    labels.doubtful = <Span*>take(&document.arena, (event_count + 1) * sizeof(Span))
    for i in document.events[:event_count]:
        token = document.tokens + i
        if not token.reading.flags & NOTABLE:
            continue
        if token.reading.kind == YEAR:
            hide_authors(document, i)
        elif token.reading.tag == PUNCT:
            sign = sign_of(settings.grammar, code_at(&document.text, token.start))
            document.brackets[document.bracket_count] = i
            document.bracket_count += sign in b"(["
            labels.may_have_colon |= sign == c':'
            if sign == c"'" and i:
                read_apostrophe(document, token)
        elif read_stop(document, i):
            breaks = ends_paragraph(document, settings, token)
            if finish_sentence(document, vocabulary, settings, &labels, first, i, breaks):
                first_stop = first_stop or i
            if not first_stop:
                title_start = i
            elif breaks:
                first_break = first_break or i
            first = i + 1
    finish_sentence(document, vocabulary, settings, &labels, first, document.token_count, False)
    hide_doubtful_labels(document, &labels)
    document.has_foreign = mark_foreign(document)
    document.titled = first_break and first_break - title_start <= LONGEST_TITLE
    document.title_tokens = first_break if document.titled else min(
        first_stop or document.token_count, title_start + LONGEST_TITLE
    )
    return 0
