"""Two passes over a whole article, which patterns and XPath make several times as slowly."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memchr, memcpy

from kipfast._core.memory cimport allocate
from kipfast._core.spacing cimport code_t

cdef enum:
    STRIDE = 32


cdef inline bint is_spaced(const code_t* codes) noexcept nogil:
    """A stride and the character before it. With no branch, the compiler takes them at once."""
    cdef code_t odd = 0
    cdef int i
    for i in range(STRIDE):
        odd |= (codes[i] < c' ') | ((codes[i] == c' ') & (codes[i - 1] <= c' '))
    return not odd


cdef size_t copy_spaced(const code_t* codes, size_t length, code_t* out) noexcept nogil:
    cdef size_t i = 0, at, end, size = 0
    cdef code_t code
    while i < length:
        end = min(i + STRIDE, length)
        if i and end - i == STRIDE and is_spaced(codes + i):
            memcpy(out + size, codes + i, STRIDE * sizeof(code_t))
            size += STRIDE
        else:
            for at in range(i, end):
                code = codes[at]
                out[size] = c' ' if code in (c'\t', c'\n', c'\r') else code
                size += out[size] != c' ' or (size != 0 and out[size - 1] != c' ')
        i = end
    return size - (size != 0 and out[size - 1] == c' ')


def normalize_space(str text not None):
    """As XPath's function, which knows only XML's four kinds of white space."""
    cdef int width = PyUnicode_KIND(text)
    cdef const void* data = PyUnicode_DATA(text)
    cdef size_t size = len(text)
    cdef void* out = allocate(width * (size + 1))
    try:
        if width == 1:
            size = copy_spaced(<const uint8_t*>data, size, <uint8_t*>out)
        elif width == 2:
            size = copy_spaced(<const uint16_t*>data, size, <uint16_t*>out)
        else:
            size = copy_spaced(<const uint32_t*>data, size, <uint32_t*>out)
        return PyUnicode_FromKindAndData(width, out, size)
    finally:
        free(out)


def named_references(bytes xml not None):
    """The place of each "&" that does not begin a character's number."""
    cdef const char* start = xml
    cdef const char* found = <const char*>memchr(start, c'&', len(xml))
    cdef list places = []
    while found != NULL:
        if found[1] != c'#':  # bytes end in a zero
            places.append(found - start)
        found = <const char*>memchr(found + 1, c'&', len(xml) - (found + 1 - start))
    return places
