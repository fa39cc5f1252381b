from libc.stdint cimport uint32_t

from kipfast._core.document cimport Document
from kipfast._core.lemmas cimport Lemmas
from kipfast._core.settings cimport Settings

cdef enum:
    LOOKAHEAD_TOKENS = 64


cdef void fetch_words(
    const Document* document, const uint32_t* tokens, size_t count, const Lemmas* lemmas,
    const Settings* settings,
) noexcept nogil
