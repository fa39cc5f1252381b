from .document cimport Document
from .settings cimport Settings


cdef int find_occurrences(Document* document, const Settings* settings) except -1 nogil
