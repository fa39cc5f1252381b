"""The distinct words that one thread has met, each looked up once in the tables."""

from libc.stdlib cimport free
from libc.string cimport memcpy

from kipfast._core.bits cimport CACHE_LINE, require, same_bytes
from kipfast._core.memory cimport allocate_lines, allocate_table, extend
from kipfast._core.settings cimport CONCEPT, CONTAINED, PHRASE, weigh_word
from kipfast._core.statistics cimport levels_of, smoothed_hits, smoothed_trials
from kipfast._core.table cimport Found, find, follower_bit, hash_word, probe
from kipfast._core.topic cimport vector_number

cdef enum:
    FIRST_PLACES = 1 << 10
    GROWTH = 8
    QUICK_GROWTH_ENDS = 1 << 19

require(sizeof(Lemma) == CACHE_LINE, "a lemma is one cache line, which gains 6%")


cdef inline Place* free_place(Place* places, uint32_t mask, uint64_t hash) noexcept nogil:
    cdef uint32_t position = hash & mask
    while places[position].successor:
        position = (position + 1) & mask
    return places + position


cdef int grow(Lemmas* lemmas) except -1 nogil:
    """There are two places for each lemma."""
    cdef size_t size = FIRST_PLACES
    cdef uint32_t number
    cdef uint64_t hash
    cdef Place* places
    cdef Lines memory
    if lemmas.mask:
        size = (lemmas.mask + 1) * <size_t>(GROWTH if lemmas.mask + 1 < QUICK_GROWTH_ENDS else 2)
    allocate_lines(&memory, size // 2 * sizeof(Lemma))
    if lemmas.count:
        memcpy(memory.start, lemmas.all, lemmas.count * sizeof(Lemma))
    free(lemmas.memory.allocation)
    lemmas.memory, lemmas.all = memory, <Lemma*>memory.start
    places = <Place*>allocate_table(size * sizeof(Place))
    for number in range(lemmas.count):
        hash = lemmas.all[number].hash
        free_place(places, size - 1, hash)[0] = Place(upper_half(hash), number + 1)
    free(lemmas.places)
    lemmas.places, lemmas.mask = places, size - 1
    return 0


cdef inline Py_ssize_t intern(
    Lemmas* lemmas, uint64_t hash, const char* text, size_t size
) except -1 nogil:
    cdef uint32_t position
    cdef Lemma* lemma
    if 2 * lemmas.count >= lemmas.mask:
        grow(lemmas)
    position = hash & lemmas.mask
    while lemmas.places[position].successor:
        if lemmas.places[position].upper_half == upper_half(hash):
            lemma = lemmas.all + lemmas.places[position].successor - 1
            if lemma.size == size and same_bytes(lemmas.strings.data + lemma.text, text, size):
                return lemma - lemmas.all
        position = (position + 1) & lemmas.mask
    memcpy(extend(&lemmas.strings, size), text, size)
    lemma = lemmas.all + lemmas.count
    lemma.hash, lemma.text, lemma.size = hash, lemmas.strings.size - size, size
    lemmas.count += 1
    lemmas.places[position] = Place(upper_half(hash), lemmas.count)
    return lemmas.count - 1


cdef inline void describe(Lemma* lemma, const Settings* settings, const char* word) noexcept nogil:
    cdef Found entry = find(&settings.glossary.base, lemma.hash, word, lemma.size)
    cdef Found own = find(&settings.glossary.overlay, lemma.hash, word, lemma.size)
    lemma.followers = 0 if entry.record == NULL else entry.record.followers
    if own.record != NULL:
        entry = own
        lemma.followers |= own.record.followers  # each layer knows its own phrases' alone
    lemma.follower_bit = follower_bit(lemma.hash) if entry.slot.flags & CONTAINED else 0
    lemma.is_phrase = (entry.slot.flags & PHRASE) != 0
    lemma.is_named = (entry.slot.flags & CONCEPT) != 0
    lemma.weight = settings.unknown_weight
    if entry.slot.flags & (PHRASE | CONTAINED):
        lemma.weight = weigh_word(lemma.is_phrase, entry.record.number, settings.x, settings.y)
    lemma.vector = vector_number(&settings.topics, lemma.hash)
    lemma.levels = levels_of(probe(&settings.statistics, lemma.hash))
    lemma.rate = (
        smoothed_hits()[lemma.levels.word_chosen] - smoothed_trials()[lemma.levels.word_documents]
    )


cdef Py_ssize_t intern_word(
    Lemmas* lemmas, const Settings* settings, const char* word, size_t size
) except -1 nogil:
    cdef uint64_t hash = hash_word(word, size)
    cdef Py_ssize_t number, count = lemmas.count
    number = intern(lemmas, hash, word, size)
    if number == count and size:  # the empty word, which stands for signs, is in no table
        describe(lemmas.all + number, settings, word)
    return number


cdef void free_lemmas(Lemmas* lemmas) noexcept nogil:
    free(lemmas.memory.allocation)
    free(lemmas.places)
    free(lemmas.strings.data)
