from .document cimport Document
from .vocabulary cimport Vocabulary


cdef int lay_out_words(Document* document, const Vocabulary* vocabulary) except -1 nogil
