from .document cimport Document
from .language cimport Grammar


cdef int tag_tokens(Document* document, const Grammar* grammar, size_t steps) except -1 nogil
