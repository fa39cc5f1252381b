from libc.stdint cimport uint32_t, uint64_t

from kipfast._core.document cimport Span
from kipfast._core.engine cimport Workspace
from kipfast._core.memory cimport Buffer, Lines
from kipfast._core.table cimport scale

cdef enum:
    KEYWORD_EVIDENCE = 2
    BODIES_PER_LEAD = 2


cdef struct Counts:
    # As in Levels, and in the same order.
    uint32_t documents
    uint32_t chosen
    uint32_t keyword
    uint32_t exposure
    uint32_t title
    uint32_t bodies
    uint32_t word_documents
    uint32_t word_chosen


cdef struct Tally:
    uint64_t hash           # 0 if the slot is free
    size_t key              # offset in `keys`
    uint32_t key_size
    # The last paper in which it was a keyword, a word of a keyword, a word of the lead:
    uint32_t keyword_in
    uint32_t part_in
    uint32_t word_in
    Counts counts


cdef class Tallies:
    cdef Lines memory       # a Tally is one cache line
    cdef Tally* tallies
    cdef size_t size
    cdef size_t used
    cdef size_t most_slots
    cdef Buffer keys
    cdef readonly uint32_t papers

    cdef size_t count_from(self, uint64_t floor) noexcept
    cdef int make_room(self, size_t extra) except -1
    # These need room for one more.
    cdef Tally* of_hashed(self, uint64_t hash, const char* key, size_t size) except NULL
    cdef Tally* of_key(self, bytes key) except NULL
    cdef Tally* like(self, Tallies other, const Tally* tally) except NULL
    cdef Tally* of_span(self, Workspace workspace, Span span) except NULL
    cdef int add_candidates(self, Workspace workspace) except -1
    cdef int add_words(self, Workspace workspace) except -1


cdef inline uint32_t* fields(const Tally* tally) noexcept nogil:
    return <uint32_t*>&tally.counts


cdef inline uint64_t evidence_of(const Counts* counts) noexcept nogil:
    """How well a phrase's counts attest it, in papers. One that chose it counts twice more."""
    return (
        max(counts.documents, counts.word_documents, counts.bodies // BODIES_PER_LEAD)
        + <uint64_t>KEYWORD_EVIDENCE * counts.keyword
    )


cdef inline Tally* seek(Tally* tallies, size_t size, uint64_t hash) noexcept nogil:
    """Its slot, or else a free one, whose counts are 0."""
    cdef size_t position = scale(hash, size)
    while tallies[position].hash and tallies[position].hash != hash:
        position = (position + 1) & (size - 1)
    return tallies + position
