from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from kipfast._core.bits cimport BLOCK
from kipfast._core.document cimport Candidate, Document, Levels
from kipfast._core.settings cimport Settings
from kipfast._core.table cimport Slot

# A stored ranker names its features, so a name keeps its meaning for good. Counts and rates are
# base-2 logarithms. "Words" are a phrase's first and last.
cpdef enum Feature:
    # The screen sees these, for every candidate:
    COUNT
    TITLE_SHARE
    FIRST_POSITION
    SPREAD
    WHOLE_SHARE
    CHOSEN_FOR_EXPOSURE
    KEYWORD_PAPERS
    PAPERS
    BODY_PAPERS
    WORD_RATE
    IN_GLOSSARY
    # The network sees all, for the finalists:
    FIRST_WORD_COUNT
    SEVERAL_WORDS
    IN_TITLE
    CHOSEN_RATE
    CHOSEN_PAPERS
    TITLE_RATE
    LAST_WORD_RATE
    LAST_WORD_COUNT
    FIRST_WORD_PAPERS
    LAST_WORD_PAPERS
    SUM_OF_WEIGHTS
    VOCABULARY_TERM
    PREFERRED_TERM
    WORDS
    CHARACTERS
    LONG_FORM
    SHORT_FORM
    OWN_COUNT
    LEAD_COUNT
    FIRST_SHARE
    WHOLE_AT_FIRST
    OPENS_PHRASE
    CLOSES_PHRASE
    CAPITALISED_AT_LAST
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
    PROPER_NAME
    JOINED
    REPORTING_RATE
    CAPITAL_SHARE

cpdef enum Category:
    BRANCH                  # of the concept's first tree number
    FIRST_KIND
    LAST_KIND
    BEFORE_FIRST            # the cue word, or else the tag, beside the first or last occurrence
    AFTER_FIRST
    BEFORE_LAST
    AFTER_LAST

cdef enum:
    SCREEN_FEATURES = IN_GLOSSARY + 1
    FEATURE_COUNT = CAPITAL_SHARE + 1
    CATEGORY_COUNT = AFTER_LAST + 1
    MOST_FINALISTS = BLOCK  # a set of them is one word
    SCREEN_BITS = 8         # after the binary point, in the screen's weights


cpdef enum Fault:
    FRAGMENT = 1
    NEAR_DUPLICATE = 2
    REPEAT = 4
    VAGUE = 8


cdef struct Finalist:
    int32_t[FEATURE_COUNT] values
    uint8_t[CATEGORY_COUNT] categories
    const Candidate* candidate
    Levels levels
    Slot entry              # in the glossary
    int32_t screen_score
    # Sets of the other finalists, with a bit for each:
    uint64_t longer         # those that have all its words
    uint64_t duplicates     # those, and those whose words it has
    uint64_t partner        # the other form of its abbreviation
    float log_odds          # that an author would choose it
    double standing         # its chance, lowered for its faults
    uint32_t faults


cdef struct Screening:
    # By candidate.
    const Slot** slots
    Levels* levels
    int32_t* scores         # in multiples of 1 / UNIT


cdef void screen(
    Screening screening, size_t first, size_t end, const Document* document,
    const Settings* settings, const int32_t* weights,
) noexcept nogil
cdef void describe_for_screen(
    int32_t* values, const Candidate* candidate, Levels levels, const Document* document
) noexcept nogil
cdef void describe_finalists(
    Finalist* finalists, uint32_t count, const Document* document, const Settings* settings
) noexcept nogil
