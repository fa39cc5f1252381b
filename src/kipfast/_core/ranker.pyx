"""Trained scoring: a linear screen picks the finalists, and a small network orders them."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from kipfast._core.bits cimport when
from kipfast._core.document cimport LISTED, WHOLE, Candidate, Levels, Ranked
from kipfast._core.features cimport (
    CATEGORY_COUNT, FEATURE_COUNT, MOST_FINALISTS, SCREEN_BITS, describe_finalists, screen,
)
from kipfast._core.memory cimport take
from kipfast._core.network cimport Case, chance_of, run_network
from kipfast._core.selection cimport order_roughly
from kipfast._core.shortlist cimport make_shortlist
from kipfast._core.statistics cimport UNIT
from kipfast._core.table cimport Slot

cdef enum:
    SPARE_CONTENDERS = 8
    LARGEST_SCREEN_WEIGHT = 64

SCREENED = SCREEN_FEATURES


cdef class Ranker:
    """A screen's weights in the order of Feature, and a network over every Feature and Category."""

    def __cinit__(
        self, screen_weights, Network network not None, float duplicate_bar, uint32_t finalists,
        double opening,
    ):
        if not 0 < finalists <= MOST_FINALISTS:
            raise ValueError(f"a ranker has 1 to {<int>MOST_FINALISTS} finalists")
        if not 0 < duplicate_bar <= 1:
            raise ValueError("a ranker's bar for near-duplicates is a chance above 0")
        if not 0 <= opening <= 1:
            raise ValueError("a ranker's opening is a share of the text")
        if max(map(abs, screen_weights)) > LARGEST_SCREEN_WEIGHT:
            raise ValueError("a ranker's screen has a weight out of range")
        if network.net.features != FEATURE_COUNT or network.net.categories != CATEGORY_COUNT:
            raise ValueError("a ranker's network has the wrong inputs")
        self.weights.screen = [round(weight * (1 << SCREEN_BITS)) for weight in screen_weights]
        self.network, self.weights.net = network, network.net
        self.weights.duplicate_bar = duplicate_bar
        self.weights.finalists, self.weights.opening = finalists, opening


cdef inline bint contends(
    const Candidate* candidate, const Document* document, uint32_t opening
) noexcept nogil:
    """One passing mention of an unknown phrase hardly ever makes a keyword."""
    cdef uint32_t early = max(document.title_words, opening & when(candidate.traits & WHOLE))
    return (
        (candidate.count > 1) | ((candidate.traits & LISTED) != 0)
        | (candidate.span.first < early) | (candidate.definition != NULL)
    )


cdef int choose_contenders(Document* document, const Weights* weights) except -1 nogil:
    """Put them first, and return whether there are enough. If not, every candidate contends.

    Each candidate is written to both lists and stays in one (1% faster).
    """
    cdef uint32_t i, contender_count = 0, count = document.candidate_count
    cdef Ranked* contenders = <Ranked*>take(&document.arena, count * sizeof(Ranked))
    cdef Ranked* others = <Ranked*>take(&document.arena, count * sizeof(Ranked))
    cdef uint32_t opening = opening_of(document, weights)
    cdef Candidate* candidate
    for i in range(count):
        candidate = document.ranked[i].candidate
        contenders[contender_count].candidate = others[i - contender_count].candidate = candidate
        contender_count += contends(candidate, document, opening)
    if contender_count < weights.finalists + SPARE_CONTENDERS:
        document.contender_count = count
        return False
    memcpy(contenders + contender_count, others, (count - contender_count) * sizeof(Ranked))
    document.ranked, document.contender_count = contenders, contender_count
    return True


cdef void score_others(
    const Ranked* before, const int32_t* scores, const uint32_t* order, uint32_t finalists,
    uint32_t count, Ranked* ranked,
) noexcept nogil:
    """They follow the last finalist, in the screen's order."""
    cdef double floor = ranked[0].score
    cdef int32_t best = scores[order[finalists]]
    cdef uint32_t i
    for i in range(finalists):
        floor = min(floor, ranked[i].score)
    for i in range(finalists, count):
        best = max(best, scores[order[i]])
    for i in range(finalists, count):
        ranked[i] = Ranked(
            floor * chance_of(<float>(scores[order[i]] - best) / UNIT), before[order[i]].candidate,
        )


cdef void weigh_finalists(
    Finalist* finalists, uint32_t count, const Weights* weights
) noexcept nogil:
    cdef Case[MOST_FINALISTS] cases
    cdef uint32_t i
    for i in range(count):
        cases[i] = Case(&finalists[i].values[0], &finalists[i].categories[0], 0)
    run_network(&weights.net, cases, count)
    for i in range(count):
        finalists[i].log_odds = cases[i].log_odds
        finalists[i].standing = chance_of(cases[i].log_odds)


cdef int rank(
    Ranking* ranking, Document* document, const Settings* settings, const Weights* weights,
    Linkage linkage, uint32_t wanted,
) except -1 nogil:
    """Score enough candidates to select `wanted` from, and return their number."""
    cdef uint32_t i, count = document.candidate_count, finalists = min(count, weights.finalists)
    cdef uint32_t* order = <uint32_t*>take(&document.arena, count * sizeof(uint32_t))
    cdef uint32_t contenders = document.contender_count
    cdef const Ranked* before = document.ranked
    cdef int32_t* scores = <int32_t*>take(&document.arena, count * sizeof(int32_t))
    cdef Finalist* finalist
    ranking.finalist_count, ranking.shortlist = finalists, 0
    if count == 0:
        return 0
    ranking.screening = Screening(
        <const Slot**>take(&document.arena, count * sizeof(Slot*)),
        <Levels*>take(&document.arena, count * sizeof(Levels)), scores,
    )
    screen(ranking.screening, 0, contenders, document, settings, weights.screen)
    if wanted > finalists:
        screen(ranking.screening, contenders, count, document, settings, weights.screen)
        for i in range(contenders, count):
            order[i] = i
    order_roughly(scores, contenders, <uint8_t*>take(&document.arena, contenders), order)
    ranking.order = order
    ranking.finalists = <Finalist*>take(&document.arena, finalists * sizeof(Finalist))
    for i in range(finalists):
        finalist = ranking.finalists + i
        finalist.candidate = before[order[i]].candidate
        finalist.levels = ranking.screening.levels[order[i]]
        finalist.screen_score = scores[order[i]]
    describe_finalists(ranking.finalists, finalists, document, settings)
    document.ranked = <Ranked*>take(&document.arena, count * sizeof(Ranked))
    weigh_finalists(ranking.finalists, finalists, weights)
    ranking.shortlist = make_shortlist(
        ranking.finalists, finalists, document, settings, linkage, weights.duplicate_bar
    )
    for i in range(finalists):
        finalist = ranking.finalists + i
        document.ranked[i] = Ranked(finalist.standing, <Candidate*>finalist.candidate)
    if wanted <= finalists:
        return finalists
    score_others(before, scores, order, finalists, count, document.ranked)
    return count
