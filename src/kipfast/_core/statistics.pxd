from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy

from kipfast._core.document cimport Levels
from kipfast._core.table cimport Slot

cdef enum:
    LEVELS_PER_DOUBLING = 12
    LEVEL_COUNT = 256
    UNIT = 8 * LEVELS_PER_DOUBLING  # features are whole multiples of 1 / UNIT


cdef uint8_t level_of(double count) noexcept nogil
cdef const int16_t* smoothed_hits() noexcept nogil
cdef const int16_t* smoothed_trials() noexcept nogil


cdef inline Levels levels_of(Slot slot) noexcept nogil:
    cdef Levels levels
    memcpy(&levels, &slot.record, sizeof(Levels))
    return levels
