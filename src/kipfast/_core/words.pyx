"""From tagged tokens to the row of words that phrases are cut from."""

from libc.stdint cimport uint32_t, uint64_t

from .bits cimport when
from .document cimport (
    AFTER_POSSESSIVE, AFTER_SLASH, BARRIER, CONTENT, ENDS_TOKEN, HEAD, IN_WIDE_PHRASE, LABELS,
    MAX_PHRASE_WORDS, MAY_END, MEANINGFUL, MODIFIER, OPENS, STANDS_ALONE, STARTS_TOKEN, Lemma,
    Token, Word,
)
from .language cimport (
    ADJ, ADV, COMMA, GERUND, LABEL, NOUN, NUM, PARTICIPLE, POSS, PUNCT, SLASH, STOP, SUBSTANTIAL,
    SYMBOL, TAG_COUNT, VERB,
)
from .memory cimport take
from .table cimport append_hash
from .vocabulary cimport Part

cdef uint32_t[TAG_COUNT] ROLES
ROLES[<int>NOUN] = CONTENT | HEAD | OPENS | IN_WIDE_PHRASE | STANDS_ALONE
ROLES[<int>ADJ] = CONTENT | MODIFIER | OPENS | IN_WIDE_PHRASE
ROLES[<int>LABEL] = CONTENT | HEAD | LABELS | IN_WIDE_PHRASE
ROLES[<int>GERUND] = CONTENT | IN_WIDE_PHRASE | STANDS_ALONE
ROLES[<int>PARTICIPLE] = ROLES[<int>VERB] = ROLES[<int>ADV] = ROLES[<int>NUM] = CONTENT
ROLES[<int>COMMA] = ROLES[<int>PUNCT] = ROLES[<int>STOP] = ROLES[<int>SYMBOL] = BARRIER

# What a token that has no words passes on to the next word.
cdef uint32_t[TAG_COUNT] GAPS
GAPS[<int>SLASH] = GAPS[<int>SYMBOL] = AFTER_SLASH
GAPS[<int>POSS] = AFTER_POSSESSIVE


cdef inline uint64_t add_word(
    Word* word, Lemma* lemma, uint64_t hash, uint32_t start, uint32_t end, uint32_t token,
    uint32_t ordinal, uint32_t role,
) noexcept nogil:
    word.lemma, word.hash_before, word.start, word.end = lemma, hash, start, end
    word.token, word.ordinal, word.role = token, ordinal, role
    word.matches = word.defined = 0
    lemma.in_title = lemma.count = lemma.in_phrase = lemma.long_forms = 0
    return append_hash(hash, lemma.hash)


cdef void count_lemmas(const Document* document) noexcept nogil:
    cdef const Word* word
    for word in document.words[:document.word_count]:
        word.lemma.count += 1
        word.lemma.in_phrase |= word.role & IN_WIDE_PHRASE
    for word in document.words[:document.title_words]:
        word.lemma.in_title = True


cdef int lay_out_words(Document* document, const Vocabulary* vocabulary) except -1 nogil:
    cdef Lemma* lemmas = <Lemma*>vocabulary.lemmas.data
    cdef const Part* part
    cdef Token* token
    cdef uint32_t i, role, gap = 0, count = 0, ordinal = 0
    cdef uint64_t hash = 0
    # Words are at least a character long. There is a barrier on either side of them.
    cdef Word* words = <Word*>take(&document.arena, (document.text.length + 2) * sizeof(Word)) + 1
    cdef uint32_t* starts = <uint32_t*>take(
        &document.arena, (document.token_count + MAX_PHRASE_WORDS + 1) * sizeof(uint32_t)
    )
    add_word(words - 1, lemmas, 0, 0, 0, 0, 0, BARRIER)
    for i in range(document.token_count):
        token = document.tokens + i
        token.first_word = starts[ordinal] = count
        role = ROLES[token.reading.tag] | gap
        role |= when(token.reading.flags & SUBSTANTIAL) & MEANINGFUL
        if token.reading.word_count == 1:
            if lemmas[token.reading.words].stopped:
                role = BARRIER
            hash = add_word(
                words + count, lemmas + token.reading.words, hash, token.start, token.end, i,
                ordinal, role | STARTS_TOKEN | ENDS_TOKEN | MAY_END,
            )
            count += 1
        elif token.reading.word_count == 0:
            gap |= GAPS[token.reading.tag]
            continue
        else:
            part = <const Part*>vocabulary.parts.data + token.reading.words
            for _ in range(token.reading.word_count):
                hash = add_word(
                    words + count, lemmas + part.lemma, hash, token.start + part.start,
                    token.start + part.end, i, ordinal, role | part.role,
                )
                role &= ~gap
                count += 1
                part += 1
        ordinal += 1
        gap = 0
    add_word(words + count, lemmas, hash, 0, 0, document.token_count, ordinal, BARRIER)
    document.tokens[document.token_count].first_word = starts[ordinal] = count
    for i in range(1, MAX_PHRASE_WORDS + 1):
        starts[ordinal + i] = count + i
    document.words, document.word_count, document.token_starts = words, count, starts
    document.title_words = document.tokens[document.title_tokens].first_word
    count_lemmas(document)
    return 0
