"""A network with one hidden layer. The ranker and the indexer each have one."""

from libc.math cimport expf
from libc.stdint cimport UINT8_MAX
from libc.stdlib cimport free

from kipfast._core.bits cimport FLOATS_AT_ONCE, Cloned, Floats, require
from kipfast._core.memory cimport allocate_lines
from kipfast._core.statistics cimport UNIT

cdef enum:
    ROW = BLOCK_UNITS // FLOATS_AT_ONCE
    QUARTER = ROW // 4
    SUMS = 8                # the most floats that any build takes at once
    BIAS_ROW = 0
    OUTPUT_ROW = 1
    FIRST_FEATURE_ROW = 2
    MOST_UNITS = 256
    MOST_FEATURES = 128

require(SUMS % FLOATS_AT_ONCE == 0, "the partial sums are whole vectors")
require(BLOCK_UNITS == 4 * SUMS == 32, "`output_of` spells out its sums")
require(CATEGORY_VALUES == UINT8_MAX + 1, "each value of a category's byte has its row")

cdef float LARGEST_LOG_ODDS = 30

VALUES_PER_CATEGORY = CATEGORY_VALUES


cdef inline size_t block_size(const Net* net) noexcept nogil:
    return (FIRST_FEATURE_ROW + net.features + net.categories * CATEGORY_VALUES) * BLOCK_UNITS


cdef class Network:
    """`features` has a row of weights for each; `categories` a {value: row} for each."""

    def __cinit__(self, bias, features, categories, output, float output_bias):
        cdef size_t units = len(bias), number
        if not 0 < units <= MOST_UNITS:
            raise ValueError(f"a network has 1 to {<int>MOST_UNITS} hidden units")
        if len(features) > MOST_FEATURES:
            raise ValueError(f"a network has at most {<int>MOST_FEATURES} features")
        self.net = Net(
            NULL, units, (units - 1) // BLOCK_UNITS + 1, len(features), len(categories), output_bias
        )
        allocate_lines(&self.memory, self.net.blocks * block_size(&self.net) * sizeof(float))
        self.net.rows = <const float*>self.memory.start
        put_row(&self.net, BIAS_ROW, bias, 1)
        put_row(&self.net, OUTPUT_ROW, output, 1)
        for number, row in enumerate(features, FIRST_FEATURE_ROW):
            put_row(&self.net, number, row, UNIT)
        for number, rows in enumerate(categories):
            for value, row in rows.items():
                if not 0 <= value < CATEGORY_VALUES:
                    raise ValueError("a network names an unknown category")
                value += FIRST_FEATURE_ROW + self.net.features + number * CATEGORY_VALUES
                put_row(&self.net, value, row, 1)

    def __dealloc__(self):
        free(self.memory.allocation)


cdef int put_row(const Net* net, size_t row, weights, double unit) except -1:
    cdef float* first = <float*>net.rows + row * BLOCK_UNITS
    cdef size_t i
    if <size_t>len(weights) != net.units:
        raise ValueError("a network's rows differ in length")
    for i in range(net.units):
        first[i // BLOCK_UNITS * block_size(net) + i % BLOCK_UNITS] = <double>weights[i] / unit
    return 0


cdef inline const Floats* category_row(
    const Net* net, const Floats* block, const Case* case, size_t category
) noexcept nogil:
    cdef size_t row = FIRST_FEATURE_ROW + net.features + category * CATEGORY_VALUES
    return block + (row + case.categories[category]) * ROW


cdef inline float output_of(const Floats* block, const Floats* inputs) noexcept nogil:
    """Every build adds in this one order, so they all agree."""
    cdef const float* weights = <const float*>(block + OUTPUT_ROW * ROW)
    cdef float[BLOCK_UNITS] hidden
    cdef float[SUMS] sums
    cdef Floats* rows = <Floats*>hidden
    cdef size_t k
    for k in range(ROW):
        rows[k] = inputs[k]
    for k in range(BLOCK_UNITS):
        hidden[k] = (hidden[k] if hidden[k] > 0 else 0) * weights[k]
    for k in range(QUARTER):
        (<Floats*>sums)[k] = (rows[k] + rows[QUARTER + k]) + (
            rows[2 * QUARTER + k] + rows[3 * QUARTER + k]
        )
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))


cdef inline void add_block(
    const Net* net, const Floats* block, Case* a, Case* b, const float* values
) noexcept nogil:
    """For two cases at once, so that neither waits for its own last sum (1% faster)."""
    cdef Floats[ROW] first, second
    cdef const Floats* row = block + FIRST_FEATURE_ROW * ROW
    cdef size_t i, k
    for k in range(ROW):
        first[k] = second[k] = block[BIAS_ROW * ROW + k]
    for i in range(net.categories):
        for k in range(ROW):
            first[k] += category_row(net, block, a, i)[k]
            second[k] += category_row(net, block, b, i)[k]
    for i in range(net.features):
        for k in range(ROW):
            first[k] += row[k] * values[i]
            second[k] += row[k] * values[MOST_FEATURES + i]
        row += ROW
    a.log_odds, b.log_odds = (
        a.log_odds + output_of(block, first), b.log_odds + output_of(block, second)
    )


cdef Cloned run_pairs(const Net* net, Case* cases, size_t count) noexcept nogil:
    cdef float[2 * MOST_FEATURES] values
    cdef size_t i, pair
    for pair in range((count + 1) // 2):
        a, b = cases + 2 * pair, cases + min(2 * pair + 1, count - 1)
        a.log_odds = b.log_odds = net.output_bias
        for i in range(net.features):
            values[i], values[MOST_FEATURES + i] = <float>a.values[i], <float>b.values[i]
        for i in range(net.blocks):
            add_block(net, <const Floats*>(net.rows + i * block_size(net)), a, b, values)


cdef void run_network(const Net* net, Case* cases, size_t count) noexcept nogil:
    run_pairs(net, cases, count)


cdef float chance_of(float log_odds) noexcept nogil:
    """Above 0, also for NaN."""
    log_odds = log_odds if log_odds > -LARGEST_LOG_ODDS else -LARGEST_LOG_ODDS
    return 1 / (1 + expf(-min(log_odds, LARGEST_LOG_ODDS)))
