from libc.stdint cimport uint32_t

from .document cimport Document
from .features cimport (
    CATEGORY_COUNT, CATEGORY_VALUES, FEATURE_COUNT, SCREEN_FEATURES, Finalist, Screening,
)
from .settings cimport Settings

cdef enum:
    HIDDEN_UNITS = 32


cdef struct Weights:
    float[SCREEN_FEATURES] screen
    float[HIDDEN_UNITS] bias
    float[FEATURE_COUNT][HIDDEN_UNITS] features
    float[CATEGORY_COUNT][CATEGORY_VALUES][HIDDEN_UNITS] categories
    float[HIDDEN_UNITS] output
    float output_bias
    float duplicate_factor  # on the score of a phrase that repeats a better one
    uint32_t finalists


cdef struct Ranking:
    # The document's first `finalist_count` ranked candidates are the finalists, in this order.
    Screening screening
    const uint32_t* order   # for each ranked candidate, its row of the screening
    Finalist* finalists
    uint32_t finalist_count


cdef class Network:
    cdef Weights weights


cdef int rank(
    Ranking* ranking, Document* document, const Settings* settings, const Weights* weights,
    uint32_t wanted,
) except -1 nogil
cdef float run_network(
    const Weights* weights, const Finalist* finalist, float* hidden
) noexcept nogil
