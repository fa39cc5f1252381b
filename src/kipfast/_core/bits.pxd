# Word-sized primitives. Every supported platform is 64-bit and little-endian.
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int kip_lowest_bit(unsigned __int64 x) {
        unsigned long index;
        _BitScanForward64(&index, x);
        return (int)index;
    }
    #define kip_prefetch(address) ((void)(address))
    #else
    #define kip_lowest_bit(x) __builtin_ctzll(x)
    #define kip_prefetch(address) __builtin_prefetch(address)
    #endif
    """
    int lowest_bit "kip_lowest_bit"(uint64_t nonzero) noexcept nogil
    void prefetch "kip_prefetch"(const void* address) noexcept nogil


cdef inline uint64_t load8(const void* address) noexcept nogil:
    cdef uint64_t value = 0
    memcpy(&value, address, sizeof(value))
    return value


cdef inline uint32_t when(bint condition) noexcept nogil:
    """All ones or all zeros: masks replace branches that a processor could not predict."""
    return -<uint32_t>(condition != 0)


cdef inline uint32_t low_bits(uint32_t count) noexcept nogil:
    return <uint32_t>((<uint64_t>1 << min(count, <uint32_t>32)) - 1)


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """A bijection after which every bit depends on every bit of the input."""
    value = (value ^ (value >> 32)) * 0x9E3779B97F4A7C15ULL
    value = (value ^ (value >> 29)) * 0xBF58476D1CE4E5B9ULL
    return value ^ (value >> 32)


cdef inline uint32_t bit_count(uint32_t bits) noexcept nogil:
    """In arithmetic, since x86-64's baseline has no instruction for it."""
    bits -= (bits >> 1) & 0x55555555U
    bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U)
    return <uint32_t>(((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24


cdef inline uint32_t power_of_two(uint32_t at_least) noexcept nogil:
    cdef uint32_t power = 1
    while power < at_least:
        power <<= 1
    return power


cdef inline float rough_log2(float value) noexcept nogil:
    """Exact at powers of two and linear between: cheap, and the same on every platform."""
    cdef int bits = 0
    memcpy(&bits, &value, sizeof(bits))
    return (bits - (127 << 23)) * <float>(1.0 / (1 << 23))
