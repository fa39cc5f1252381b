from libc.string cimport memcpy, memset

from kipfast._core.bits cimport CACHE_LINE

cdef enum:
    SLACK = 32              # bytes that may be read or written past the end of a Buffer


cdef struct Lines:
    # Zeroed memory that starts on a cache line.
    void* allocation
    char* start


cdef struct Block:
    Block* previous
    void* data


cdef struct Arena:
    # Scratch memory for one document. Nothing is freed singly; `rewind` frees it all.
    Lines memory
    size_t capacity
    size_t wanted           # bytes asked for since the last rewind, whether or not they fitted
    Block* overflow         # allocations that did not fit


cdef struct Buffer:
    # A growing array of bytes. It moves as it grows, so refer to its contents by offset.
    char* data
    size_t size
    size_t capacity


cdef int allocate_lines(Lines* lines, size_t size) except -1 nogil
cdef void* allocate(size_t size) except NULL nogil
cdef void* allocate_table(size_t size) except NULL nogil
cdef void* take_overflow(Arena* arena, size_t size) except NULL nogil
cdef int rewind(Arena* arena) except -1 nogil
cdef void free_arena(Arena* arena) noexcept nogil
cdef int reserve(Buffer* buffer, size_t extra) except -1 nogil


cdef inline void* take(Arena* arena, size_t size) except NULL nogil:
    cdef size_t start = arena.wanted
    arena.wanted += (size // CACHE_LINE + 1) * CACHE_LINE
    if arena.wanted <= arena.capacity:
        return arena.memory.start + start
    return take_overflow(arena, size)


cdef inline void* take_zeroed(Arena* arena, size_t size) except NULL nogil:
    return memset(take(arena, size), 0, size)


cdef inline char* extend(Buffer* buffer, size_t size) except NULL nogil:
    """Lengthen the buffer and return the address of the new bytes."""
    if buffer.capacity - buffer.size < size + SLACK:
        reserve(buffer, size + SLACK)
    buffer.size += size
    return buffer.data + buffer.size - size


cdef inline int append_bytes(Buffer* buffer, const void* data, size_t size) except -1 nogil:
    memcpy(extend(buffer, size), data, size)
    return 0


cdef inline void copy_short(char* target, const char* source, size_t size) noexcept nogil:
    """Between places that have slack. A copy of fixed size needs no call (1% faster)."""
    if size <= SLACK:
        memcpy(target, source, SLACK)
    else:
        memcpy(target, source, size)
