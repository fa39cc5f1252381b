from kipfast._core.document cimport Document
from kipfast._core.settings cimport Settings
from kipfast._core.vocabulary cimport Vocabulary


cdef int read_sentences(
    Document* document, Vocabulary* vocabulary, const Settings* settings
) except -1 nogil
