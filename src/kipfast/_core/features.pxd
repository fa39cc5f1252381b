from libc.stdint cimport uint8_t, uint32_t, uint64_t

from .document cimport Candidate, Document, Levels
from .settings cimport Settings

# A stored ranker names its features, so a name keeps its meaning for good. Counts and rates are
# base-2 logarithms.
cpdef enum Feature:
    # The screen sees these, for every candidate:
    COUNT
    IN_TITLE
    TITLE_SHARE
    FIRST_POSITION
    SPREAD
    WHOLE_SHARE
    CHOSEN_RATE
    KEYWORD_PAPERS
    PAPERS
    WORD_RATE
    WORD_COUNT
    SEVERAL_WORDS
    IN_GLOSSARY
    LONG_FORM
    SHORT_FORM
    BODY_PAPERS
    # The network sees all, for the finalists:
    CHOSEN_PAPERS
    WHOLE_RATE
    TITLE_RATE
    WORD_PAPERS
    FIRST_WORD_RATE
    LAST_WORD_RATE
    LAST_WORD_PAPERS
    SUM_OF_WEIGHTS
    VOCABULARY_TERM
    PREFERRED_TERM
    WORDS
    CHARACTERS
    ACRONYM_SHAPE
    OWN_COUNT
    LEAD_COUNT
    FIRST_SHARE
    LAST_SHARE
    WHOLE_IN_TITLE
    OPENS_PHRASE
    CLOSES_PHRASE
    CAPITALISED_USE
    IN_LIST
    BEFORE_PREPOSITION
    AFTER_PREPOSITION
    AFTER_DETERMINER
    HAS_FUNCTION_WORD
    SCREEN_GAP
    LONGER_GAP
    SHORTER_GAP
    PARTNER_GAP
    SHARE_IN_LONGER
    SHARE_OF_SHORTER
    OVERLAPPING_RIVALS
    DOCUMENT_LENGTH
    HAS_TITLE
    TITLE_LENGTH

cpdef enum Category:
    BRANCH                  # of the concept's first tree number
    FIRST_KIND
    LAST_KIND

cdef enum:
    SCREEN_FEATURES = BODY_PAPERS + 1
    FEATURE_COUNT = TITLE_LENGTH + 1
    CATEGORY_COUNT = LAST_KIND + 1
    CATEGORY_VALUES = 128
    MOST_FINALISTS = 64


cdef struct Screened:
    float[SCREEN_FEATURES] values


cdef struct Finalist:
    float[FEATURE_COUNT] values
    uint8_t[CATEGORY_COUNT] categories
    Candidate* candidate
    Levels levels
    float screen_score
    uint64_t signature      # a bit for each of its words
    uint64_t duplicates     # a bit for each finalist that says much the same
    bint repeats            # one of them is better


cdef struct Screening:
    # By candidate.
    Screened* rows
    Levels* levels


cdef int describe_candidates(
    Screening* screening, Document* document, const Settings* settings
) except -1 nogil
cdef void describe_finalists(
    Finalist* finalists, uint32_t count, const Document* document, const Settings* settings
) noexcept nogil
