"""The inner loop of fitting a network: its loss on labelled finalists, and that loss's gradient."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport UINT16_MAX, uint16_t, uint64_t

from kipfast._core.bits cimport mix
from kipfast._core.network cimport chance_of

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
    #pragma GCC optimize("no-loop-unroll-and-jam")
    __attribute__((target_clones("avx2", "default")))
    static float kip_forward(const void*, const float*, float*);
    __attribute__((target_clones("avx2", "default")))
    static void kip_backward(const void*, const float*, const float*, float, float*);
    #endif
    """
    # Jammed, the loop over categories is not made into vectors.

cpdef enum Layout:
    # The weights are one matrix with a column for each hidden unit. Categories follow features.
    BIAS_ROW
    OUTPUT_ROW
    OUTPUT_BIAS_ROW         # in its first column
    FIRST_FEATURE_ROW

cdef enum:
    UNITS = 32
    SUMS = 8                # kept apart, so that the compiler may add them at once
    MASKS = 1 << 12

HIDDEN_UNITS = UNITS

# Most finalists are plainly no keywords, and teach little. One whose last error was below
# SMALL_ERROR is visited the less often, and weighs the more when it is.
cdef float SMALL_ERROR = 0.4, LEAST_VISITS = 0.1
cdef float DROPOUT = 0.1


cdef struct Example:
    const float* features
    const uint16_t* rows    # of its categories' values
    size_t feature_count
    size_t row_count
    const float* mask       # by unit: 0 if it is dropped, or else what makes up for the dropped


cdef float forward "kip_forward"(
    const void* address, const float* weights, float* hidden
) noexcept nogil:
    """The log-odds."""
    cdef const Example* example = <const Example*>address
    cdef float[UNITS] sums
    cdef const float* row
    cdef float value, total = weights[OUTPUT_BIAS_ROW * UNITS]
    cdef size_t i, j
    for j in range(UNITS):
        sums[j] = weights[BIAS_ROW * UNITS + j]
    for i in range(example.feature_count):
        row, value = weights + (FIRST_FEATURE_ROW + i) * UNITS, example.features[i]
        for j in range(UNITS):
            sums[j] += value * row[j]
    for i in range(example.row_count):
        row = weights + example.rows[i] * UNITS
        for j in range(UNITS):
            sums[j] += row[j]
    for j in range(UNITS):
        sums[j] = (sums[j] if sums[j] > 0 else 0) * example.mask[j]
    for j in range(UNITS):
        hidden[j] = sums[j]
    for j in range(UNITS):
        sums[j] *= weights[OUTPUT_ROW * UNITS + j]
    for i in range(1, UNITS // SUMS):
        for j in range(SUMS):
            sums[j] += sums[i * SUMS + j]
    for j in range(SUMS):
        total += sums[j]
    return total


cdef inline void add_scaled(float* row, const float* values, float factor) noexcept nogil:
    cdef size_t j
    for j in range(UNITS):
        row[j] += factor * values[j]


cdef void backward "kip_backward"(
    const void* address, const float* weights, const float* hidden, float error, float* gradient
) noexcept nogil:
    cdef Example example = (<const Example*>address)[0]
    cdef float[UNITS] back
    cdef size_t i, j
    for j in range(UNITS):
        back[j] = error * weights[OUTPUT_ROW * UNITS + j] * example.mask[j]
    for j in range(UNITS):
        back[j] = back[j] if hidden[j] > 0 else 0
    gradient[OUTPUT_BIAS_ROW * UNITS] += error
    add_scaled(gradient + OUTPUT_ROW * UNITS, hidden, error)
    add_scaled(gradient + BIAS_ROW * UNITS, back, 1)
    for i in range(example.feature_count):
        add_scaled(gradient + (FIRST_FEATURE_ROW + i) * UNITS, back, example.features[i])
    for i in range(example.row_count):
        add_scaled(gradient + example.rows[i] * UNITS, back, 1)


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
    cdef uint64_t draws

    def __cinit__(self, features, rows, labels, present, visits):
        cdef size_t i
        self.features, self.rows, self.labels = features, rows, labels
        self.present, self.visits = present, visits
        for i in range(UNITS):
            self.no_mask[i] = 1
        for i in range(MASKS + UNITS):
            self.masks[i] = (self.draw() >= DROPOUT) / (1 - DROPOUT)

    cdef inline float draw(self) noexcept nogil:
        """From 0 to just under 1, and the same series every time."""
        self.draws += 1
        return <float>(mix(self.draws) & UINT16_MAX) / (UINT16_MAX + 1)

    cdef inline Example example(self, size_t case, size_t i, const float* mask) noexcept nogil:
        return Example(
            &self.features[case, i, 0], &self.rows[case, i, 0], self.features.shape[2],
            self.rows.shape[2], mask,
        )

    def add_gradient(
        self, const float[:, ::1] weights, const Py_ssize_t[::1] cases, float[:, ::1] gradient
    ):
        """An unbiased estimate for the cases' log loss, with hidden units dropped at random."""
        cdef float[UNITS] hidden
        cdef Example example
        cdef Py_ssize_t number, case, i
        cdef float error, share
        with nogil:
            for number in range(cases.shape[0]):
                case = cases[number]
                for i in range(self.labels.shape[1]):
                    if self.present[case, i] == 0 or self.draw() >= self.visits[case, i]:
                        continue
                    example = self.example(case, i, self.masks + <size_t>(self.draw() * MASKS))
                    error = chance_of(forward(&example, &weights[0, 0], hidden))
                    error -= self.labels[case, i]
                    share = self.present[case, i] / self.visits[case, i]
                    backward(&example, &weights[0, 0], hidden, share * error, &gradient[0, 0])
                    self.visits[case, i] = min(max(fabsf(error) / SMALL_ERROR, LEAST_VISITS), 1)

    def find_logits(
        self, const float[:, ::1] weights, const Py_ssize_t[::1] cases, float[:, ::1] logits
    ):
        """A row for each of the cases."""
        cdef float[UNITS] hidden
        cdef Example example
        cdef Py_ssize_t number, i
        for number in range(cases.shape[0]):
            for i in range(self.labels.shape[1]):
                example = self.example(cases[number], i, self.no_mask)
                logits[number, i] = forward(&example, &weights[0, 0], hidden)
