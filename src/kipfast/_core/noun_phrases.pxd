from .document cimport Document
from .settings cimport Settings


cdef void mark_phrases(Document* document, const Settings* settings) noexcept nogil
