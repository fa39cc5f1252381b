"""Trained scoring: a linear screen picks the finalists, and a small network orders them."""

from libc.math cimport exp, expf
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from .bits cimport lowest_bit
from .document cimport Ranked
from .features cimport MOST_FINALISTS, Screened, describe_candidates, describe_finalists
from .memory cimport take

cdef enum:
    LANES = 4               # sums are taken in this fixed order, which also vectorises
    BINS = 256
    BINS_PER_UNIT = 16

cdef float LARGEST_LOGIT = 30

HIDDEN = HIDDEN_UNITS
SCREENED = SCREEN_FEATURES
VALUES_PER_CATEGORY = CATEGORY_VALUES


cdef class Network:
    """A ranker's weights, with rows in the order of Feature and Category."""

    def __init__(
        self, screen, bias, features, categories, output, float output_bias,
        float duplicate_factor, uint32_t finalists,
    ):
        if not 0 < finalists <= MOST_FINALISTS:
            raise ValueError(f"a ranker has 1 to {<int>MOST_FINALISTS} finalists")
        self.weights.screen = screen
        self.weights.bias = bias
        self.weights.features = features
        for (category, value), row in categories.items():
            if not (0 <= category < CATEGORY_COUNT and 0 <= value < CATEGORY_VALUES):
                raise ValueError("a ranker names an unknown category")
            self.weights.categories[category][value] = row
        self.weights.output = output
        self.weights.output_bias = output_bias
        self.weights.duplicate_factor = duplicate_factor
        self.weights.finalists = finalists


cdef inline float dot(const float* a, const float* b, int size) noexcept nogil:
    cdef float[LANES] sums
    cdef int i, lane
    for lane in range(LANES):
        sums[lane] = a[lane] * b[lane]
    for i in range(1, size // LANES):
        for lane in range(LANES):
            sums[lane] += a[i * LANES + lane] * b[i * LANES + lane]
    return (sums[0] + sums[2]) + (sums[1] + sums[3])


cdef float run_network(
    const Weights* weights, const Finalist* finalist, float* hidden
) noexcept nogil:
    """The log-odds that an author would choose the phrase."""
    cdef float[HIDDEN_UNITS] sums
    cdef int i, unit
    for unit in range(HIDDEN_UNITS):
        sums[unit] = weights.bias[unit]
    for i in range(CATEGORY_COUNT):
        for unit in range(HIDDEN_UNITS):
            sums[unit] += weights.categories[i][finalist.categories[i]][unit]
    for i in range(FEATURE_COUNT):
        for unit in range(HIDDEN_UNITS):
            sums[unit] += weights.features[i][unit] * finalist.values[i]
    for unit in range(HIDDEN_UNITS):
        hidden[unit] = sums[unit] if sums[unit] > 0 else 0
    return weights.output_bias + dot(hidden, weights.output, HIDDEN_UNITS)


cdef inline float bounded(float value, float limit) noexcept nogil:
    """Also makes a number of NaN."""
    value = value if value > -limit else -limit
    return value if value < limit else limit


cdef void choose_finalists(
    const float* scores, uint32_t count, uint32_t wanted, uint8_t* bins, uint32_t* order
) noexcept nogil:
    """Order the candidates with the finalists first. Among near ties, the earlier ones get in."""
    cdef uint32_t[BINS] sizes
    cdef uint32_t i, passes, last_bin = 0, above = 0, room, chosen = 0, others = wanted
    cdef float best = scores[0]
    memset(sizes, 0, sizeof(sizes))
    for i in range(count):
        best = max(best, scores[i])
    for i in range(count):
        bins[i] = <uint8_t>bounded((best - scores[i]) * BINS_PER_UNIT, BINS - 1)
        sizes[bins[i]] += 1
    while above + sizes[last_bin] < wanted:
        above += sizes[last_bin]
        last_bin += 1
    room = wanted - above
    for i in range(count):
        passes = (bins[i] < last_bin) | (bins[i] == last_bin) & (room > 0)
        room -= passes & (bins[i] == last_bin)
        order[others + (chosen - others) * passes] = i
        chosen += passes
        others += 1 - passes


cdef void score_finalists(
    const Ranking* ranking, const Weights* weights, Ranked* ranked
) noexcept nogil:
    cdef float[MOST_FINALISTS] chances
    cdef float[HIDDEN_UNITS] hidden
    cdef uint64_t duplicates
    cdef uint32_t i, j
    cdef bint repeats
    for i in range(ranking.finalist_count):
        chances[i] = bounded(run_network(weights, ranking.finalists + i, hidden), LARGEST_LOGIT)
    for i in range(ranking.finalist_count):
        chances[i] = 1 / (1 + expf(-chances[i]))
    for i in range(ranking.finalist_count):
        duplicates, repeats = ranking.finalists[i].duplicates, False
        while duplicates:
            j = lowest_bit(duplicates)
            repeats |= chances[j] > chances[i]
            duplicates &= duplicates - 1
        ranking.finalists[i].repeats = repeats
        ranked[i] = Ranked(
            chances[i] * (weights.duplicate_factor if repeats else 1),
            ranking.finalists[i].candidate,
        )


cdef void score_others(
    const Ranked* before, const float* scores, const uint32_t* order, uint32_t finalists,
    uint32_t count, Ranked* ranked,
) noexcept nogil:
    """They follow the last finalist, in the screen's order."""
    cdef double floor = ranked[0].score
    cdef float best = scores[order[finalists]]
    cdef uint32_t i
    for i in range(finalists):
        floor = min(floor, ranked[i].score)
    for i in range(finalists, count):
        best = max(best, scores[order[i]])
    for i in range(finalists, count):
        ranked[i] = Ranked(
            floor / (1 + exp(bounded(best - scores[order[i]], LARGEST_LOGIT))),
            before[order[i]].candidate,
        )


cdef int rank(
    Ranking* ranking, Document* document, const Settings* settings, const Weights* weights,
    uint32_t wanted,
) except -1 nogil:
    """Score enough candidates to select `wanted` from, and return their number."""
    cdef uint32_t i, count = document.candidate_count, finalists = min(count, weights.finalists)
    cdef float* scores = <float*>take(&document.arena, count * sizeof(float))
    cdef uint32_t* order = <uint32_t*>take(&document.arena, count * sizeof(uint32_t))
    cdef const Ranked* before = document.ranked
    cdef Finalist* finalist
    ranking.finalist_count = finalists
    if count == 0:
        return 0
    describe_candidates(&ranking.screening, document, settings)
    for i in range(count):
        scores[i] = dot(ranking.screening.rows[i].values, weights.screen, SCREEN_FEATURES)
    choose_finalists(scores, count, finalists, <uint8_t*>take(&document.arena, count), order)
    ranking.order = order
    ranking.finalists = <Finalist*>take(&document.arena, finalists * sizeof(Finalist))
    for i in range(finalists):
        finalist = ranking.finalists + i
        memcpy(finalist.values, ranking.screening.rows[order[i]].values, sizeof(Screened))
        finalist.candidate = before[order[i]].candidate
        finalist.levels = ranking.screening.levels[order[i]]
        finalist.screen_score = scores[order[i]]
    describe_finalists(ranking.finalists, finalists, document, settings)
    document.ranked = <Ranked*>take(&document.arena, count * sizeof(Ranked))
    score_finalists(ranking, weights, document.ranked)
    if wanted <= finalists:
        return finalists
    score_others(before, scores, order, finalists, count, document.ranked)
    return count
