"""What the trained ranker knows of a candidate."""

from .bits cimport lowest_bit, prefetch, rough_log2
from .document cimport (
    CONTENT, HEAD, IN_WIDE_PHRASE, LEAD_WORDS, Lemma, Occurrence, Span, Token, Word, last_word,
    total_count,
)
from .language cimport ADP, CAPITALISED, COMMA, CONJ, DET, INITIALS, STOP
from .memory cimport take
from .scorer cimport sum_of_weights
from .settings cimport KEYWORD, PHRASE, PREFERRED
from .statistics cimport (
    LEVELS_PER_DOUBLING, WordSums, levels_of, pack_sums, smoothed_hits, smoothed_trials,
    unpack_sums,
)
from .table cimport Slot, if_hit, locate, overlaid, probe

cdef float PER_LEVEL = 1.0 / LEVELS_PER_DOUBLING
cdef float NO_RIVAL = -6    # the gap to a rival that is not among the finalists
cdef const float* LOG_HITS = smoothed_hits()
cdef const float* LOG_TRIALS = smoothed_trials()


cdef inline float rate(uint8_t hits, uint8_t trials) noexcept nogil:
    return LOG_HITS[hits] - LOG_TRIALS[trials]


cdef uint64_t* total_word_sums(Document* document) except NULL nogil:
    """For each word, the packed WordSums of all that precede it."""
    cdef uint64_t* totals = <uint64_t*>take(
        &document.arena, (document.word_count + 1) * sizeof(uint64_t)
    )
    cdef const Lemma* lemma
    cdef uint64_t total = 0
    cdef uint32_t i
    for i in range(document.word_count):
        totals[i] = total
        lemma = document.words[i].lemma
        total += lemma.summary + pack_sums(WordSums(
            0, 0, <uint32_t>(rough_log2(lemma.count) * LEVELS_PER_DOUBLING), lemma.in_title
        ))
    totals[document.word_count] = total
    return totals


cdef inline void describe_in_document(
    float* values, const Candidate* candidate, const Document* document, const uint64_t* totals,
    float per_position,
) noexcept nogil:
    cdef Span span = candidate.span
    cdef WordSums sums = unpack_sums(totals[span.first + span.length] - totals[span.first])
    cdef uint32_t first = span.first, last = document.occurrences[candidate.latest].span.first
    cdef float per_word = <float>1 / span.length
    if candidate.is_long_form:
        first = min(first, candidate.partner.span.first)
        last = max(last, document.occurrences[candidate.partner.latest].span.first)
    values[<int>COUNT] = rough_log2(total_count(candidate))
    values[<int>IN_TITLE] = first < document.title_words
    values[<int>TITLE_SHARE] = sums.in_title * per_word
    values[<int>FIRST_POSITION] = rough_log2(first + 1)
    values[<int>SPREAD] = (last - first) * per_position
    values[<int>WHOLE_SHARE] = <float>candidate.whole_count / candidate.count
    values[<int>WORD_RATE] = sums.rate * per_word * PER_LEVEL
    values[<int>WORD_COUNT] = sums.count * per_word * PER_LEVEL
    values[<int>SEVERAL_WORDS] = span.length > 1
    values[<int>IN_GLOSSARY] = document.words[span.first].matches >> (span.length - 1) & 1
    values[<int>LONG_FORM] = candidate.is_long_form
    values[<int>SHORT_FORM] = (candidate.definition != NULL) - candidate.is_long_form


cdef inline void describe_in_corpus(float* values, Levels levels) noexcept nogil:
    values[<int>CHOSEN_RATE] = rate(levels.chosen, levels.documents)
    values[<int>KEYWORD_PAPERS] = levels.keyword * PER_LEVEL
    values[<int>PAPERS] = levels.documents * PER_LEVEL
    values[<int>BODY_PAPERS] = levels.bodies * PER_LEVEL


cdef int describe_candidates(
    Screening* screening, Document* document, const Settings* settings
) except -1 nogil:
    cdef uint32_t i, count = document.candidate_count
    cdef const Slot** slots = <const Slot**>take(&document.arena, count * sizeof(Slot*))
    cdef float per_position = <float>1 / (document.word_count + 1)
    cdef const uint64_t* totals
    cdef uint64_t hash
    screening.rows = <Screened*>take(&document.arena, count * sizeof(Screened))
    screening.levels = <Levels*>take(&document.arena, count * sizeof(Levels))
    for i in range(count):
        slots[i] = locate(&settings.statistics.base, document.ranked[i].candidate.hash)
        prefetch(slots[i])
    totals = total_word_sums(document)
    for i in range(count):
        describe_in_document(
            screening.rows[i].values, document.ranked[i].candidate, document, totals, per_position
        )
    for i in range(count):
        hash = document.ranked[i].candidate.hash
        slot = overlaid(&settings.statistics, hash, slots[i])
        screening.levels[i] = levels_of(if_hit(slot, hash))
        describe_in_corpus(screening.rows[i].values, screening.levels[i])
    return 0


cdef inline void describe_uses(Finalist* finalist, const Document* document) noexcept nogil:
    """The share of its occurrences that have each kind of neighbour."""
    cdef float* values = finalist.values
    cdef const Occurrence* occurrence
    cdef const Word* first
    cdef const Word* after
    cdef const Token* token
    cdef uint32_t i = finalist.candidate.latest, before_tag, after_tag, in_title
    cdef uint32_t lead = 0, whole_in_title = 0, opens = 0, closes = 0, capitalised = 0, listed = 0
    cdef uint32_t before_preposition = 0, after_preposition = 0, after_determiner = 0
    cdef float share = <float>1 / finalist.candidate.count
    while i:
        occurrence = document.occurrences + i
        first = document.words + occurrence.span.first
        after = first + occurrence.span.length
        token = document.tokens + first.token
        before_tag = token[-1].reading.tag if first.token else <uint32_t>STOP
        after_tag = document.tokens[after.token].reading.tag
        in_title = occurrence.span.first < document.title_words
        lead += occurrence.span.first < LEAD_WORDS
        whole_in_title |= in_title & first.whole >> (occurrence.span.length - 1)
        opens += first[-1].role & IN_WIDE_PHRASE == 0
        closes += after.role & HEAD == 0
        capitalised += (token.reading.flags & CAPITALISED != 0) & (before_tag != STOP) & ~in_title
        listed += (before_tag == COMMA) | (before_tag == CONJ) | (after_tag == CONJ)
        before_preposition += after_tag == ADP
        after_preposition += before_tag == ADP
        after_determiner += before_tag == DET
        i = occurrence.previous
    values[<int>LEAD_COUNT] = rough_log2(lead + 1)
    values[<int>WHOLE_IN_TITLE] = whole_in_title
    values[<int>OPENS_PHRASE] = opens * share
    values[<int>CLOSES_PHRASE] = closes * share
    values[<int>CAPITALISED_USE] = capitalised * share
    values[<int>IN_LIST] = listed * share
    values[<int>BEFORE_PREPOSITION] = before_preposition * share
    values[<int>AFTER_PREPOSITION] = after_preposition * share
    values[<int>AFTER_DETERMINER] = after_determiner * share


cdef inline void describe_words(
    Finalist* finalist, const Document* document, const Settings* settings
) noexcept nogil:
    cdef float* values = finalist.values
    cdef Span span = finalist.candidate.span
    cdef const Word* first = document.words + span.first
    cdef const Word* last = document.words + last_word(span)
    cdef const Word* word
    cdef uint32_t papers = 0, content = CONTENT
    finalist.signature = 0
    for word in first[:span.length]:
        papers += word.lemma.levels.word_documents
        content &= word.role
        finalist.signature |= <uint64_t>1 << (word.lemma.hash & 63)
    values[<int>WORD_PAPERS] = papers * PER_LEVEL / span.length
    values[<int>FIRST_WORD_RATE] = rate(
        first.lemma.levels.word_chosen, first.lemma.levels.word_documents
    )
    values[<int>LAST_WORD_RATE] = rate(
        last.lemma.levels.word_chosen, last.lemma.levels.word_documents
    )
    values[<int>LAST_WORD_PAPERS] = last.lemma.levels.word_documents * PER_LEVEL
    values[<int>SUM_OF_WEIGHTS] = rough_log2(
        1 + <float>sum_of_weights(document, span, settings.unknown_weight)
    )
    values[<int>WORDS] = rough_log2(span.length)
    values[<int>CHARACTERS] = rough_log2(last.end - first.start)
    values[<int>ACRONYM_SHAPE] = document.tokens[first.token].reading.flags & INITIALS != 0
    values[<int>HAS_FUNCTION_WORD] = content == 0
    finalist.categories[<int>FIRST_KIND] = document.tokens[first.token].reading.kind
    finalist.categories[<int>LAST_KIND] = document.tokens[last.token].reading.kind


cdef inline void describe_alone(
    Finalist* finalist, const Document* document, const Settings* settings
) noexcept nogil:
    cdef float* values = finalist.values
    cdef const Candidate* candidate = finalist.candidate
    cdef Levels levels = finalist.levels
    cdef Slot entry = probe(&settings.glossary, candidate.hash)
    cdef float per_position = <float>1 / document.word_count
    values[<int>CHOSEN_PAPERS] = levels.chosen * PER_LEVEL
    values[<int>WHOLE_RATE] = rate(levels.whole, levels.documents)
    values[<int>TITLE_RATE] = rate(levels.title, levels.documents)
    values[<int>VOCABULARY_TERM] = entry.flags & (PHRASE | KEYWORD) == PHRASE
    values[<int>PREFERRED_TERM] = entry.flags & PREFERRED != 0
    values[<int>OWN_COUNT] = rough_log2(candidate.count)
    values[<int>FIRST_SHARE] = candidate.span.first * per_position
    values[<int>LAST_SHARE] = document.occurrences[candidate.latest].span.first * per_position
    values[<int>DOCUMENT_LENGTH] = rough_log2(document.word_count)
    values[<int>HAS_TITLE] = document.titled
    values[<int>TITLE_LENGTH] = rough_log2(document.title_words + 1)
    values[<int>LONGER_GAP] = values[<int>SHORTER_GAP] = values[<int>PARTNER_GAP] = NO_RIVAL
    values[<int>SHARE_IN_LONGER] = values[<int>SHARE_OF_SHORTER] = 0
    values[<int>OVERLAPPING_RIVALS] = 0
    finalist.categories[<int>BRANCH] = entry.category % CATEGORY_VALUES
    finalist.duplicates = 0


cdef inline uint32_t shared_words(const Document* document, Span a, Span b) noexcept nogil:
    """How many of a's words b has."""
    cdef uint32_t i, j, shared = 0
    cdef bint found
    for i in range(a.first, a.first + a.length):
        found = False
        for j in range(b.first, b.first + b.length):
            found |= document.words[i].lemma == document.words[j].lemma
        shared += found
    return shared


cdef inline void raise_to(float* value, float at_least) noexcept nogil:
    value[0] = max(value[0], at_least)


cdef inline void relate(
    Finalist* finalists, uint32_t i, uint32_t j, const Document* document
) noexcept nogil:
    """Two finalists that may share words; the first has no more words than the second."""
    cdef Finalist* shorter = finalists + i
    cdef Finalist* longer = finalists + j
    cdef uint32_t shared = shared_words(document, shorter.candidate.span, longer.candidate.span)
    cdef float gap = longer.screen_score - shorter.screen_score, share
    if shared == 0:
        return
    (shorter if gap > 0 else longer).values[<int>OVERLAPPING_RIVALS] += 1
    if shared < shorter.candidate.span.length:
        return
    share = min(<float>longer.candidate.count / shorter.candidate.count, <float>1)
    raise_to(shorter.values + <int>LONGER_GAP, gap)
    raise_to(longer.values + <int>SHORTER_GAP, -gap)
    raise_to(shorter.values + <int>SHARE_IN_LONGER, share)
    raise_to(longer.values + <int>SHARE_OF_SHORTER, share)
    shorter.duplicates |= <uint64_t>1 << j
    longer.duplicates |= <uint64_t>1 << i


cdef inline void relate_partner(Finalist* finalists, uint32_t count, uint32_t i) noexcept nogil:
    cdef uint32_t j
    for j in range(count):
        if finalists[j].candidate == finalists[i].candidate.partner:
            finalists[i].values[<int>PARTNER_GAP] = (
                finalists[j].screen_score - finalists[i].screen_score
            )
            finalists[i].duplicates |= <uint64_t>1 << j


cdef void describe_finalists(
    Finalist* finalists, uint32_t count, const Document* document, const Settings* settings
) noexcept nogil:
    cdef uint32_t i, j
    cdef uint64_t overlapping
    cdef float best = finalists[0].screen_score
    for i in range(count):
        prefetch(locate(&settings.glossary.base, finalists[i].candidate.hash))
        best = max(best, finalists[i].screen_score)
    for i in range(count):
        describe_uses(finalists + i, document)
        describe_words(finalists + i, document, settings)
    for i in range(count):
        describe_alone(finalists + i, document, settings)
        finalists[i].values[<int>SCREEN_GAP] = best - finalists[i].screen_score
    for i in range(count):
        if finalists[i].candidate.partner != NULL:
            relate_partner(finalists, count, i)
        overlapping = 0
        for j in range(i):
            overlapping |= <uint64_t>(finalists[i].signature & finalists[j].signature != 0) << j
        while overlapping:
            j = lowest_bit(overlapping)
            overlapping &= overlapping - 1
            if finalists[i].candidate.span.length < finalists[j].candidate.span.length:
                relate(finalists, i, j, document)
            else:
                relate(finalists, j, i, document)
