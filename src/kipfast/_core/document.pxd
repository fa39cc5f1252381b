# What the stages know of one document. Each stage fills its part, from the document's arena.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .memory cimport Arena

cdef extern from "Python.h":
    uint32_t PyUnicode_READ(int kind, const void* data, Py_ssize_t index) noexcept nogil

cdef enum:
    MAX_PHRASE_WORDS = 32   # the lengths of the phrases that start at a word fit one mask
    TEXT_PADDING = 32
    LEAD_WORDS = 300        # about a title and an abstract
    LONG_DOCUMENT_WORDS = 1200


cdef struct Text:
    const void* data        # a Python string's own storage
    int width
    uint32_t length


cdef struct Reading:
    # What a token is, out of context.
    uint32_t words          # a lemma's index; with several words, the index of the first Part
    uint16_t flags          # WordFlag
    uint16_t plane          # where the tagging rules look for this word
    uint8_t word_count      # a hyphen separates words; a slash or a possessive has none
    uint8_t tag
    uint8_t kind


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
    uint8_t whole           # is a whole noun phrase in the lead
    uint8_t title           # is in the title
    uint8_t bodies          # is a candidate anywhere in a long paper
    uint8_t word_documents  # as a single word, is in the lead at all
    uint8_t word_chosen     # is that, and part of an author keyword


cdef struct Lemma:
    # A word in normal form, with all that the glossary and the statistics say of it.
    uint64_t hash
    uint64_t summary        # its WordSums, apart from those that depend on the document
    double weight
    Levels levels
    uint32_t text           # offset in the vocabulary's strings
    uint16_t size
    uint16_t entry_flags    # EntryFlag
    bint stopped
    # Of the current document:
    uint32_t in_title
    uint32_t count
    uint32_t in_phrase      # a noun phrase or a glossary match holds it somewhere
    uint32_t long_forms     # lengths of the defined long forms that start with it


cdef enum Role:
    BARRIER = 1             # no phrase contains it
    CONTENT = 2             # not a function word
    MODIFIER = 4
    HEAD = 8
    OPENS = 16              # a noun phrase may start with it
    STARTS_TOKEN = 32
    ENDS_TOKEN = 64
    MAY_END = 128           # it ends a token, or a linking word follows it there
    AFTER_SLASH = 256
    AFTER_POSSESSIVE = 512
    IN_WIDE_PHRASE = 1024
    STANDS_ALONE = 2048     # by itself it may be a candidate if the glossary has it
    MEANINGFUL = 4096       # a phrase needs such a word: not a number or a single letter
    LABELS = 8192           # the word before it is incomplete without it


cdef struct Word:
    # Bit n of a mask speaks of the phrase of n + 1 words that starts here.
    Lemma* lemma
    uint64_t hash_before    # of all the words before this one
    uint32_t start
    uint32_t end
    uint32_t token
    uint32_t ordinal        # of its token, among those that have words
    uint32_t role
    uint32_t matches        # in the glossary
    uint32_t defined        # a long form, defined here
    uint32_t occurs         # counts as an occurrence
    uint32_t offered        # makes the phrase a candidate
    uint32_t whole          # is a whole noun phrase


cdef struct Span:
    uint32_t first          # a word's index
    uint32_t length


cdef struct Definition:
    Span short_form
    Span long_form
    Span meaning            # whichever of the two gives both their concept


cdef struct Occurrence:
    Span span
    uint32_t previous       # the same phrase's, or 0


cdef struct Candidate:
    uint64_t hash
    Span span               # its first occurrence
    uint32_t latest         # the index of its last occurrence
    uint32_t count
    uint32_t whole_count
    uint32_t offered
    Candidate* partner      # its long or short form, if that is a candidate too
    Definition* definition
    bint is_long_form       # the partner's occurrences count toward it


cdef struct Ranked:
    double score
    Candidate* candidate


cdef struct Document:
    Arena arena
    Text text
    uint8_t* bytes          # one for each code point, 128 or more if not ASCII; then spaces
    Token* tokens
    uint32_t token_count
    uint32_t* brackets      # the tokens that open one
    uint32_t bracket_count
    uint32_t title_tokens
    bint titled             # the title is a paragraph of its own
    Word* words             # with a barrier after the last
    uint32_t word_count
    uint32_t title_words
    uint32_t* token_starts  # by ordinal, the first word; then MAX_PHRASE_WORDS out of reach
    uint64_t[MAX_PHRASE_WORDS + 1] hash_powers
    Definition* definitions
    uint32_t definition_count
    Occurrence* occurrences  # from index 1
    Ranked* ranked          # the candidates
    uint32_t candidate_count


cdef inline uint32_t code_at(const Text* text, uint32_t index) noexcept nogil:
    return PyUnicode_READ(text.width, text.data, index)


cdef inline uint64_t hash_of(const Document* document, Span span) noexcept nogil:
    cdef const Word* first = document.words + span.first
    return first[span.length].hash_before - first.hash_before * document.hash_powers[span.length]


cdef inline char sign_at(const Document* document, const Token* token) noexcept nogil:
    return document.bytes[token.start]


cdef inline uint32_t total_count(const Candidate* candidate) noexcept nogil:
    return candidate.count + (candidate.partner.count if candidate.is_long_form else 0)


cdef inline uint32_t last_word(Span span) noexcept nogil:
    return span.first + span.length - 1
