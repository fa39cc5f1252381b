from libc.stdint cimport UINT16_MAX, int8_t, uint16_t, uint64_t

from kipfast._core.document cimport TOPIC_COUNT, Document
from kipfast._core.table cimport Bytes, Table, row_of

cdef enum:
    TOPIC_UNIT = 127        # stands for 1
    TOPIC_VALUES = TOPIC_COUNT + 1


cdef struct Topic:
    # What a text is about. The first value runs from -1 for other fields to 0 for biomedicine.
    # A direction follows, and last its length, which nears 1 as more words agree on it.
    int8_t[TOPIC_VALUES] values


cdef Topic topic_from(const uint16_t* numbers, size_t count, const Table* topics) noexcept nogil


cdef inline void find_topic(
    Topic* topic, const Document* document, const Table* topics
) noexcept nogil:
    topic[0] = topic_from(document.vectors, document.word_count, topics)


cdef inline uint16_t vector_number(const Table* topics, uint64_t word) noexcept nogil:
    """The table's rows are vectors, one after another. The first is all zeros."""
    cdef Bytes row = row_of(topics, word)
    cdef size_t number
    if row.size != TOPIC_COUNT:
        return 0
    number = <size_t>(row.data - topics.records) // TOPIC_COUNT
    return number if number <= UINT16_MAX else 0


cdef inline bint is_biomedical(const Topic* topic) noexcept nogil:
    return topic.values[0] > -TOPIC_UNIT // 2


cdef inline bint is_of_another_field(const Topic* topic) noexcept nogil:
    """Beyond doubt, as one MEDLINE abstract in a thousand seems to be."""
    return topic.values[0] == -TOPIC_UNIT
