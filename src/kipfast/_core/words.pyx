"""From tagged tokens to the row of words that phrases are cut from."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kipfast._core.bits cimport BLOCK, Cloned, require
from kipfast._core.document cimport (
    AFTER_POSSESSIVE, AFTER_SIGN, CAPITAL, CLEAR, CONTENT, HEAD, IN_WIDE_PHRASE, JOINS, LABELS,
    MAY_END, MEANINGFUL, MODIFIER, NUMERAL, OPENS, STANDS_ALONE, STARTS_TOKEN, Lemma, Range,
    Token, Uses, Word,
)
from kipfast._core.language cimport (
    ADJ, ADP, ADV, AUX, CONJ, DET, GERUND, HAS_UPPER, JOINING, LABEL, LINK, NOUN, NUM, PARTICIPLE,
    POSS, PRON, REPORTING, STOPPED, SUBSTANTIAL, TAG_COUNT, TO, VERB,
)
from kipfast._core.memory cimport take
from kipfast._core.table cimport append_hash
from kipfast._core.vocabulary cimport Subword

require(
    (MEANINGFUL, JOINS, CAPITAL) == (<int>SUBSTANTIAL, <int>JOINING, <int>HAS_UPPER),
    "some of a token's flags serve as roles",
)

cdef enum:
    FLAG_ROLES = MEANINGFUL | JOINS | CAPITAL
    SPARE_ROLES = BLOCK + 2  # so that a block of words, and two more, may be read from any word

cdef uint16_t[TAG_COUNT] ROLES
for role_tags, tag_role in (
    ((NOUN,), CONTENT | IN_WIDE_PHRASE | OPENS | STANDS_ALONE | HEAD),
    ((ADJ,), CONTENT | IN_WIDE_PHRASE | OPENS | STANDS_ALONE | MODIFIER),
    ((LABEL,), CONTENT | IN_WIDE_PHRASE | HEAD | LABELS),
    ((GERUND,), CONTENT | IN_WIDE_PHRASE | STANDS_ALONE),
    ((PARTICIPLE, VERB, ADV), CONTENT),
    ((NUM,), CONTENT | NUMERAL),
    ((AUX, DET, ADP, TO, PRON, CONJ), 0),
):
    for role_tag in role_tags:
        ROLES[role_tag] = CLEAR | tag_role


cdef inline uint16_t gap_after(const Token* wordless) noexcept nogil:
    """The role that a sign with no word passes on to the next word."""
    if wordless.reading.tag == LINK:
        return 0
    return AFTER_POSSESSIVE if wordless.reading.tag == POSS else AFTER_SIGN


cdef struct Row:
    # The words so far.
    Word* next
    uint16_t* roles
    size_t count
    uint64_t hash


cdef inline void add_word(
    Row* row, Lemma* lemma, const Range* place, uint32_t token, uint16_t role
) noexcept nogil:
    cdef Word* word = row.next
    word.hash_before, word.lemma, word.token, word.matches = row.hash, lemma, token, lemma.is_phrase
    memcpy(&word.start, place, sizeof(Range))
    lemma.uses = Uses(0, 0, 0, 0, 0)
    row.roles[row.count] = role
    row.next, row.count, row.hash = word + 1, row.count + 1, append_hash(row.hash, lemma.hash)


cdef void bar_stop_words(Document* document) noexcept nogil:
    cdef const Token* token
    cdef uint32_t word
    for token in document.tokens[:document.token_count]:
        if token.reading.flags & STOPPED:
            for word in range(token.first_word + 1, token[1].first_word):
                document.roles[word] = 0
            document.roles[token.first_word] = STARTS_TOKEN


cdef void count_lemmas(const Document* document) noexcept nogil:
    cdef const Word* word = document.words
    cdef const uint16_t* roles = document.roles
    cdef uint16_t* vectors = document.vectors
    cdef Lemma* lemma
    cdef size_t i
    for i in range(document.word_count):
        lemma = word.lemma
        vectors[i] = lemma.vector
        lemma.uses.count += 1
        lemma.uses.roles |= <uint8_t>roles[i]
        word += 1
    for word in document.words[:document.title_words]:
        word.lemma.uses.in_title = True


cdef inline void add_parts(
    Row* row, const Vocabulary* vocabulary, const Token* token, uint32_t number, uint16_t role
) noexcept nogil:
    cdef const Subword* part = <const Subword*>vocabulary.parts.data + token.reading.words
    cdef Range place
    for part in part[:token.reading.word_count]:
        place = Range(token.start + part.start, token.start + part.end)
        add_word(row, vocabulary.lemmas.all + part.lemma, &place, number, role | part.role)


cdef Cloned add_tokens(
    Document* document, const Vocabulary* vocabulary, uint32_t** wordless
) noexcept nogil:
    """Those that have no word are appended to a list."""
    cdef Row row = Row(document.words, document.roles, 0, 0)
    cdef Lemma* lemmas = vocabulary.lemmas.all
    cdef Token* token = document.tokens
    cdef Range nowhere = Range(0, 0)
    cdef size_t reporting = 0
    cdef uint32_t i, role, flags
    for i in range(document.token_count):
        flags = token.reading.flags
        role = ROLES[token.reading.tag] | (flags & FLAG_ROLES)
        reporting += flags & REPORTING
        token.first_word = row.count
        if token.reading.word_count == 1:
            role |= STARTS_TOKEN | MAY_END
            add_word(&row, lemmas + token.reading.words, <Range*>token, i, role)
        elif token.reading.word_count:
            add_parts(&row, vocabulary, token, i, role)
        else:
            wordless[0][0] = i
            wordless[0] += 1
        token += 1
    token.first_word = document.word_count = row.count
    document.reporting_words = reporting // REPORTING
    add_word(&row, lemmas, &nowhere, document.token_count, 0)
    row = Row(document.words - 1, document.roles - 1, 0, 0)
    add_word(&row, lemmas, &nowhere, document.token_count, STARTS_TOKEN)


cdef int lay_out_words(Document* document, const Vocabulary* vocabulary) except -1 nogil:
    cdef size_t most = document.text.length + 2  # a word has at least one character
    cdef uint32_t* wordless = <uint32_t*>take(
        &document.arena, document.token_count * sizeof(uint32_t)
    )
    cdef uint32_t* end = wordless
    cdef Word* words = <Word*>take(&document.arena, most * sizeof(Word)) + 1
    cdef uint16_t* roles = <uint16_t*>take(
        &document.arena, (most + SPARE_ROLES) * sizeof(uint16_t)
    ) + 1
    cdef uint32_t i
    document.words, document.roles = words, roles
    add_tokens(document, vocabulary, &end)
    for i in wordless[:end - wordless]:
        roles[document.tokens[i].first_word] |= gap_after(document.tokens + i)
    memset(roles + document.word_count, 0, SPARE_ROLES * sizeof(uint16_t))
    roles[document.word_count] = STARTS_TOKEN
    for i in document.shortened[:document.shortened_count]:
        words[document.tokens[i + 1].first_word - 1].end += 1
    document.vectors = <uint16_t*>take(&document.arena, document.word_count * sizeof(uint16_t))
    document.title_words = document.tokens[document.title_tokens].first_word
    if vocabulary.has_stop_words:
        bar_stop_words(document)
    count_lemmas(document)
    return 0
