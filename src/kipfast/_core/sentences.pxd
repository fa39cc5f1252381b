from .document cimport Document
from .settings cimport Settings
from .vocabulary cimport Vocabulary


cdef int read_sentences(
    Document* document, Vocabulary* vocabulary, const Settings* settings
) except -1 nogil
