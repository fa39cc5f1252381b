from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .document cimport Document, Lemma, Reading, Span, Token
from .memory cimport Buffer
from .settings cimport Settings


cdef struct Spelling:
    # A token's bytes, padded with zeros. One that is longer or not ASCII has a number instead.
    uint64_t low
    uint64_t high


cdef struct Known:
    Spelling spelling
    Reading reading
    uint32_t padding        # two to a cache line


cdef struct Part:
    uint32_t lemma
    uint16_t role           # its place in the token, as Role bits
    uint8_t start           # code points from the token's start
    uint8_t end


cdef struct Name:
    uint64_t hash
    uint32_t text           # offset in `strings`
    uint32_t size


cdef struct Interner:
    # Numbers distinct strings from 0.
    uint64_t* slots         # the hash's upper half, and the number plus 1
    uint32_t mask
    Buffer names
    Buffer strings


cdef struct Vocabulary:
    # The tokens that one thread has met. It saves work and never changes a result.
    char* known_memory
    Known* known
    uint32_t known_bits
    uint32_t known_count
    Interner odd_spellings
    Interner lemma_names
    Buffer lemmas           # the first stands for every sign
    Buffer parts
    bint unsettled          # memory ran out in the middle of a change, so it must start afresh


cdef int look_up_tokens(
    Vocabulary* vocabulary, Document* document, const Settings* settings
) except -1 nogil
cdef int read_as_shouted(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token
) except -1 nogil
cdef int write_key(
    Buffer* output, const Vocabulary* vocabulary, const Document* document, Span span
) except -1 nogil
cdef void free_vocabulary(Vocabulary* vocabulary) noexcept nogil


cdef inline const char* lemma_text(const Vocabulary* vocabulary, const Lemma* lemma) noexcept nogil:
    return vocabulary.lemma_names.strings.data + lemma.text
