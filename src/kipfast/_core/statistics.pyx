"""Counts over training papers as the core stores them: one byte each, on a logarithmic scale."""

from libc.math cimport exp2, log2, lround
from libc.stdint cimport UINT8_MAX, uint64_t
from libc.stdlib cimport free

from kipfast._core.bits cimport require
from kipfast._core.memory cimport Buffer, extend
from kipfast._core.table cimport TableView, hash_key, locate, pack_table

require(sizeof(Levels) == sizeof(Slot) - sizeof(uint64_t), "Levels fill a Slot after its hash")
require(LEVEL_COUNT == UINT8_MAX + 1, "each value of a level's byte has its logarithm")

FIXED_UNIT = UNIT

# A rate is (hits + 0.1) / (trials + 2), so a phrase never seen has about the average one.
cdef double PRIOR_HITS = 0.1, PRIOR_TRIALS = 2

cdef int16_t[LEVEL_COUNT] LOG_HITS, LOG_TRIALS


cdef void fill_logarithms(int16_t* logarithms, double prior) noexcept:
    cdef int level
    for level in range(LEVEL_COUNT):
        count = exp2(<double>level / LEVELS_PER_DOUBLING) - 1
        logarithms[level] = <int16_t>lround(UNIT * log2(count + prior))


fill_logarithms(LOG_HITS, PRIOR_HITS)
fill_logarithms(LOG_TRIALS, PRIOR_TRIALS)


cdef uint8_t level_of(double count) noexcept nogil:
    return <uint8_t>min(log2(1 + count) * LEVELS_PER_DOUBLING + 0.5, LEVEL_COUNT - 1.0)


cdef const int16_t* smoothed_hits() noexcept nogil:
    return LOG_HITS


cdef const int16_t* smoothed_trials() noexcept nogil:
    return LOG_TRIALS


def has_statistics(TableView view not None, str key not None):
    cdef bytes raw = key.encode()
    hash = hash_key(raw, len(raw))
    return locate(&view.table, hash).hash == hash


def build_statistics_table(rows):
    """Pack (key, counts) pairs with distinct keys, the counts in the order of Levels."""
    cdef Buffer slots = Buffer(NULL, 0, 0)
    cdef Slot* slot
    cdef bytes raw
    cdef size_t i
    try:
        for key, counts in rows:
            if len(counts) != sizeof(Levels):
                raise ValueError(f"a phrase has {sizeof(Levels)} counts, not {len(counts)}")
            raw = key.encode()
            slot = <Slot*>extend(&slots, sizeof(Slot))
            slot.hash = hash_key(raw, len(raw))
            for i in range(sizeof(Levels)):
                (<uint8_t*>&slot.record)[i] = level_of(max(<double>counts[i], 0.0))
        return pack_table(<Slot*>slots.data, slots.size // sizeof(Slot), b"")
    finally:
        free(slots.data)
