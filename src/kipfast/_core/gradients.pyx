"""The inner loop of fitting a network: its loss on labelled finalists, and that loss's gradient."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport UINT16_MAX, uint16_t, uint64_t

from kipfast._core.bits cimport CACHE_LINE, FLOATS_AT_ONCE, Cloned, Floats, mix, prefetch
from kipfast._core.network cimport chance_of

cpdef enum Layout:
    # The weights are one matrix with a column for each hidden unit. Categories follow features.
    BIAS_ROW
    OUTPUT_ROW
    OUTPUT_BIAS_ROW         # in its first column
    FIRST_FEATURE_ROW

cdef enum:
    UNITS = 32
    ROW = UNITS // FLOATS_AT_ONCE
    SUMS = 8                # kept apart, so that the compiler may add them at once
    MASKS = 1 << 12
    VISITS_AT_ONCE = 16     # an even number, as they go in pairs

HIDDEN_UNITS = UNITS

# Most finalists are plainly no keywords, and teach little. One whose last error was below
# SMALL_ERROR is visited the less often, and weighs the more when it is.
cdef float SMALL_ERROR = 0.4, LEAST_VISITS = 0.1
cdef float DROPOUT = 0.1


cdef struct Visit:
    # One finalist on its way through the network and back.
    float[UNITS] units      # the hidden layer's outputs
    const float* features
    const uint16_t* rows    # of its categories' values
    const float* mask       # by unit: 0 if it is dropped, or else what makes up for the dropped
    float* next_chance      # of being visited
    float label
    float share             # of the loss
    float log_odds
    float error


cdef struct Widths:
    size_t features
    size_t rows


cdef inline void fetch(const float* values, size_t count) noexcept nogil:
    cdef size_t line
    for line in range(count * sizeof(float) // CACHE_LINE + 1):
        prefetch(<const char*>values + line * CACHE_LINE)


cdef inline void finish(Visit* visit, const Floats* inputs, const float* weights) noexcept nogil:
    """Every build adds in this one order, so they all agree."""
    cdef float[UNITS] units
    cdef Floats biased, outputs
    cdef size_t i, j
    for j in range(ROW):
        biased = inputs[j] + (<const Floats*>weights)[BIAS_ROW * ROW + j]
        (<Floats*>units)[j] = biased * (<const Floats*>visit.mask)[j]
    for j in range(UNITS):
        visit.units[j] = units[j] if units[j] > 0 else 0
    for j in range(ROW):
        outputs = (<const Floats*>visit.units)[j]
        (<Floats*>units)[j] = outputs * (<const Floats*>weights)[OUTPUT_ROW * ROW + j]
    for i in range(1, UNITS // SUMS):
        for j in range(SUMS):
            units[j] += units[i * SUMS + j]
    visit.log_odds = weights[OUTPUT_BIAS_ROW * UNITS]
    for j in range(SUMS):
        visit.log_odds += units[j]


cdef Cloned forward(Visit* a, Visit* b, Widths widths, const float* weights) noexcept nogil:
    """For two at once, so that neither waits for its own last sum. There must be a feature."""
    cdef const Floats* rows = <const Floats*>weights
    cdef Floats[ROW] first, second
    cdef size_t i, j
    for j in range(ROW):
        first[j] = rows[FIRST_FEATURE_ROW * ROW + j] * a.features[0]
        second[j] = rows[FIRST_FEATURE_ROW * ROW + j] * b.features[0]
    for i in range(1, widths.features):
        for j in range(ROW):
            first[j] += rows[(FIRST_FEATURE_ROW + i) * ROW + j] * a.features[i]
            second[j] += rows[(FIRST_FEATURE_ROW + i) * ROW + j] * b.features[i]
    for i in range(widths.rows):
        for j in range(ROW):
            first[j] += rows[a.rows[i] * ROW + j]
            second[j] += rows[b.rows[i] * ROW + j]
    finish(a, first, weights)
    finish(b, second, weights)


cdef inline void turn_back(
    const Visit* visit, Floats* slopes, const float* weights, float* gradient
) noexcept nogil:
    """Add the output's gradient, and find the loss's slope by each unit's input."""
    cdef float error = visit.share * visit.error
    cdef float[UNITS] back
    cdef size_t j
    gradient[OUTPUT_BIAS_ROW * UNITS] += error
    for j in range(UNITS):
        back[j] = error * weights[OUTPUT_ROW * UNITS + j] * visit.mask[j]
    for j in range(UNITS):
        back[j] = back[j] if visit.units[j] > 0 else 0
    for j in range(ROW):
        (<Floats*>gradient)[OUTPUT_ROW * ROW + j] += (<const Floats*>visit.units)[j] * error
        slopes[j] = (<Floats*>back)[j]


cdef Cloned backward(
    const Visit* a, const Visit* b, Widths widths, const float* weights, float* gradient
) noexcept nogil:
    """For two at once, so that a feature's row is written half as often."""
    cdef Floats* rows = <Floats*>gradient
    cdef Floats[ROW] first, second
    cdef size_t i, j
    turn_back(a, first, weights, gradient)
    turn_back(b, second, weights, gradient)
    for j in range(ROW):
        rows[BIAS_ROW * ROW + j] += first[j] + second[j]
    for i in range(widths.features):
        one, other = a.features[i], b.features[i]
        for j in range(ROW):
            rows[(FIRST_FEATURE_ROW + i) * ROW + j] += first[j] * one + second[j] * other
    for i in range(widths.rows):
        for j in range(ROW):
            rows[a.rows[i] * ROW + j] += first[j]
        for j in range(ROW):
            rows[b.rows[i] * ROW + j] += second[j]


cdef void learn_from(
    Visit* visits, size_t count, Widths widths, const float* weights, float* gradient
) noexcept nogil:
    """In pairs and a stage at a time, which makes a fit 1.4 times as fast."""
    cdef Visit* visit
    cdef size_t i
    if count % 2:
        visits[count] = visits[count - 1]
        visits[count].share = 0
        count += 1
    for i in range(0, count, 2):
        forward(visits + i, visits + i + 1, widths, weights)
    for visit in visits[:count]:
        visit.error = chance_of(visit.log_odds) - visit.label
        visit.next_chance[0] = min(max(fabsf(visit.error) / SMALL_ERROR, LEAST_VISITS), 1)
    for i in range(0, count, 2):
        backward(visits + i, visits + i + 1, widths, weights, gradient)


@cython.final
@cython.wraparound(False)
cdef class Objective:
    """Each array is by case and finalist. `visits` is the chance of one, which this keeps up."""

    cdef const float[:, :, ::1] features
    cdef const uint16_t[:, :, ::1] rows
    cdef const float[:, ::1] labels
    cdef const float[:, ::1] present
    cdef float[:, ::1] visits
    cdef float[MASKS + UNITS] masks  # any stretch of them is one
    cdef float[UNITS] no_mask
    cdef Widths widths
    cdef uint64_t draws

    def __cinit__(self, features, rows, labels, present, visits):
        cdef size_t i
        self.features, self.rows, self.labels = features, rows, labels
        self.present, self.visits = present, visits
        self.widths = Widths(self.features.shape[2], self.rows.shape[2])
        for i in range(UNITS):
            self.no_mask[i] = 1
        for i in range(MASKS + UNITS):
            self.masks[i] = (self.draw() >= DROPOUT) / (1 - DROPOUT)

    cdef inline float draw(self) noexcept nogil:
        """From 0 to just under 1, and the same series every time."""
        self.draws += 1
        return <float>(mix(self.draws) & UINT16_MAX) / (UINT16_MAX + 1)

    cdef inline void begin(self, Visit* visit, size_t case, size_t i) noexcept nogil:
        visit.features, visit.rows = &self.features[case, i, 0], &self.rows[case, i, 0]
        fetch(visit.features, self.widths.features)
        prefetch(visit.rows)

    cdef inline void expect(self, size_t case) noexcept nogil:
        fetch(&self.labels[case, 0], self.labels.shape[1])
        fetch(&self.present[case, 0], self.labels.shape[1])
        fetch(&self.visits[case, 0], self.labels.shape[1])

    def add_gradient(
        self, const float[:, ::1] weights, const Py_ssize_t[::1] cases, float[:, ::1] gradient
    ):
        """An unbiased estimate for the cases' log loss, with hidden units dropped at random."""
        cdef Visit[VISITS_AT_ONCE] waiting
        cdef Visit* visit
        cdef Py_ssize_t number, case, i
        cdef size_t count = 0
        with nogil:
            for number in range(cases.shape[0]):
                case = cases[number]
                self.expect(cases[min(number + 1, cases.shape[0] - 1)])
                for i in range(self.labels.shape[1]):
                    if self.present[case, i] == 0 or self.draw() >= self.visits[case, i]:
                        continue
                    visit = waiting + count
                    self.begin(visit, case, i)
                    visit.mask = self.masks + <size_t>(self.draw() * MASKS)
                    visit.label, visit.next_chance = self.labels[case, i], &self.visits[case, i]
                    visit.share = self.present[case, i] / self.visits[case, i]
                    count += 1
                    if count == VISITS_AT_ONCE:
                        learn_from(waiting, count, self.widths, &weights[0, 0], &gradient[0, 0])
                        count = 0
            learn_from(waiting, count, self.widths, &weights[0, 0], &gradient[0, 0])

    def find_logits(
        self, const float[:, ::1] weights, const Py_ssize_t[::1] cases, float[:, ::1] logits
    ):
        """A row for each of the cases."""
        cdef Visit visit
        cdef Py_ssize_t number, i
        visit.mask = self.no_mask
        for number in range(cases.shape[0]):
            for i in range(self.labels.shape[1]):
                self.begin(&visit, cases[number], i)
                forward(&visit, &visit, self.widths, &weights[0, 0])
                logits[number, i] = visit.log_odds
