"""Gathers occurrences into distinct phrases, and counts them."""

from libc.stdint cimport uint32_t, uint64_t

from .bits cimport bit_count, lowest_bit, power_of_two, when
from .document cimport Candidate, Definition, Occurrence, Ranked, Span, Word, hash_of
from .memory cimport take, take_zeroed
from .settings cimport BLOCKED_PHRASE
from .table cimport locate, scale

cdef enum:
    SLOTS_PER_OCCURRENCE = 4


cdef struct Start:
    uint32_t word
    uint32_t lengths


cdef struct Phrases:
    uint32_t* slots         # indices of `all`, 0 if free
    uint32_t slot_count
    Candidate* all          # from index 1
    uint32_t count


cdef uint32_t list_occurrences(Document* document) except? 0 nogil:
    """Spell the words' masks out as spans, in the order of the text."""
    cdef Start* starts = <Start*>take(&document.arena, (document.word_count + 1) * sizeof(Start))
    cdef Start* start = starts
    cdef uint32_t i, lengths, total = 0
    for i in range(document.word_count):
        start[0] = Start(i, document.words[i].occurs)
        start += start.lengths != 0
    start[0] = Start(0, 0)
    for i in range(start - starts):
        total += bit_count(starts[i].lengths)
    document.occurrences = <Occurrence*>take(&document.arena, (total + 1) * sizeof(Occurrence))
    start, lengths = starts, starts.lengths
    for i in range(1, total + 1):
        document.occurrences[i].span = Span(start.word, lowest_bit(lengths) + 1)
        lengths &= lengths - 1
        start += lengths == 0
        lengths |= start.lengths & when(lengths == 0)
    return total


cdef inline uint32_t* seek(const Phrases* phrases, uint64_t hash) noexcept nogil:
    cdef uint32_t position = scale(hash, phrases.slot_count)
    cdef uint32_t index = phrases.slots[position]
    while (index != 0) & (phrases.all[index].hash != hash):
        position = (position + 1) & (phrases.slot_count - 1)
        index = phrases.slots[position]
    return phrases.slots + position


cdef inline void count(Phrases* phrases, const Document* document, uint32_t i) noexcept nogil:
    cdef Occurrence* occurrence = document.occurrences + i
    cdef Span span = occurrence.span
    cdef const Word* word = document.words + span.first
    cdef uint64_t hash = hash_of(document, span)
    cdef uint32_t* slot = seek(phrases, hash)
    cdef uint32_t is_new = slot[0] == 0
    cdef Candidate* candidate
    phrases.all[phrases.count + 1] = Candidate(hash, span, 0, 0, 0, 0, NULL, NULL, False)
    phrases.count += is_new
    slot[0] |= phrases.count & -is_new
    candidate = phrases.all + slot[0]
    occurrence.previous, candidate.latest = candidate.latest, i
    candidate.count += 1
    candidate.whole_count += word.whole >> (span.length - 1) & 1
    candidate.offered |= word.offered >> (span.length - 1) & 1


cdef inline Candidate* offered(
    const Phrases* phrases, const Document* document, Span span
) noexcept nogil:
    cdef Candidate* candidate = phrases.all + seek(phrases, hash_of(document, span))[0]
    return candidate if candidate.offered and candidate.definition == NULL else NULL


cdef void pair_abbreviations(const Phrases* phrases, const Document* document) noexcept nogil:
    """The first definition of each form holds."""
    cdef Definition* definition
    cdef Candidate* short_form
    cdef Candidate* long_form
    for definition in document.definitions[:document.definition_count]:
        short_form = offered(phrases, document, definition.short_form)
        long_form = offered(phrases, document, definition.long_form)
        if short_form == NULL or short_form == long_form:
            continue
        short_form.definition, short_form.partner = definition, long_form
        if long_form != NULL:
            long_form.definition, long_form.partner = definition, short_form
            long_form.is_long_form = True


cdef int count_candidates(Document* document, const Settings* settings) except -1 nogil:
    cdef uint32_t i, total = list_occurrences(document)
    cdef Phrases phrases
    cdef Candidate* candidate
    cdef Ranked* ranked
    phrases.slot_count = power_of_two(SLOTS_PER_OCCURRENCE * total + 1)
    phrases.slots = <uint32_t*>take_zeroed(&document.arena, phrases.slot_count * sizeof(uint32_t))
    phrases.all = <Candidate*>take(&document.arena, (total + 2) * sizeof(Candidate))
    phrases.all[0] = Candidate(0, Span(0, 0), 0, 0, 0, 0, NULL, NULL, False)
    phrases.count = 0
    for i in range(1, total + 1):
        count(&phrases, document, i)
    pair_abbreviations(&phrases, document)
    if settings.blocked.slot_count:
        for candidate in phrases.all[1:phrases.count + 1]:
            slot = locate(&settings.blocked, candidate.hash)
            candidate.offered &= (slot.hash != candidate.hash) | (slot.flags & BLOCKED_PHRASE == 0)
    document.ranked = ranked = <Ranked*>take(&document.arena, (phrases.count + 1) * sizeof(Ranked))
    for candidate in phrases.all[1:phrases.count + 1]:
        ranked.candidate = candidate
        ranked += candidate.offered
    document.candidate_count = ranked - document.ranked
    return 0
