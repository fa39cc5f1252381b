from .document cimport Document
from .table cimport Layers


cdef int match_glossary(Document* document, const Layers* glossary) except -1 nogil
