"""Finds every run of words that is in the glossary.

It goes by length, all runs of two words and then of three, so that the table's memory can be
fetched for many runs at once.
"""

from libc.stdint cimport uint32_t, uint64_t

from .bits cimport prefetch, when
from .document cimport MAX_PHRASE_WORDS, Span, Word, hash_of
from .memory cimport take
from .settings cimport CONTAINED, PHRASE, PREFIX
from .table cimport Slot, locate, overlaid


cdef inline bint may_grow(uint32_t flags, const Word* following) noexcept nogil:
    return ((flags & PREFIX) != 0) & ((following.lemma.entry_flags & CONTAINED) != 0)


cdef int match_glossary(Document* document, const Layers* glossary) except -1 nogil:
    cdef Word* words = document.words
    cdef uint32_t* starts = <uint32_t*>take(
        &document.arena, (document.word_count + 1) * sizeof(uint32_t)
    )
    cdef const Slot** slots = <const Slot**>take(
        &document.arena, document.word_count * sizeof(Slot*)
    )
    cdef const Slot* slot
    cdef uint32_t i, start, flags, length, kept, count = 0
    cdef uint64_t hash
    for i in range(document.word_count):
        flags = words[i].lemma.entry_flags
        words[i].matches = flags & PHRASE != 0
        starts[count] = i
        count += may_grow(flags, words + i + 1)
    length = 2
    while count and length <= MAX_PHRASE_WORDS:
        for i in range(count):
            slots[i] = locate(&glossary.base, hash_of(document, Span(starts[i], length)))
            prefetch(slots[i])
        kept = 0
        for i in range(count):
            start = starts[i]
            hash = hash_of(document, Span(start, length))
            slot = overlaid(glossary, hash, slots[i])
            flags = slot.flags & when(slot.hash == hash)
            words[start].matches |= <uint32_t>(flags & PHRASE != 0) << (length - 1)
            starts[kept] = start
            kept += may_grow(flags, words + start + length) & (start + length < document.word_count)
        count = kept
        length += 1
    return 0
