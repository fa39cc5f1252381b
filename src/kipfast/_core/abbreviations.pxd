from .document cimport Document
from .table cimport Layers


cdef int find_definitions(Document* document, const Layers* glossary) except -1 nogil
