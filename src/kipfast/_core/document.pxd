# What the stages know of one document. Each stage fills its part, from the document's arena.
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from kipfast._core.bits cimport lowest_bit
from kipfast._core.language cimport Grammar
from kipfast._core.memory cimport Arena

cdef extern from "Python.h":
    uint32_t PyUnicode_READ(int kind, const void* data, Py_ssize_t index) noexcept nogil

cdef enum:
    MAX_PHRASE_WORDS = 32   # the lengths of the phrases that start at a word fit one mask
    NOT_ASCII = 128         # in `bytes`, any other character
    TEXT_PADDING = 128      # spaces before and after the text, so that no read needs a check
    LEAD_WORDS = 300        # about a title and an abstract
    LONG_DOCUMENT_WORDS = 1200
    LONGEST_NAME = 16       # words
    COUNTED_TRAITS = 4
    TOPIC_COUNT = 16
    MOST_REWRITES = 3       # markup may be escaped, as in &amp;lt;i&amp;gt;


cdef struct Text:
    const void* data        # code points, as a Python string stores them
    int width
    uint32_t length


cdef struct Range:
    uint32_t start          # in code points
    uint32_t end


cdef struct Reading:
    # What a token is, out of context.
    uint32_t words          # a lemma's index; with several words, the index of the first Subword
    uint32_t flags          # WordFlag
    uint16_t plane          # where the tagging rules look for this word
    uint16_t kind_plane     # and for its kind
    uint8_t word_count      # a hyphen separates words; a slash, an & or a possessive has none
    uint8_t tag
    uint8_t kind
    uint8_t cue             # its number among the words that hint at a keyword beside them


cdef struct Token:
    uint32_t start
    uint32_t end
    Reading reading
    uint32_t first_word


cdef struct Levels:
    # Numbers of training papers, each on a logarithmic scale, in which a phrase...
    uint8_t documents       # is a candidate in the lead
    uint8_t chosen          # is that, and an author keyword
    uint8_t keyword         # is an author keyword, present or not
    uint8_t exposure        # is that, weighed by how prominent it is there
    uint8_t title           # is in the title
    uint8_t bodies          # is a candidate anywhere in a long paper
    uint8_t word_documents  # as a single word, is in the lead at all
    uint8_t word_chosen     # is that, and part of an author keyword


cdef struct Uses:
    # A lemma in the current document.
    uint32_t phrase         # its number among the phrases, as a word alone; 0 if none
    uint32_t count
    uint16_t wanted         # a bit for the length of each long form or name that starts with it
    uint8_t roles           # the first eight, of all its uses together
    uint8_t in_title


cdef struct Lemma:
    # A word in normal form, with all that the glossary and the statistics say of it.
    uint64_t hash
    Uses uses
    uint32_t followers      # as in its glossary Record
    uint64_t finalists      # a bit for each of the current document's that has this word
    double weight
    Levels levels
    uint32_t follower_bit
    uint32_t text           # offset in the vocabulary's strings
    uint16_t size
    int16_t rate            # how often it is part of a keyword, as a feature
    uint8_t is_phrase       # a keyphrase by itself
    uint8_t is_named        # one with a concept
    uint16_t vector         # its number in the table of topics


cdef enum Role:
    CLEAR = 1               # not a sign or a stop word, which no phrase contains
    CONTENT = 2             # nor a function word
    MODIFIER = 4
    HEAD = 8
    OPENS = 16              # a noun phrase may start with it
    IN_WIDE_PHRASE = 32
    STANDS_ALONE = 64       # by itself it is a candidate if the glossary has it
    STARTS_TOKEN = 128
    MAY_END = 256           # it ends a token, or a linking word follows it there
    AFTER_SIGN = 512        # one that has no word: a slash or an ampersand
    AFTER_POSSESSIVE = 1024
    LABELS = 2048           # the word before it is incomplete without it
    MEANINGFUL = 4096       # not a number or a single letter
    JOINS = 8192            # the "of" of a name
    NUMERAL = 16384
    CAPITAL = 32768         # its token has one


cdef struct Word:
    uint64_t hash_before    # of all the words before this one
    Lemma* lemma
    uint32_t start
    uint32_t end
    uint32_t token
    uint32_t matches        # bit n: the glossary has the n + 1 words that start here


cdef struct Terms:
    # By word: the matches of several words that have a concept.
    uint32_t named          # as in a Word's `matches`
    uint32_t outer_end      # the furthest end of an enclosing one that holds it, and starts earlier
    uint8_t longest         # the length of the longest enclosing one that starts here
    uint8_t seals           # the sorts that those which hold this word seal in
    uint32_t defines        # 1 + the number of the definition whose long form starts here


cdef struct Span:
    uint32_t first          # a word's index
    uint32_t length


cdef enum Trait:
    # Of a run of words. A Candidate counts the occurrences with each of the first COUNTED_TRAITS.
    WHOLE = 1               # a whole noun phrase
    OPENING = 2             # starts where a noun phrase starts
    CLOSING = 4             # no noun follows
    IN_LEAD = 8
    WIDE = 16               # part of a row of adjectives and nouns, ending in a noun
    LISTED = 32             # in the glossary
    RUN = 64                # of words that noun phrases have somewhere in the document
    EMPTY = 128             # no word of it is meaningful
    PROPER = 256            # a name of several words; only a Candidate has this one


cdef struct Occurrence:
    const Occurrence* previous  # the same phrase's
    uint32_t first          # a word's index
    uint32_t traits


cdef struct Occurrences:
    # Those of one length, in the order of the text.
    Occurrence* all
    uint32_t count


cdef struct Candidate:
    uint64_t hash
    uint32_t[COUNTED_TRAITS] trait_counts
    const Occurrence* latest
    const Definition* definition
    Span span               # its first occurrence
    uint32_t count
    uint16_t first_traits
    uint16_t traits         # of any occurrence


cdef struct Definition:
    Span short_form
    Span long_form
    Span meaning            # whichever of the two gives both their concept
    Candidate* short_candidate
    Candidate* long_candidate  # NULL if the long form is not one


cdef struct Name:
    Span span
    bint is_proper          # its capitals show that it is a name


cdef struct Ranked:
    double score
    Candidate* candidate


cdef struct Document:
    Arena arena
    const Grammar* grammar
    Text text               # without markup, so not always the user's own string
    const Range* origins    # where each of its characters is in that string; NULL if it is that
    uint8_t* bytes          # one for each code point, 128 or more if not ASCII; then spaces
    Token* tokens
    uint32_t token_count
    uint32_t* events        # the tokens that need a look in context
    uint32_t event_count
    uint32_t* brackets      # the tokens that open one
    uint32_t bracket_count
    uint32_t* shortened     # the tokens that own the full stop after them: Corp., U.S.
    uint32_t shortened_count
    uint32_t title_tokens
    bint titled             # the title is a paragraph of its own
    bint has_foreign        # some sentence is not English
    Word* words             # with a sign before the first and after the last
    uint16_t* roles         # the words'
    uint16_t* vectors       # and their numbers in the table of topics
    Terms* terms
    uint32_t word_count
    uint32_t title_words
    uint32_t reporting_words
    uint64_t[MAX_PHRASE_WORDS + 1] hash_powers
    Definition* definitions
    uint32_t definition_count
    Name* names
    uint32_t name_count
    Occurrences[MAX_PHRASE_WORDS + 1] occurrences  # by length
    uint32_t longest        # length that has been filled
    Ranked* ranked          # the candidates
    uint32_t candidate_count
    uint32_t contender_count  # so many of the first may become finalists


cdef inline uint32_t code_at(const Text* text, uint32_t index) noexcept nogil:
    return PyUnicode_READ(text.width, text.data, index)


cdef inline Range traced(const Range* origins, Range part) noexcept nogil:
    """Where some of the plain text is in the text that the user gave."""
    if origins == NULL:
        return part
    return Range(origins[part.start].start, origins[part.end - 1].end)


cdef inline bint is_long_document(const Document* document) noexcept nogil:
    return document.word_count >= LONG_DOCUMENT_WORDS


cdef inline uint64_t hash_from(const Word* first, uint32_t length, uint64_t power) noexcept nogil:
    return first[length].hash_before - first.hash_before * power


cdef inline uint64_t hash_of(const Document* document, Span span) noexcept nogil:
    """That of the span's key, since no phrase holds a word that is a sign."""
    return hash_from(document.words + span.first, span.length, document.hash_powers[span.length])


cdef inline void want_span(const Document* document, Span span) noexcept nogil:
    """Have its occurrences found, whatever their tags."""
    document.words[span.first].lemma.uses.wanted |= 1 << (span.length - 1)


cdef inline char sign_at(const Document* document, const Token* token) noexcept nogil:
    return document.bytes[token.start]


cdef inline const Candidate* short_form_of(const Candidate* candidate) noexcept nogil:
    """The abbreviation whose occurrences count toward this candidate, or NULL."""
    if candidate.definition == NULL or candidate.definition.long_candidate != candidate:
        return NULL
    return candidate.definition.short_candidate


cdef inline uint32_t total_count(const Candidate* candidate) noexcept nogil:
    cdef const Candidate* short_form = short_form_of(candidate)
    return candidate.count + (0 if short_form == NULL else short_form.count)


cdef inline uint32_t count_with(const Candidate* candidate, Trait trait) noexcept nogil:
    return candidate.trait_counts[lowest_bit(trait)]


cdef inline uint32_t named_from(const Document* document, uint32_t first) noexcept nogil:
    """Bit n: the n + 1 words that start here are a term with a concept."""
    return document.terms[first].named | document.words[first].lemma.is_named


cdef inline bint is_named(const Document* document, Span span) noexcept nogil:
    return (named_from(document, span.first) >> (span.length - 1)) & 1


cdef inline uint32_t last_word(Span span) noexcept nogil:
    return span.first + span.length - 1
