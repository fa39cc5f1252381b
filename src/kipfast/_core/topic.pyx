"""A text's topic: the sum of its words' vectors."""

from libc.math cimport sqrtf
from libc.stdint cimport int16_t, int32_t
from libc.string cimport memset

cdef enum:
    FIELD_UNIT = 16         # in a word's first value, stands for 1 in log-odds
    SURE_LOG_ODDS = 4       # against biomedicine, at which the topic's first value is -1
    FEWEST_WORDS = 4        # added to the length, so that a word or two prove little
    LONG_VECTOR = 120       # as long as a word's may be; one such gives a length of 0.7
    WORDS_AT_ONCE = 255     # whose sum fits 16 bits

FIELD_SCALE = FIELD_UNIT
LONGEST_VECTOR = LONG_VECTOR


cdef inline void add_vectors(
    int32_t* sums, const uint16_t* numbers, size_t count, const int8_t* vectors
) noexcept nogil:
    """In 16 bits, so that the compiler adds a whole vector at once."""
    cdef int16_t[TOPIC_COUNT] narrow
    cdef const int8_t* vector
    cdef size_t i, j
    memset(narrow, 0, sizeof(narrow))
    for i in range(count):
        vector = vectors + <size_t>numbers[i] * TOPIC_COUNT
        for j in range(TOPIC_COUNT):
            narrow[j] += vector[j]
    for j in range(TOPIC_COUNT):
        sums[j] += narrow[j]


cdef Topic topic_from(const uint16_t* numbers, size_t count, const Table* topics) noexcept nogil:
    cdef int32_t[TOPIC_COUNT] sums
    cdef Topic topic
    cdef float field, scale, squares = 0
    cdef size_t i, first = 0
    memset(sums, 0, sizeof(sums))
    while topics.records_size >= TOPIC_COUNT and first < count:
        add_vectors(
            sums, numbers + first, min(count - first, <size_t>WORDS_AT_ONCE),
            <const int8_t*>topics.records,
        )
        first += WORDS_AT_ONCE
    for i in range(1, TOPIC_COUNT):
        squares += <float>sums[i] * sums[i]
    scale = TOPIC_UNIT / sqrtf(squares + LONG_VECTOR * LONG_VECTOR)
    for i in range(1, TOPIC_COUNT):
        topic.values[i] = <int8_t>(sums[i] * scale)
    topic.values[TOPIC_COUNT] = <int8_t>(sqrtf(squares) * scale)
    field = sums[0] / sqrtf(count + FEWEST_WORDS) / (FIELD_UNIT * SURE_LOG_ODDS)
    topic.values[0] = <int8_t>(TOPIC_UNIT * max(<float>-1, min(field, <float>0)))
    return topic
