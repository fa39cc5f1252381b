"""The values in a record of tagged lines, in half the time that `findall` takes.

A pattern still says what a tag is. It is asked once for each way in which a line begins.
"""

cimport cython
from cpython.unicode cimport PyUnicode_FindChar, PyUnicode_Substring
from libc.stdint cimport uint64_t

from kipfast._core.spacing import one_line

cdef enum:
    CODE_BITS = 8
    MOST_WIDTH = 64 // CODE_BITS
    SLOTS = 1021    # a prime, so that every character of a key counts


@cython.final
cdef class Tagging:
    """`opening` matches up to a line's value, with the tag as its group, and never an indentation.

    It may look one character ahead. Most openings should be shorter than `width`.
    """

    cdef object match, wanted
    cdef Py_ssize_t width
    cdef uint64_t[SLOTS] keys
    cdef list openings      # of the lines that begin with those

    def __cinit__(self, opening, Py_ssize_t width, wanted):
        self.match, self.wanted, self.openings = opening.match, frozenset(wanted), [None] * SLOTS
        self.width = min(width, <Py_ssize_t>MOST_WIDTH)

    cdef uint64_t key_at(self, str text, Py_ssize_t start):
        """The first characters of a line, or 0 if they do not fit."""
        cdef uint64_t key = 0, code
        cdef Py_ssize_t at
        if start + self.width > len(text):
            return 0
        for at in range(start, start + self.width):
            code = <Py_UCS4>text[at]
            if code >> CODE_BITS:
                return 0
            key = key << CODE_BITS | code
        return key

    cdef tuple opening_at(self, str text, Py_ssize_t start):
        """The tag, or None if it is not wanted, and the opening's length. None for no opening."""
        if start == len(text) or text[start] == " ":
            return None
        cdef uint64_t key = self.key_at(text, start)
        if key and self.keys[key % SLOTS] == key:
            return self.openings[key % SLOTS]
        if not (match := self.match(text, start)):
            return None
        opening = match[1] if match[1] in self.wanted else None, match.end() - start
        if key and opening[1] < self.width:
            self.keys[key % SLOTS], self.openings[key % SLOTS] = key, opening
        return opening

    def pairs(self, str text not None):
        """Each wanted tag after the first line, with its value up to the next tag of any kind."""
        cdef list pairs = []
        cdef tuple opening
        cdef object tag = None
        cdef Py_ssize_t value = 0, line_end = -1, size = len(text)
        while (line_end := PyUnicode_FindChar(text, "\n", line_end + 1, size, 1)) >= 0:
            if (opening := self.opening_at(text, line_end + 1)) is not None:
                if tag is not None:
                    pairs.append((tag, PyUnicode_Substring(text, value, line_end)))
                tag, value = opening[0], line_end + 1 + <Py_ssize_t>opening[1]
        if tag is not None:
            pairs.append((tag, text[value:]))
        return pairs


def grouped(list pairs not None):
    """Each tag's values, in order."""
    cdef dict fields = {}
    cdef list values
    for tag, value in pairs:
        if (values := fields.get(tag)) is None:
            fields[tag] = [value]
        else:
            values.append(value)
    return fields


def first_value(fields, *tags):
    """The first value, on one line, that any of `tags` has."""
    for tag in tags:
        for value in fields.get(tag, ()):
            if text := one_line(value):
                return text
    return None


def first_values(fields, tuple tags not None):
    """All the values of the first tag that has any."""
    for tag in tags:
        values = fields.get(tag, ())
        for value in values:
            if value and not value.isspace():
                return values
    return ()
