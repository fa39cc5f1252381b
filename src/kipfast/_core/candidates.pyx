"""Gathers occurrences into distinct phrases, counts them, and lists those that are candidates."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kipfast._core.bits cimport lowest_bit, power_of_two, require, when
from kipfast._core.document cimport (
    CLOSING, COUNTED_TRAITS, IN_LEAD, LISTED, MAX_PHRASE_WORDS, OPENING, PROPER, WHOLE, WIDE,
    Candidate, Definition, Name, Occurrence, Occurrences, Ranked, Span, Word, hash_from, hash_of,
)
from kipfast._core.memory cimport take, take_zeroed
from kipfast._core.settings cimport BLOCKED_PHRASE
from kipfast._core.table cimport holder, if_hit, locate, scale

cdef enum:
    SLOTS_PER_OCCURRENCE = 6
    MOST_SPARE_SLOTS = 1 << 15

require((WHOLE | OPENING | CLOSING | IN_LEAD) >> COUNTED_TRAITS == 0, "counted traits come first")

# For each set of counted traits, what an occurrence with them adds to `trait_counts`.
cdef uint32_t[1 << COUNTED_TRAITS][COUNTED_TRAITS] ONE_FOR_EACH
for trait_set in range(1 << COUNTED_TRAITS):
    ONE_FOR_EACH[trait_set] = [trait_set >> bit & 1 for bit in range(COUNTED_TRAITS)]


cdef struct Index:
    # The phrases of one length. Single words need none: each lemma holds its own number.
    uint32_t* slots         # a phrase's number; 0 is none, and has a blank Candidate
    uint32_t slot_count


cdef inline uint32_t index_size(uint32_t occurrences) noexcept nogil:
    """Sparse while that is cheap, so that a search seldom takes a second step."""
    cdef uint32_t spare = min(SLOTS_PER_OCCURRENCE * occurrences, <uint32_t>MOST_SPARE_SLOTS)
    return power_of_two(occurrences + occurrences // 4 + spare + 1)


cdef inline uint32_t* seek(
    Index index, const Candidate* phrases, uint64_t hash, const Word* first
) noexcept nogil:
    cdef size_t position = scale(hash, index.slot_count)
    if index.slots == NULL:
        return &first.lemma.uses.phrase
    while (index.slots[position] != 0) & (phrases[index.slots[position]].hash != hash):
        position = (position + 1) & (index.slot_count - 1)
    return index.slots + position


cdef inline void begin_phrase(
    Candidate* phrase, uint64_t hash, Span span, uint32_t traits
) noexcept nogil:
    memset(phrase, 0, sizeof(Candidate))
    phrase.hash, phrase.span, phrase.first_traits = hash, span, traits


cdef inline void add_occurrence(Candidate* phrase, Occurrence* occurrence) noexcept nogil:
    cdef const uint32_t* ones = ONE_FOR_EACH[occurrence.traits % (1 << COUNTED_TRAITS)]
    cdef uint32_t[COUNTED_TRAITS] sums
    cdef int i
    occurrence.previous, phrase.latest = phrase.latest, occurrence
    phrase.count += 1
    phrase.traits |= occurrence.traits
    for i in range(COUNTED_TRAITS):
        sums[i] = phrase.trait_counts[i] + ones[i]
    memcpy(phrase.trait_counts, sums, sizeof(sums))


cdef inline uint32_t add_phrases(
    Candidate* phrases, uint32_t count, Index index, const Document* document, uint32_t length
) noexcept nogil:
    """Each occurrence begins a new phrase after the last, which stays if it is the first.

    Whether it is cannot be predicted, and doing without that branch gains 1%.
    """
    cdef Occurrences found = document.occurrences[length]
    cdef const Word* words = document.words
    cdef uint64_t hash, power = document.hash_powers[length]
    cdef Occurrence* occurrence
    cdef uint32_t* number
    cdef bint is_new
    for occurrence in found.all[:found.count]:
        hash = hash_from(words + occurrence.first, length, power)
        number = seek(index, phrases, hash, words + occurrence.first)
        is_new = number[0] == 0
        begin_phrase(phrases + count + 1, hash, Span(occurrence.first, length), occurrence.traits)
        count += is_new
        number[0] |= count & when(is_new)
        add_occurrence(phrases + number[0], occurrence)
    return count


cdef inline Candidate* phrase_at(
    Candidate* phrases, const Index* indexes, const Document* document, Span span
) noexcept nogil:
    """NULL if the limits on length have left it out."""
    cdef Candidate* phrase
    if span.length > document.longest:
        return NULL
    phrase = phrases + seek(
        indexes[span.length], phrases, hash_of(document, span), document.words + span.first
    )[0]
    return phrase if phrase.count else NULL


cdef inline Candidate* undefined(
    Candidate* phrases, const Index* indexes, const Document* document, Span span
) noexcept nogil:
    cdef Candidate* phrase = phrase_at(phrases, indexes, document, span)
    return phrase if phrase != NULL and phrase.definition == NULL else NULL


cdef void offer_names(
    Candidate* phrases, const Index* indexes, const Document* document
) noexcept nogil:
    """A proper name counts as a whole noun phrase wherever it stands."""
    cdef Candidate* phrase
    cdef Name name
    for name in document.names[:document.name_count]:
        phrase = phrase_at(phrases, indexes, document, name.span)
        if phrase != NULL:
            phrase.traits |= WIDE
            if name.is_proper:
                phrase.traits |= PROPER | WHOLE
                phrase.trait_counts[lowest_bit(WHOLE)] = phrase.count


cdef void pair_abbreviations(
    Candidate* phrases, const Index* indexes, const Document* document
) noexcept nogil:
    """Both forms become candidates. The first definition of each holds."""
    cdef Definition* definition
    cdef Candidate* phrase
    for definition in document.definitions[:document.definition_count]:
        phrase = definition.short_candidate = undefined(
            phrases, indexes, document, definition.short_form
        )
        if phrase == NULL:
            continue
        phrase.definition, phrase.traits = definition, phrase.traits | WIDE
        phrase = definition.long_candidate = undefined(
            phrases, indexes, document, definition.long_form
        )
        if phrase != NULL:
            phrase.definition, phrase.traits = definition, phrase.traits | WIDE


cdef inline bint is_blocked(const Settings* settings, uint64_t hash) noexcept nogil:
    if settings.blocked.slot_count == 0:
        return False
    return if_hit(locate(holder(&settings.blocked, hash), hash), hash).flags & BLOCKED_PHRASE


cdef void forget_candidates(const Document* document) noexcept nogil:
    """So that they may be counted again."""
    cdef const Word* word
    cdef Definition* definition
    for word in document.words[:document.word_count]:
        word.lemma.uses.phrase = 0
    for definition in document.definitions[:document.definition_count]:
        definition.short_candidate = definition.long_candidate = NULL


cdef int count_candidates(Document* document, const Settings* settings) except -1 nogil:
    cdef Index[MAX_PHRASE_WORDS + 1] indexes
    cdef uint32_t length, size, count, total = 0
    cdef uint32_t offering = WHOLE | WIDE | LISTED if settings.trained else WHOLE
    cdef Candidate* phrases
    cdef Candidate* phrase
    cdef Ranked* ranked
    for length in range(1, document.longest + 1):
        total += document.occurrences[length].count
    phrases = <Candidate*>take(&document.arena, (total + 2) * sizeof(Candidate))
    begin_phrase(phrases, 0, Span(0, 0), 0)
    indexes[1] = Index(NULL, 0)
    count = add_phrases(phrases, 0, Index(NULL, 0), document, 1)
    for length in range(2, document.longest + 1):
        size = index_size(document.occurrences[length].count)
        indexes[length] = Index(
            <uint32_t*>take_zeroed(&document.arena, size * sizeof(uint32_t)), size
        )
        count = add_phrases(phrases, count, indexes[length], document, length)
    pair_abbreviations(phrases, indexes, document)
    offer_names(phrases, indexes, document)
    document.ranked = ranked = <Ranked*>take(&document.arena, (count + 1) * sizeof(Ranked))
    for phrase in phrases[1:count + 1]:
        ranked.candidate = phrase  # and kept without a branch, which gains 1%
        ranked += ((phrase.traits & offering) != 0) & (not is_blocked(settings, phrase.hash))
    document.candidate_count = ranked - document.ranked
    return 0
