"""Which runs of words are noun phrases, which are candidates, and which count as occurrences.

One pass goes from the last word to the first. Each mask holds the lengths of the runs that start
at the current word, and is the next word's mask shifted by one.
"""

from libc.stdint cimport uint32_t

from .bits cimport low_bits, when
from .document cimport (
    AFTER_POSSESSIVE, AFTER_SLASH, BARRIER, CONTENT, ENDS_TOKEN, HEAD, IN_WIDE_PHRASE, LABELS,
    MAY_END, MEANINGFUL, MODIFIER, OPENS, STANDS_ALONE, STARTS_TOKEN, Word,
)

cdef enum:
    AFTER_GAP = AFTER_SLASH | AFTER_POSSESSIVE


cdef inline uint32_t continues(uint32_t role, uint32_t following) noexcept nogil:
    """Within adjective* noun+."""
    cdef uint32_t allowed = when(role & MODIFIER) & MODIFIER | when(role & (MODIFIER | HEAD)) & HEAD
    return when(following & allowed) & ~when(following & AFTER_GAP)


cdef inline uint32_t ends_wide_phrase(uint32_t role, uint32_t following) noexcept nogil:
    """A noun that no label follows, or the "drug" of "drug-induced"."""
    return ((role & MAY_END) != 0) & (
        ((role & HEAD != 0) & (following & LABELS == 0)) | (role & ENDS_TOKEN == 0)
    )


cdef void mark_phrases(Document* document, const Settings* settings) noexcept nogil:
    cdef const uint32_t* token_starts
    cdef Word* word
    cdef uint32_t trained = when(settings.trained)
    cdef uint32_t role, following = BARRIER, joined = 0, joined_before
    cdef uint32_t ends = 0, meaningful = 0, run = 0, phrase = 0, wide = 0
    cdef uint32_t fitting, longest, allowed, listed, whole, starts
    cdef uint32_t min_words = settings.min_words, max_words = settings.max_words
    cdef Py_ssize_t i
    for i in range(<Py_ssize_t>document.word_count - 1, -1, -1):
        word = document.words + i
        role = word.role
        ends = ((role & MAY_END != 0) & (role & CONTENT != 0) | ends << 1) & ~when(role & BARRIER)
        meaningful = when(role & MEANINGFUL) | meaningful << 1
        run = (1 | run << 1 & ~when(following & AFTER_SLASH)) & when(role & CONTENT) & (
            when(word.lemma.in_phrase)
        )
        phrase = phrase << 1 & joined | (role & HEAD != 0) & ~joined
        wide = when(role & IN_WIDE_PHRASE) & (
            ends_wide_phrase(role, following) | wide << 1 & ~when(following & AFTER_GAP)
        )

        token_starts = document.token_starts + word.ordinal
        fitting = low_bits(token_starts[max_words] - i)
        longest = fitting ^ fitting >> 1
        allowed = ends & meaningful & fitting
        if min_words > 1:
            allowed &= ~low_bits(token_starts[min_words - 1] - i)
        starts = when(role & STARTS_TOKEN)

        joined_before = continues(word[-1].role, role)
        whole = phrase & allowed & starts & when(role & OPENS) & (~joined_before | longest)
        listed = word.matches & trained & (~<uint32_t>1 | (role & STANDS_ALONE != 0))
        word.whole = whole
        word.offered = whole | allowed & (
            starts & (wide & when(role & OPENS) & trained | listed) | word.defined
        )
        word.occurs = allowed & (starts & (run | listed | word.lemma.long_forms) | word.defined)
        following, joined = role, joined_before
