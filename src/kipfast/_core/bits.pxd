# Word-sized primitives. Every supported platform is 64-bit and little-endian.
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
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
    static __inline int kip_highest_bit(unsigned __int64 x) {
        unsigned long index;
        _BitScanReverse64(&index, x);
        return (int)index;
    }
    #define kip_prefetch(address) ((void)(address))
    #else
    #define kip_lowest_bit(x) __builtin_ctzll(x)
    #define kip_highest_bit(x) (63 ^ __builtin_clzll(x))
    /* Without the empty statement, GCC drops a function that does nothing but prefetch. */
    static inline void kip_prefetch(const void* address) {
        __builtin_prefetch(address);
        __asm__ volatile("");
    }
    #endif

    #if defined(__GNUC__) && defined(__x86_64__) && !defined(__APPLE__)
    static inline void kip_clear_vector_state(void) {
        if (__builtin_cpu_supports("avx")) __asm__ volatile("vzeroupper");
    }
    #else
    #define kip_clear_vector_state()
    #endif

    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12
    #define KIP_CLONED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
    #define KIP_VECTOR __attribute__((vector_size(32), aligned(4)))
    #elif defined(__GNUC__)
    #define KIP_CLONED
    #define KIP_VECTOR __attribute__((vector_size(16), aligned(4)))
    #else
    #define KIP_CLONED
    #define KIP_VECTOR
    #endif
    typedef float kip_floats KIP_VECTOR;
    typedef unsigned long long kip_blocks KIP_VECTOR;

    #if defined(__SSE2__) || defined(_M_X64)
    #include <emmintrin.h>
    #define KIP_GATHERED 16
    #define kip_gather(p) _mm_movemask_epi8(_mm_slli_epi64(_mm_loadu_si128((const void*)(p)), 7))
    #else
    #define KIP_GATHERED 8
    /* The product lines eight bits up in its top byte. */
    static __inline unsigned kip_gather(const void* flags) {
        unsigned long long bytes;
        memcpy(&bytes, flags, sizeof(bytes));
        return (unsigned)((bytes * 0x0102040810204080ULL) >> 56);
    }
    #endif
    """
    # As a function's return type, this is `void`, and has the function built twice where the
    # compiler can: with AVX2 and without. The loader picks the one that the processor runs.
    ctypedef void Cloned "KIP_CLONED void"
    # Several numbers where the compiler has vectors, else one. Operators act on each.
    ctypedef float Floats "kip_floats"
    ctypedef uint64_t Blocks "kip_blocks"
    uint64_t gather_some "(uint64_t)kip_gather"(const uint8_t* flags) noexcept nogil
    enum:
        GATHERED "KIP_GATHERED"
        FLOATS_AT_ONCE "((int)(sizeof(kip_floats) / sizeof(float)))"
        BLOCKS_AT_ONCE "((int)(sizeof(kip_blocks) / 8))"
    # Some libraries, ISA-L among them, return with the upper halves of the vector registers in
    # use. Until those are cleared, SSE code on that thread runs at a fraction of its speed.
    void clear_vector_state "kip_clear_vector_state"() noexcept nogil
    int lowest_bit "kip_lowest_bit"(uint64_t nonzero) noexcept nogil
    int highest_bit "kip_highest_bit"(uint64_t nonzero) noexcept nogil
    void prefetch "kip_prefetch"(const void* address) noexcept nogil


cdef enum:
    CACHE_LINE = 64
    BITS_PER_BYTE = 8
    BLOCK = 64              # members to a word of a bit set


cdef inline int require(bint holds, str invariant) except -1:
    """For constants that must agree. Called at a module's top level, it stops the import."""
    if not holds:
        raise ImportError(f"kipfast was built with constants that break this rule: {invariant}")
    return 0


cdef inline uint64_t load8(const void* address) noexcept nogil:
    cdef uint64_t value = 0
    memcpy(&value, address, sizeof(value))
    return value


cdef inline uint64_t gather(const uint8_t* flags) noexcept nogil:
    """64 bytes that are 0 or 1, as bits."""
    cdef uint64_t bits = 0
    cdef int i
    for i in range(BLOCK // GATHERED):
        bits |= gather_some(flags + i * GATHERED) << (i * GATHERED)
    return bits


cdef inline uint64_t bit(uint32_t place) noexcept nogil:
    return <uint64_t>1 << place


cdef inline uint32_t when(bint condition) noexcept nogil:
    """All ones or all zeros: masks replace branches that a processor could not predict."""
    return -<uint32_t>(condition != 0)


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """A bijection after which every bit depends on every bit of the input."""
    value = (value ^ (value >> 32)) * 0x9E3779B97F4A7C15ULL
    value = (value ^ (value >> 29)) * 0xBF58476D1CE4E5B9ULL
    return value ^ (value >> 32)


cdef inline uint32_t power_of_two(uint32_t at_least) noexcept nogil:
    cdef uint32_t power = 1
    while power < at_least:
        power <<= 1
    return power


cdef inline int32_t rough_log2(float value, int32_t unit) noexcept nogil:
    """In multiples of 1 / unit. Exact at powers of two and linear between, on every platform."""
    cdef int32_t bits = 0
    memcpy(&bits, &value, sizeof(bits))
    # A float's exponent is biased by 127, and has 23 bits of fraction below it. We keep 8 of those.
    return (((bits >> (23 - 8)) - (127 << 8)) * unit) >> 8


cdef inline uint32_t bit_count(uint64_t bits) noexcept nogil:
    """In arithmetic, since x86-64's baseline has no instruction for it."""
    bits -= (bits >> 1) & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL)
    return (((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline bint same_bytes(const char* a, const char* b, size_t size) noexcept nogil:
    """For words, where calling memcmp costs more than comparing (1% of the whole)."""
    cdef uint64_t differences = 0
    cdef size_t i = 0
    if size < sizeof(uint64_t):
        for i in range(size):
            differences |= a[i] ^ b[i]
        return differences == 0
    while i + sizeof(uint64_t) < size:
        differences |= load8(a + i) ^ load8(b + i)
        i += sizeof(uint64_t)
    i = size - sizeof(uint64_t)
    return (differences | (load8(a + i) ^ load8(b + i))) == 0
