from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from .document cimport Levels
from .table cimport Slot

cdef enum:
    LEVELS_PER_DOUBLING = 12
    LEVEL_COUNT = 256


cdef struct WordSums:
    # Levels added over a phrase's words. As one integer, a span's is a difference of two totals.
    uint16_t rate
    uint16_t documents
    uint16_t count
    uint16_t in_title


cdef uint8_t level_of(double count) noexcept nogil
cdef const float* smoothed_hits() noexcept nogil
cdef const float* smoothed_trials() noexcept nogil
cdef uint64_t summarise_word(Levels levels) noexcept nogil


cdef inline Levels levels_of(Slot slot) noexcept nogil:
    cdef Levels levels
    memcpy(&levels, &slot.record, sizeof(Levels))
    return levels


cdef inline uint64_t pack_sums(WordSums sums) noexcept nogil:
    return (
        sums.rate | <uint64_t>sums.documents << 16 | <uint64_t>sums.count << 32
        | <uint64_t>sums.in_title << 48
    )


cdef inline WordSums unpack_sums(uint64_t packed) noexcept nogil:
    return WordSums(
        <uint16_t>packed, <uint16_t>(packed >> 16), <uint16_t>(packed >> 32), packed >> 48
    )
