from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from kipfast._core.bits cimport BLOCK
from kipfast._core.table cimport Table

cpdef enum CharClass:
    SPACE = 1
    NEWLINE = 2
    LOWER = 4               # and letters that have no case
    UPPER = 8
    DIGIT = 16
    MARK = 32               # an accent or a soft hyphen: part of its word, absent from the key
    SIGN = 64               # any other; those that matter fold to one ASCII character

cpdef enum Tag:
    NOUN
    ADJ
    VERB
    ADV
    GERUND
    PARTICIPLE
    AUX
    DET
    ADP
    TO
    PRON
    CONJ
    NUM
    COMMA
    PUNCT
    STOP                    # the end of a sentence or paragraph
    SYMBOL                  # never part of a phrase: an address, a citation, a statistic
    SLASH
    POSS
    LINK                    # a possessive that a phrase continues through
    LABEL                   # continues or ends a phrase but cannot start one: the 2 of "type 2"

cpdef enum Inflection:
    # A dictionary word's kind is one of these, plus a bit for each category that it can have.
    BASE_FORM = 0
    S_FORM = 16
    ED_FORM = 32
    ING_FORM = 48

cpdef enum Kind:
    # What a token could be, whatever its tag. Higher values name an unknown word's suffix.
    NUMBER = 64
    YEAR
    MEASURE                 # 10mg, 5-year
    UNIT
    LETTER
    ACRONYM
    CODE                    # letters with digits or signs
    NAME
    HYPHEN_NOUN
    HYPHEN_ADJ
    HYPHEN_ED
    HYPHEN_ING
    HYPHEN_OTHER
    UNKNOWN

cpdef enum WordFlag:
    # From the lexicon:
    ORDINARY = 1            # a dictionary word that is written in lower case
    HEADING = 2             # found in section labels
    ABBREVIATED = 4         # a full stop after it does not end the sentence
    MEASURING = 8           # follows a number: mg, year, fold
    LINKING = 16            # a phrase may end before it in a hyphenated token: based, induced
    ALWAYS_ACRONYM = 32     # in capitals it is an acronym even among other capitals: AIDS
    PLURAL_FOLLOWS = 64     # except after one of these: HEARING AIDS
    SECTION = 128           # a label that seldom begins a sentence in any other way: Methods
    FOREIGN = 256           # a function word of another language, or a word in another script
    PARTICLE = 512          # such a word that names hold too: de, van
    BOUND = 1024            # a prefix that may stand apart, and changes the next word: non, anti
    PREFACES = 2048         # its full stop stands inside a name: St., Mt.
    JOINING = 0x2000        # holds a name together: of
    REPORTING = 0x4000      # common in news and stories, and rare in papers: said, she
    # From the spelling:
    SUBSTANTIAL = 0x1000    # has a letter and more than one character
    HAS_UPPER = 0x8000
    HAS_LOWER = 0x10000
    HAS_DIGIT = 0x40000
    CAPITALISED = 0x80000   # one capital, and lower case after it
    INITIALS = 0x100000     # read as an acronym
    NOTABLE = 0x200000      # reading the sentences must look at it: a sign or a year
    SUSPECT = 0x400000      # it may be markup, or hold some
    STOPPED = 0x800000      # one of the extractor's stop words
    USUAL = 0x20000         # one word, and no event: not NOTABLE, SUSPECT or FOREIGN
    # From the context:
    IN_FOREIGN = 0x1000000  # its sentence is in another language
    IN_TITLE_CASE = 0x2000000  # its sentence capitalises every word

cdef enum:
    ALPHA = LOWER | UPPER
    ALNUM = ALPHA | DIGIT
    EVENT = NOTABLE | SUSPECT | FOREIGN
    BLANK = SPACE | NEWLINE
    CASE_BIT = 32           # of an ASCII letter
    SOFT_HYPHEN = 0xAD
    TAG_COUNT = LABEL + 1
    KIND_COUNT = 128
    CHARACTER_COUNT = 0x20000
    CLASS_BITS = 8
    AFFIX_SIZE = 12
    CONDITIONS = 3
    STEP_BLOCKS = 8
    MOST_STEPS = STEP_BLOCKS * BLOCK
    SPARE_PLANES = 8        # after the tags; they take what no rule names
    RULE_REACH = 4          # tokens to either side
    LONGEST_FOLD = 8        # bytes; as many may be read from any fold
    LONGEST_NOTE = 32       # bytes, of a normal form in the lexicon
    CUE_COUNT = 256         # with the tags, which are numbered first


cdef struct Affix:
    char[AFFIX_SIZE] pattern
    char[AFFIX_SIZE] replacement
    uint8_t pattern_size
    uint8_t replacement_size
    uint8_t tag
    uint8_t kind
    uint8_t next            # in the same chain


cdef struct Affixes:
    # Rules are chained, in order, by their last letter or, for spellings, their first two.
    const Affix* rules      # from index 1
    uint8_t[256] chains


cdef struct Step:
    # A plane has one bit for each token. Tokens that are in `source`, and whose neighbour at each
    # offset is in the matching plane, move to `target`.
    uint16_t source
    uint16_t target
    uint16_t[CONDITIONS] planes
    int32_t[CONDITIONS] offsets
    bint copies             # all of `source` joins `target` and stays: a union of planes


cdef struct Steps:
    uint64_t[STEP_BLOCKS] bits


cdef struct Grammar:
    const uint32_t* characters  # for each code point, its class and the offset of its folded form
    const char* folds           # each folded form: a size byte, then UTF-8
    Table lexicon               # flags, kind, tag; the note is the normal form if that differs
    Table rule_words            # number: plane; flags: cue; a word rule turns category into tag
    Table markup                # flags: Markup; number: a code point
    Affixes plurals
    Affixes spellings
    Affixes suffixes
    const Step* steps
    size_t tagging_steps        # the steps after these only shape noun phrases
    size_t step_count
    size_t plane_count
    const Steps* wakes          # by plane: the steps that may do something if a token starts in it
    const uint16_t* kind_planes  # 0 for a kind in no rule


cdef class Language:
    cdef Grammar grammar
    cdef list owners


cdef inline uint8_t pair_chain(const char* letters) noexcept nogil:
    return <uint8_t>(<uint8_t>letters[0] * 27 + letters[1])


cdef inline uint32_t character_entry(const Grammar* grammar, uint32_t code) noexcept nogil:
    return grammar.characters[code if code < CHARACTER_COUNT else 0]


cdef inline uint8_t class_of(const Grammar* grammar, uint32_t code) noexcept nogil:
    return <uint8_t>character_entry(grammar, code)


cdef inline const char* fold_of(const Grammar* grammar, uint32_t code) noexcept nogil:
    return grammar.folds + (character_entry(grammar, code) >> CLASS_BITS)


cdef inline char sign_of(const Grammar* grammar, uint32_t code) noexcept nogil:
    """The ASCII character that stands for this one: every dash that joins words is '-'."""
    return fold_of(grammar, code)[1]
