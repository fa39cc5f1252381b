from .document cimport Document
from .settings cimport Settings


cdef int count_candidates(Document* document, const Settings* settings) except -1 nogil
