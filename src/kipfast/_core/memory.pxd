cdef struct Block:
    Block* previous
    size_t padding          # keeps what follows the header aligned to 16 bytes


cdef struct Arena:
    # Scratch memory for one document. Nothing is freed singly; `rewind` frees it all.
    char* data
    size_t capacity
    size_t wanted           # bytes asked for since the last rewind, whether or not they fitted
    Block* overflow         # allocations that did not fit


cdef struct Buffer:
    # A growing array of bytes. It moves as it grows, so refer to its contents by offset.
    char* data
    size_t size
    size_t capacity


cdef void* allocate(size_t size) except NULL nogil
cdef void* allocate_table(size_t size) except NULL nogil
cdef void* take(Arena* arena, size_t size) except NULL nogil
cdef void* take_zeroed(Arena* arena, size_t size) except NULL nogil
cdef int rewind(Arena* arena) except -1 nogil
cdef void free_arena(Arena* arena) noexcept nogil
cdef int reserve(Buffer* buffer, size_t extra) except -1 nogil


cdef inline char* extend(Buffer* buffer, size_t size) except NULL nogil:
    """Lengthen the buffer and return the address of the new bytes."""
    if buffer.capacity - buffer.size <= size:
        reserve(buffer, size)
    buffer.size += size
    return buffer.data + buffer.size - size
