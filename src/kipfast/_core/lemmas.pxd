from libc.stdint cimport uint32_t, uint64_t

from kipfast._core.document cimport Lemma
from kipfast._core.memory cimport Buffer, Lines
from kipfast._core.settings cimport Settings


cdef struct Place:
    uint32_t upper_half     # of a lemma's hash
    uint32_t successor      # its number plus 1; 0 if the place is free


cdef struct Lemmas:
    # Distinct words, numbered from 0. They move as they grow, so hold their numbers until done.
    Lines memory
    Lemma* all
    uint32_t count
    Place* places
    uint32_t mask
    Buffer strings


cdef Py_ssize_t intern_word(
    Lemmas* lemmas, const Settings* settings, const char* word, size_t size
) except -1 nogil
cdef void free_lemmas(Lemmas* lemmas) noexcept nogil


cdef inline uint32_t upper_half(uint64_t hash) noexcept nogil:
    """Never 0, as in a free place."""
    return hash >> 32 | 1


cdef inline const Lemma* likely_lemma(const Lemmas* lemmas, uint64_t hash) noexcept nogil:
    """Most often the one with this hash, or NULL if there is none."""
    cdef Place place = lemmas.places[hash & lemmas.mask]
    return lemmas.all + place.successor - 1 if place.upper_half == upper_half(hash) else NULL
