"""Allocation: the arena that a document's arrays come from, and growing buffers."""

from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memset

from kipfast._core.bits cimport CACHE_LINE

cdef extern from *:
    """
    #ifndef KIPFAST_CHECKED
    #define KIPFAST_CHECKED 0
    #endif
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    static void kip_advise_huge_pages(char* data, size_t size, size_t page) {
    #ifdef MADV_HUGEPAGE
        const size_t skip = -(size_t)data % page;
        if (size >= skip + page) madvise(data + skip, (size - skip) / page * page, MADV_HUGEPAGE);
    #endif
    }
    """
    # In a checked build each array is its own allocation, so that a sanitizer sees its bounds.
    const bint KIPFAST_CHECKED
    void advise_huge_pages "kip_advise_huge_pages"(
        char* data, size_t size, size_t page
    ) noexcept nogil

cdef enum:
    LARGEST_KEPT_ARENA = 64 << 20
    HUGE_PAGE = 2 << 20
    SMALLEST_BUFFER = 512


cdef int out_of_memory() except -1 with gil:
    raise MemoryError("kipfast ran out of memory; split the document or use fewer workers")


cdef void* allocate(size_t size) except NULL nogil:
    cdef void* data = malloc(size + (size == 0))
    if data == NULL:
        out_of_memory()
    return data


cdef void* allocate_table(size_t size) except NULL nogil:
    """Zeroed memory for random access, in huge pages where there are any (3% faster)."""
    cdef char* data = <char*>calloc(size, 1)
    if data == NULL:
        out_of_memory()
    advise_huge_pages(data, size, HUGE_PAGE)
    return data


cdef int allocate_lines(Lines* lines, size_t size) except -1 nogil:
    cdef size_t alignment = 1 if KIPFAST_CHECKED else HUGE_PAGE if size >= HUGE_PAGE else CACHE_LINE
    lines.allocation = allocate_table(size + alignment - 1)
    lines.start = <char*>lines.allocation + (-<size_t>lines.allocation) % alignment
    return 0


cdef void* take_overflow(Arena* arena, size_t size) except NULL nogil:
    cdef Block* block = <Block*>allocate(sizeof(Block))
    block[0] = Block(arena.overflow, NULL)
    arena.overflow = block
    block.data = allocate(size)
    return block.data


cdef void free_overflow(Arena* arena) noexcept nogil:
    cdef Block* block
    while arena.overflow != NULL:
        block = arena.overflow
        arena.overflow = block.previous
        free(block.data)
        free(block)


cdef int rewind(Arena* arena) except -1 nogil:
    """Free everything, and make room for a document like the last unless it was huge."""
    cdef size_t capacity = min(2 * arena.wanted, <size_t>LARGEST_KEPT_ARENA)
    cdef bint outgrown = arena.overflow != NULL
    free_overflow(arena)
    arena.wanted = 0
    if outgrown and capacity > arena.capacity and not KIPFAST_CHECKED:
        free_arena(arena)
        allocate_lines(&arena.memory, capacity)
        arena.capacity = capacity
    return 0


cdef void free_arena(Arena* arena) noexcept nogil:
    free_overflow(arena)
    free(arena.memory.allocation)
    memset(arena, 0, sizeof(Arena))


cdef int reserve(Buffer* buffer, size_t extra) except -1 nogil:
    cdef size_t capacity = max(2 * (buffer.size + extra), <size_t>SMALLEST_BUFFER)
    cdef char* data = NULL
    if capacity > extra and capacity > buffer.size:  # the sum did not overflow
        data = <char*>realloc(buffer.data, capacity)
    if data == NULL:
        out_of_memory()
    buffer.data = data
    buffer.capacity = capacity
    return 0
