from libc.stdint cimport int32_t, uint8_t, uint32_t

from kipfast._core.memory cimport Lines

cdef enum:
    BLOCK_UNITS = 32        # hidden units are worked out so many at a time
    CATEGORY_VALUES = 256


cdef struct Net:
    # For each block of hidden units, rows of BLOCK_UNITS weights: the bias, the output's, one for
    # each feature, and one for each value of each category.
    const float* rows
    uint32_t units
    uint32_t blocks         # the last is filled up with zeros
    uint32_t features
    uint32_t categories
    float output_bias


cdef struct Case:
    const int32_t* values   # in fixed point
    const uint8_t* categories
    float log_odds          # the network's answer


cdef class Network:
    cdef Lines memory
    cdef Net net


cdef void run_network(const Net* net, Case* cases, size_t count) noexcept nogil
cdef float chance_of(float log_odds) noexcept nogil
