from kipfast._core.document cimport Document
from kipfast._core.settings cimport Settings


cdef int count_candidates(Document* document, const Settings* settings) except -1 nogil
cdef void forget_candidates(const Document* document) noexcept nogil
