from libc.stdint cimport uint32_t

from kipfast._core.document cimport Document
from kipfast._core.settings cimport Settings


cdef int find_occurrences(
    Document* document, const Settings* settings, uint32_t lead
) except -1 nogil
