"""Finds every run of words that is in the glossary.

It goes by length, all runs of two words and then of three, so that the table's memory can be
fetched for many runs at once (3% faster).
"""

from libc.stdint cimport uint32_t, uint64_t

from kipfast._core.bits cimport BITS_PER_BYTE, prefetch, require, when
from kipfast._core.document cimport (
    MAX_PHRASE_WORDS, Lemma, Span, Terms, Word, hash_from, is_named,
)
from kipfast._core.memory cimport take, take_zeroed
from kipfast._core.settings cimport CONCEPT, ENCLOSES, OPEN, PHRASE, PREFIX, SORT_BITS
from kipfast._core.table cimport Slot, locate_layered

require(MAX_PHRASE_WORDS <= BITS_PER_BYTE * sizeof((<Word*>NULL).matches), "a bit for each length")


cdef inline bint may_follow(uint32_t followers, const Lemma* second) noexcept nogil:
    """False only if no term starts with a word that has these followers, and then this one."""
    return (followers & second.follower_bit) != 0


cdef inline void note_named(Document* document, Span span, const Slot* slot) noexcept nogil:
    """Shorter terms have been noted."""
    cdef Terms* terms = document.terms
    cdef uint32_t i, end = span.first + span.length
    terms[span.first].named |= <uint32_t>1 << (span.length - 1)
    if slot.flags & ENCLOSES:
        terms[span.first].longest = span.length
        terms[span.first].seals |= slot.tag >> SORT_BITS
        for i in range(span.first + 1, end):
            if not (slot.flags & OPEN and is_named(document, Span(i, end - i))):
                terms[i].outer_end = max(terms[i].outer_end, end)
            terms[i].seals |= slot.tag >> SORT_BITS


cdef inline size_t list_pairs(const Document* document, uint32_t* starts) noexcept nogil:
    """Each is written, and kept without a branch (1% faster)."""
    cdef const Word* word = document.words
    cdef uint32_t i, followers = word.lemma.followers
    cdef size_t count = 0
    for i in range(document.word_count):
        word += 1
        lemma = word.lemma
        starts[count] = i
        count += may_follow(followers, lemma)
        followers = lemma.followers
    return count


cdef struct Probe:
    uint64_t hash
    const Slot* slot


cdef inline size_t match_length(
    Document* document, Layers glossary, uint32_t length, uint32_t* starts, size_t count,
    Probe* probes,
) noexcept nogil:
    """Keep the starts from which a longer term may match, and return their number."""
    cdef Word* words = document.words
    cdef uint64_t hash, power = document.hash_powers[length]
    cdef uint32_t start, flags, this_length = <uint32_t>1 << (length - 1)
    cdef const Slot* slot
    cdef size_t i, kept = 0
    for i in range(count):
        hash = hash_from(words + starts[i], length, power)
        slot = locate_layered(&glossary, hash)
        prefetch(slot)
        probes[i] = Probe(hash, slot)
    for i in range(count):
        start, slot = starts[i], probes[i].slot
        flags = slot.flags & when(slot.hash == probes[i].hash)  # no branch: 1%
        words[start].matches |= this_length & when(flags & PHRASE)
        if flags & CONCEPT:
            note_named(document, Span(start, length), slot)
        starts[kept] = start
        kept += ((flags & PREFIX) != 0) & (words[start + length].lemma.follower_bit != 0)
    return kept


cdef int match_glossary(Document* document, const Layers* glossary) except -1 nogil:
    cdef size_t count = document.word_count
    cdef uint32_t* starts = <uint32_t*>take(&document.arena, (count + 1) * sizeof(uint32_t))
    cdef Probe* probes = <Probe*>take(&document.arena, count * sizeof(Probe))
    cdef uint32_t length = 2
    document.terms = <Terms*>take_zeroed(&document.arena, count * sizeof(Terms))
    count = list_pairs(document, starts)
    while count and length <= MAX_PHRASE_WORDS:
        count = match_length(document, glossary[0], length, starts, count, probes)
        length += 1
    return 0
