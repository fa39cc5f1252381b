"""What the trained ranker knows of a candidate, in fixed point: UNIT stands for 1."""

from libc.stdint cimport int16_t, uint16_t

from kipfast._core.bits cimport bit_count, lowest_bit, prefetch, require, rough_log2
from kipfast._core.document cimport (
    CAPITAL, CLOSING, IN_LEAD, JOINS, LISTED, MAX_PHRASE_WORDS, OPENING, PROPER,
    WHOLE, Lemma, Ranked, Span, Token, Word, count_with, last_word, short_form_of,
)
from kipfast._core.language cimport CAPITALISED, STOP
from kipfast._core.scorer cimport sum_of_weights
from kipfast._core.settings cimport KEYWORD, PHRASE, PREFERRED
from kipfast._core.statistics cimport (
    LEVELS_PER_DOUBLING, UNIT, levels_of, smoothed_hits, smoothed_trials,
)
from kipfast._core.table cimport if_hit, locate_layered, probe

cdef enum:
    PER_LEVEL = UNIT // LEVELS_PER_DOUBLING
    NO_RIVAL = -6 * UNIT    # the gap to a rival that is not among the finalists
    REPORTING_SCALE = 200   # words, in which its rate is counted; a text much shorter shows little
    TABULATED = 512         # looking logarithms up gains 1%

require(FEATURE_COUNT == len(Feature) and CATEGORY_COUNT == len(Category), "each is counted")

cdef const int16_t* LOG_HITS = smoothed_hits()
cdef const int16_t* LOG_TRIALS = smoothed_trials()
cdef int16_t[TABULATED] LOGARITHMS
for tabulated in range(1, TABULATED):
    LOGARITHMS[tabulated] = rough_log2(tabulated, UNIT)


cdef inline int32_t log_of(uint32_t count) noexcept nogil:
    """Level beyond a few hundred, where more makes no difference."""
    return LOGARITHMS[min(count, <uint32_t>TABULATED - 1)]


cdef inline int32_t share(uint32_t part, uint32_t whole) noexcept nogil:
    return <int32_t>(<float>(<int32_t>part) / <int32_t>whole * UNIT)


cdef inline int32_t rate(uint8_t hits, uint8_t trials) noexcept nogil:
    return LOG_HITS[hits] - LOG_TRIALS[trials]


cdef inline void describe_briefly(
    int32_t* values, const Candidate* candidate, Levels levels, const Document* document
) noexcept nogil:
    cdef uint32_t count = candidate.count
    cdef uint32_t first = candidate.span.first, last = candidate.latest.first
    cdef const Lemma* opening = document.words[first].lemma
    cdef const Lemma* closing = document.words[last_word(candidate.span)].lemma
    cdef const Candidate* short_form = short_form_of(candidate)
    if short_form != NULL:
        count += short_form.count
        first, last = min(first, short_form.span.first), max(last, short_form.latest.first)
    values[<int>COUNT] = log_of(count)
    values[<int>TITLE_SHARE] = (opening.uses.in_title + closing.uses.in_title) * (UNIT // 2)
    values[<int>FIRST_POSITION] = log_of(first + 1)
    values[<int>SPREAD] = share(last - first, document.word_count)
    values[<int>WHOLE_SHARE] = share(count_with(candidate, WHOLE), candidate.count)
    values[<int>CHOSEN_FOR_EXPOSURE] = rate(levels.chosen, levels.exposure)
    values[<int>KEYWORD_PAPERS] = levels.keyword * PER_LEVEL
    values[<int>PAPERS] = levels.documents * PER_LEVEL
    values[<int>BODY_PAPERS] = levels.bodies * PER_LEVEL
    values[<int>WORD_RATE] = (opening.rate + closing.rate) >> 1
    values[<int>IN_GLOSSARY] = ((candidate.traits & LISTED) != 0) * UNIT


cdef void describe_for_screen(
    int32_t* values, const Candidate* candidate, Levels levels, const Document* document
) noexcept nogil:
    describe_briefly(values, candidate, levels, document)


cdef inline int32_t screen_score(
    const Candidate* candidate, Levels levels, const Document* document, const int32_t* weights
) noexcept nogil:
    cdef int32_t[SCREEN_FEATURES] values
    cdef int32_t total = 0
    cdef int i
    describe_briefly(values, candidate, levels, document)
    for i in range(SCREEN_FEATURES):
        total += values[i] * weights[i]
    return total >> SCREEN_BITS


cdef void screen(
    Screening screening, size_t first, size_t end, const Document* document,
    const Settings* settings, const int32_t* weights,
) noexcept nogil:
    """Single words come first and bring their statistics; the others' are fetched first (2%)."""
    cdef const Ranked* ranked = document.ranked
    cdef Levels* levels = screening.levels
    cdef size_t i, words = first
    while words < end and ranked[words].candidate.span.length == 1:
        levels[words] = document.words[ranked[words].candidate.span.first].lemma.levels
        words += 1
    for i in range(words, end):
        screening.slots[i] = locate_layered(&settings.statistics, ranked[i].candidate.hash)
        prefetch(screening.slots[i])
    for i in range(first, end):
        if i >= words:
            levels[i] = levels_of(if_hit(screening.slots[i], ranked[i].candidate.hash))
        screening.scores[i] = screen_score(ranked[i].candidate, levels[i], document, weights)


cdef inline uint8_t cue_of(const Token* token) noexcept nogil:
    return max(token.reading.cue, token.reading.tag)  # cues are numbered after the tags


cdef inline uint8_t cue_before(const Document* document, uint32_t word) noexcept nogil:
    cdef uint32_t token = document.words[word].token
    return cue_of(document.tokens + token - 1) if token else <uint8_t>STOP


cdef inline uint8_t cue_at(const Document* document, uint32_t word) noexcept nogil:
    return cue_of(document.tokens + document.words[word].token)


cdef inline void describe_in_text(Finalist* finalist, const Document* document) noexcept nogil:
    cdef int32_t* values = finalist.values
    cdef uint8_t* categories = finalist.categories
    cdef const Candidate* candidate = finalist.candidate
    cdef Span span = candidate.span
    cdef const Word* first = document.words + span.first
    cdef const Word* last = document.words + last_word(span)
    cdef const Token* latest = document.tokens + document.words[candidate.latest.first].token
    cdef bint is_long_form = short_form_of(candidate) != NULL
    values[<int>IN_TITLE] = (span.first < document.title_words) * UNIT
    values[<int>SEVERAL_WORDS] = (span.length > 1) * UNIT
    values[<int>FIRST_WORD_COUNT] = log_of(first.lemma.uses.count)
    values[<int>LAST_WORD_COUNT] = log_of(last.lemma.uses.count)
    values[<int>WORDS] = log_of(span.length)
    values[<int>CHARACTERS] = log_of(last.end - first.start)
    values[<int>LONG_FORM] = is_long_form * UNIT
    values[<int>SHORT_FORM] = ((candidate.definition != NULL) - is_long_form) * UNIT
    values[<int>OWN_COUNT] = log_of(candidate.count)
    values[<int>LEAD_COUNT] = log_of(count_with(candidate, IN_LEAD) + 1)
    values[<int>FIRST_SHARE] = share(span.first, document.word_count)
    values[<int>WHOLE_AT_FIRST] = ((candidate.first_traits & WHOLE) != 0) * UNIT
    values[<int>OPENS_PHRASE] = share(count_with(candidate, OPENING), candidate.count)
    values[<int>CLOSES_PHRASE] = share(count_with(candidate, CLOSING), candidate.count)
    values[<int>CAPITALISED_AT_LAST] = UNIT * (
        ((latest.reading.flags & CAPITALISED) != 0)
        & (candidate.latest.first >= document.title_words)
    )
    values[<int>PROPER_NAME] = ((candidate.traits & PROPER) != 0) * UNIT
    values[<int>JOINED] = UNIT * (
        (span.length > 2) & ((document.roles[span.first + 1] & JOINS) != 0)
    )
    values[<int>DOCUMENT_LENGTH] = rough_log2(document.word_count, UNIT)
    values[<int>HAS_TITLE] = document.titled * UNIT
    values[<int>TITLE_LENGTH] = log_of(document.title_words + 1)
    categories[<int>FIRST_KIND] = document.tokens[first.token].reading.kind
    categories[<int>LAST_KIND] = document.tokens[last.token].reading.kind
    categories[<int>BEFORE_FIRST] = cue_before(document, span.first)
    categories[<int>AFTER_FIRST] = cue_at(document, span.first + span.length)
    categories[<int>BEFORE_LAST] = cue_before(document, candidate.latest.first)
    categories[<int>AFTER_LAST] = cue_at(document, candidate.latest.first + span.length)


cdef int32_t capital_share(const Document* document) noexcept nogil:
    """Past the title. Reports of events are full of names, and papers are not."""
    cdef uint32_t count = 0
    cdef uint16_t role
    for role in document.roles[document.title_words:document.word_count]:
        count += (role & CAPITAL) != 0
    return share(count, document.word_count)


cdef inline void describe_in_tables(
    Finalist* finalist, const Document* document, const Settings* settings
) noexcept nogil:
    cdef int32_t* values = finalist.values
    cdef Span span = finalist.candidate.span
    cdef const Lemma* first = document.words[span.first].lemma
    cdef const Lemma* last = document.words[last_word(span)].lemma
    cdef Levels levels = finalist.levels
    cdef Slot entry = probe(&settings.glossary, finalist.candidate.hash)
    values[<int>CHOSEN_RATE] = rate(levels.chosen, levels.documents)
    values[<int>CHOSEN_PAPERS] = levels.chosen * PER_LEVEL
    values[<int>TITLE_RATE] = rate(levels.title, levels.documents)
    values[<int>LAST_WORD_RATE] = last.rate
    values[<int>FIRST_WORD_PAPERS] = first.levels.word_documents * PER_LEVEL
    values[<int>LAST_WORD_PAPERS] = last.levels.word_documents * PER_LEVEL
    values[<int>SUM_OF_WEIGHTS] = rough_log2(
        <float>(1 + sum_of_weights(document, span, settings.unknown_weight)), UNIT
    )
    values[<int>VOCABULARY_TERM] = (entry.flags & (PHRASE | KEYWORD) == PHRASE) * UNIT
    values[<int>PREFERRED_TERM] = ((entry.flags & PREFERRED) != 0) * UNIT
    finalist.categories[<int>BRANCH] = entry.category
    finalist.entry = entry


cdef inline void raise_to(int32_t* value, int32_t at_least) noexcept nogil:
    value[0] = max(value[0], at_least)


cdef inline void relate(Finalist* finalists, uint32_t i, uint32_t j) noexcept nogil:
    """The second finalist has every word of the first."""
    cdef Finalist* shorter = finalists + i
    cdef Finalist* longer = finalists + j
    cdef int32_t gap = longer.screen_score - shorter.screen_score
    cdef int32_t inside = min(share(longer.candidate.count, shorter.candidate.count), <int32_t>UNIT)
    raise_to(shorter.values + <int>LONGER_GAP, gap)
    raise_to(longer.values + <int>SHORTER_GAP, -gap)
    raise_to(shorter.values + <int>SHARE_IN_LONGER, inside)
    raise_to(longer.values + <int>SHARE_OF_SHORTER, inside)
    shorter.duplicates |= <uint64_t>1 << j
    longer.duplicates |= <uint64_t>1 << i


cdef inline void relate_partner(Finalist* finalists, uint32_t count, uint32_t i) noexcept nogil:
    cdef uint32_t j
    for j in range(count):
        if j != i and finalists[j].candidate.definition == finalists[i].candidate.definition:
            finalists[i].values[<int>PARTNER_GAP] = (
                finalists[j].screen_score - finalists[i].screen_score
            )
            finalists[i].partner = <uint64_t>1 << j


cdef struct Member:
    Lemma* lemma
    uint32_t finalist


cdef void describe_rivals(
    Finalist* finalists, uint32_t count, const Document* document
) noexcept nogil:
    """The finalists come best first. Each word lists those that have it, so no pair is compared."""
    cdef Member[MOST_FINALISTS * MAX_PHRASE_WORDS] members
    cdef uint64_t[MOST_FINALISTS] having_all, having_any
    cdef const Word* word
    cdef Member* member
    cdef uint64_t others
    cdef uint32_t i, size = 0
    for i in range(count):
        having_all[i], having_any[i] = ~(<uint64_t>1 << i), 0
        word = document.words + finalists[i].candidate.span.first
        for word in word[:finalists[i].candidate.span.length]:
            word.lemma.finalists = 0
            members[size] = Member(word.lemma, i)
            size += 1
    for member in members[:size]:
        having_any[member.finalist] |= member.lemma.finalists
        member.lemma.finalists |= <uint64_t>1 << member.finalist
    for member in members[:size]:
        having_all[member.finalist] &= member.lemma.finalists
    for i in range(count):
        finalists[i].values[<int>OVERLAPPING_RIVALS] = UNIT * bit_count(
            having_any[i] & ~(<uint64_t>1 << i)
        )
        others = finalists[i].longer = having_all[i]
        while others:
            relate(finalists, i, lowest_bit(others))
            others &= others - 1
        if finalists[i].candidate.definition != NULL:
            relate_partner(finalists, count, i)


cdef void describe_finalists(
    Finalist* finalists, uint32_t count, const Document* document, const Settings* settings
) noexcept nogil:
    cdef Finalist* finalist
    cdef int32_t* values
    cdef int32_t capitals = capital_share(document)
    cdef int32_t reporting = log_of(
        1 + document.reporting_words * REPORTING_SCALE // (document.word_count + REPORTING_SCALE)
    )
    for finalist in finalists[:count]:  # gains 1%
        prefetch(locate_layered(&settings.glossary, finalist.candidate.hash))
    for finalist in finalists[:count]:
        values = finalist.values
        describe_briefly(values, finalist.candidate, finalist.levels, document)
        describe_in_text(finalist, document)
        values[<int>SCREEN_GAP] = finalists.screen_score - finalist.screen_score
        values[<int>LONGER_GAP] = values[<int>SHORTER_GAP] = values[<int>PARTNER_GAP] = NO_RIVAL
        values[<int>SHARE_IN_LONGER] = values[<int>SHARE_OF_SHORTER] = 0
        values[<int>REPORTING_RATE], values[<int>CAPITAL_SHARE] = reporting, capitals
        finalist.duplicates = finalist.partner = 0
    describe_rivals(finalists, count, document)
    for finalist in finalists[:count]:
        describe_in_tables(finalist, document, settings)
