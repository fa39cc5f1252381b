from libc.stdint cimport int32_t, uint32_t

from kipfast._core.document cimport Document
from kipfast._core.features cimport SCREEN_FEATURES, Finalist, Screening
from kipfast._core.network cimport Net, Network
from kipfast._core.settings cimport Settings
from kipfast._core.synonyms cimport Linkage


cdef struct Weights:
    Net net
    int32_t[SCREEN_FEATURES] screen
    float duplicate_bar     # a near-duplicate of a better phrase sinks if its chance is below this
    uint32_t finalists
    double opening          # in this share of a text, a whole noun phrase contends if said once


cdef struct Ranking:
    # The document's first `finalist_count` ranked candidates are the finalists, in this order.
    Screening screening
    const uint32_t* order   # for each ranked candidate, its row of the screening
    Finalist* finalists
    uint32_t finalist_count
    uint32_t shortlist      # so many of the best are neither filler nor repeats


cdef class Ranker:
    cdef Network network
    cdef Weights weights


cdef int choose_contenders(Document* document, const Weights* weights) except -1 nogil
cdef int rank(
    Ranking* ranking, Document* document, const Settings* settings, const Weights* weights,
    Linkage linkage, uint32_t wanted,
) except -1 nogil


cdef inline uint32_t opening_of(const Document* document, const Weights* weights) noexcept nogil:
    return <uint32_t>(weights.opening * document.word_count)
