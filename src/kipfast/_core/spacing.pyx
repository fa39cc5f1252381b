"""Passes over white space that readers make for every record, and `str` makes slowly."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memchr

from kipfast._core.memory cimport Buffer, append_bytes, reserve

cdef enum:
    STRETCH = 240           # characters whose count fits in the narrowest of them


# These two have no branch and keep to the characters' own width, so that the compiler takes many
# at a time.
cdef size_t count_line_feeds(const code_t* codes, size_t length) noexcept nogil:
    cdef size_t start = 0, i, total = 0
    cdef code_t count
    while start < length:
        count = 0
        for i in range(start, min(start + STRETCH, length)):
            count += codes[i] == c'\n'
        total, start = total + count, start + STRETCH
    return total


cdef bint has_odd_spaces(const code_t* codes, size_t length) noexcept nogil:
    """Doubled ones, or characters that could be of another kind."""
    cdef code_t code, odd = 0
    cdef size_t i
    for i in range(length):
        code = codes[i]
        odd |= (code < c' ') | ((code == c' ') & (codes[i + 1] == c' '))  # a str ends in a zero
        odd |= (code == 0x85) | (code == 0xA0)
        if code_t is not uint8_t:
            odd |= (code == 0x1680) | (<code_t>(code - 0x2000) <= 0x0A) | (code == 0x3000)
            odd |= (<code_t>(code - 0x2028) <= 0x07) | (code == 0x205F)
    return odd


def line_feeds(str text not None):
    cdef const void* data = PyUnicode_DATA(text)
    if PyUnicode_KIND(text) == 1:
        return count_line_feeds(<const uint8_t*>data, len(text))
    if PyUnicode_KIND(text) == 2:
        return count_line_feeds(<const uint16_t*>data, len(text))
    return count_line_feeds(<const uint32_t*>data, len(text))


def one_line(str text not None):
    """With one space for each run of white space, and none at the ends."""
    text = text.strip()
    cdef const void* data = PyUnicode_DATA(text)
    cdef bint is_odd
    if PyUnicode_KIND(text) == 1:
        is_odd = has_odd_spaces(<const uint8_t*>data, len(text))
    elif PyUnicode_KIND(text) == 2:
        is_odd = has_odd_spaces(<const uint16_t*>data, len(text))
    else:
        is_odd = has_odd_spaces(<const uint32_t*>data, len(text))
    return " ".join(text.split()) if is_odd else text


def without_returns(bytes data not None):
    """Windows' line endings as line feeds, unless a carriage return stands alone."""
    cdef const char* start = data
    cdef const char* end = start + len(data)
    cdef const char* found = <const char*>memchr(start, c'\r', end - start)
    cdef Buffer out = Buffer(NULL, 0, 0)
    if found == NULL or found == start:  # the bytes before these may have ended in one
        return data
    try:
        reserve(&out, len(data))
        while found != NULL:
            if found[1] != c'\n':  # bytes end in a zero
                return data
            append_bytes(&out, start, found - start)
            start = found + 1
            found = <const char*>memchr(start, c'\r', end - start)
        append_bytes(&out, start, end - start)
        return out.data[:out.size]
    finally:
        free(out.data)
