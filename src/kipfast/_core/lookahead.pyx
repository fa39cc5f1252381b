"""Guesses the words of new tokens, and fetches what the tables say of them. It changes no result.

Each look-up is a chain of cache misses. Going a link at a time for many words gains 7%.
"""

from libc.stdint cimport uint8_t, uint64_t

from kipfast._core.bits cimport BLOCK, bit, gather, load8, lowest_bit, prefetch, require
from kipfast._core.document cimport TEXT_PADDING, Lemma, Token
from kipfast._core.lemmas cimport likely_lemma
from kipfast._core.table cimport hash_word, locate, prefetch_record

cdef enum:
    MOST_WORDS = 2 * LOOKAHEAD_TOKENS
    LONGEST_WORD = 32
    PARTS = LONGEST_WORD // 8

require(2 * LONGEST_WORD <= BLOCK <= TEXT_PADDING, "a block is read from any place in the text")

cdef uint64_t LOWER_CASE_BITS = 0x2020202020202020ULL


cdef struct Guess:
    # Hashes of a word in lower case, and of that less the s of a plural.
    uint64_t spelled
    uint64_t normal


cdef inline Guess guess(const uint8_t* bytes, size_t size) noexcept nogil:
    cdef uint64_t[PARTS] lower
    cdef uint64_t spelled
    cdef size_t i
    for i in range(PARTS):
        lower[i] = load8(bytes + i * sizeof(uint64_t)) | LOWER_CASE_BITS
    spelled = hash_word(<char*>lower, size)
    if size > 2 and bytes[size - 1] == c's' and bytes[size - 2] not in b"isu":
        return Guess(spelled, hash_word(<char*>lower, size - 1))
    return Guess(spelled, spelled)


cdef inline size_t guess_words(
    const Document* document, const Token* token, Guess* guesses, size_t count
) noexcept nogil:
    """Append the parts between its hyphens, and return the new count."""
    cdef const uint8_t* bytes = document.bytes + token.start
    cdef uint8_t[BLOCK] is_hyphen
    cdef uint64_t ends, last = bit(min(token.end - token.start, <uint32_t>LONGEST_WORD))
    cdef size_t i, start = 0
    for i in range(BLOCK):
        is_hyphen[i] = bytes[i] == c'-'
    ends = (gather(is_hyphen) & (last - 1)) | last
    while ends and count < MOST_WORDS:
        guesses[count] = guess(bytes + start, lowest_bit(ends) - start)
        count, start = count + 1, lowest_bit(ends) + 1
        ends &= ends - 1
    return count


cdef void fetch_words(
    const Document* document, const uint32_t* tokens, size_t count, const Lemmas* lemmas,
    const Settings* settings,
) noexcept nogil:
    cdef Guess[MOST_WORDS] guesses
    cdef const Lemma* met[MOST_WORDS]
    cdef uint64_t[MOST_WORDS] fresh
    cdef size_t i, guess_count = 0, met_count = 0, fresh_count = 0
    cdef uint64_t hash
    for i in range(count):
        guess_count = guess_words(document, document.tokens + tokens[i], guesses, guess_count)
    for i in range(guess_count):
        prefetch(lemmas.places + (guesses[i].normal & lemmas.mask))
        prefetch(locate(&settings.grammar.lexicon, guesses[i].spelled))
    for i in range(guess_count):
        hash = guesses[i].normal
        met[met_count], fresh[fresh_count] = likely_lemma(lemmas, hash), hash
        met_count += met[met_count] != NULL
        fresh_count = i + 1 - met_count
    for hash in fresh[:fresh_count]:
        prefetch(locate(&settings.glossary.base, hash))
        prefetch(locate(&settings.statistics.base, hash))
        if settings.topics.slot_count:
            prefetch(locate(&settings.topics, hash))
    for i in range(met_count):
        prefetch(met[i])
    for i in range(guess_count):
        prefetch_record(&settings.grammar.lexicon, guesses[i].spelled)
    for i in range(met_count):
        prefetch(lemmas.strings.data + met[i].text)
    for hash in fresh[:fresh_count]:
        prefetch_record(&settings.glossary.base, hash)
