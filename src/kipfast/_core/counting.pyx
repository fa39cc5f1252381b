"""Counts phrases over a stream of papers, in bounded memory."""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from kipfast._core.bits cimport prefetch, require
from kipfast._core.document cimport (
    CLEAR, IN_LEAD, LEAD_WORDS, WHOLE, Candidate, Document, Levels, Range, Span, count_with,
    hash_of, is_long_document, total_count,
)
from kipfast._core.engine cimport Engine, Workspace
from kipfast._core.memory cimport Buffer, Lines, allocate_lines, extend
from kipfast._core.plain_text cimport as_string
from kipfast._core.table cimport hash_key, scale
from kipfast._core.tokenizer cimport text_of
from kipfast._core.vocabulary cimport write_key

cdef enum:
    FIRST_SLOTS = 1 << 12
    MOST_SLOTS = 1 << 22
    # Of `exposure`:
    MOST_MENTIONS = 6
    TITLE_MENTIONS = 4
    MOST_PROMINENCE = 8
    WHOLE_FACTOR = 3


require(sizeof(Counts) == sizeof(Levels) * sizeof(uint32_t), "each level has a count")


cdef tuple as_tuple(const Counts* counts):
    return tuple([(<const uint32_t*>counts)[i] for i in range(sizeof(Levels))])


cdef inline uint32_t exposure(const Candidate* candidate, const Document* document) noexcept:
    """Roughly in proportion to the chance that a phrase so placed is a keyword.

    Judged against this, a phrase is not marked down for the papers that only mention it.
    """
    cdef uint32_t count = total_count(candidate)
    if is_long_document(document):
        count = count_with(candidate, IN_LEAD)
    cdef bint in_title = candidate.span.first < document.title_words
    count = min(count, <uint32_t>MOST_MENTIONS) + TITLE_MENTIONS * in_title
    return min(count, <uint32_t>MOST_PROMINENCE) * (WHOLE_FACTOR if candidate.traits & WHOLE else 1)


cdef class Tallies:
    """Exact until `most_slots` fill up; then the rarest phrases are dropped to make room."""

    def __cinit__(self):
        self.size, self.most_slots = FIRST_SLOTS, MOST_SLOTS
        allocate_lines(&self.memory, self.size * sizeof(Tally))
        self.tallies = <Tally*>self.memory.start

    def __init__(self, size_t most_slots=MOST_SLOTS):
        self.most_slots = most_slots

    def __dealloc__(self):
        free(self.memory.allocation)
        free(self.keys.data)

    cdef size_t count_from(self, uint64_t floor) noexcept:
        cdef size_t i, count = 0
        for i in range(self.size):
            count += self.tallies[i].hash != 0 and evidence_of(&self.tallies[i].counts) >= floor
        return count

    cdef int make_room(self, size_t extra) except -1:
        cdef size_t i, size = self.size, kept = self.used
        cdef uint64_t floor = 0
        cdef Buffer keys = Buffer(NULL, 0, 0)
        cdef Lines memory
        cdef Tally tally
        if 4 * (self.used + extra) <= 3 * size:
            return 0
        while size >= self.most_slots and 3 * kept > size:
            floor += 1 + floor // 4
            kept = self.count_from(floor)
        while 2 * (kept + extra) > size:
            size *= 2
        extend(&keys, self.keys.size)
        keys.size = 0
        try:
            allocate_lines(&memory, size * sizeof(Tally))
        except MemoryError:
            free(keys.data)
            raise
        for i in range(self.size):
            tally = self.tallies[i]
            if tally.hash and evidence_of(&tally.counts) >= floor:
                memcpy(extend(&keys, tally.key_size), self.keys.data + tally.key, tally.key_size)
                tally.key = keys.size - tally.key_size
                seek(<Tally*>memory.start, size, tally.hash)[0] = tally
        free(self.memory.allocation)
        free(self.keys.data)
        self.memory, self.tallies = memory, <Tally*>memory.start
        self.size, self.used, self.keys = size, kept, keys
        return 0

    cdef Tally* of_hashed(self, uint64_t hash, const char* key, size_t size) except NULL:
        cdef Tally* tally = seek(self.tallies, self.size, hash)
        if tally.hash == 0:
            memcpy(extend(&self.keys, size), key, size)
            tally.hash, tally.key, tally.key_size = hash, self.keys.size - size, size
            self.used += 1
        return tally

    cdef Tally* of_key(self, bytes key) except NULL:
        return self.of_hashed(hash_key(key, len(key)), key, len(key))

    cdef Tally* like(self, Tallies other, const Tally* tally) except NULL:
        return self.of_hashed(tally.hash, other.keys.data + tally.key, tally.key_size)

    cdef Tally* of_span(self, Workspace workspace, Span span) except NULL:
        cdef uint64_t hash = hash_of(&workspace.document, span)
        cdef Tally* tally = seek(self.tallies, self.size, hash)
        if tally.hash == 0:
            tally.key = self.keys.size
            tally.key_size = write_key(&self.keys, &workspace.vocabulary, &workspace.document, span)
            tally.hash = hash
            self.used += 1
        return tally

    cdef int add_candidates(self, Workspace workspace) except -1:
        cdef const Document* document = &workspace.document
        cdef const Candidate* candidate
        cdef Tally* tally
        cdef uint32_t i
        for i in range(document.candidate_count):
            prefetch(self.tallies + scale(document.ranked[i].candidate.hash, self.size))
        for i in range(document.candidate_count):
            candidate = document.ranked[i].candidate
            tally = self.of_span(workspace, candidate.span)
            tally.counts.bodies += is_long_document(document)
            if candidate.span.first < LEAD_WORDS:
                tally.counts.documents += 1
                tally.counts.chosen += tally.keyword_in == self.papers
                tally.counts.exposure += exposure(candidate, document)
                tally.counts.title += candidate.span.first < document.title_words
        return 0

    cdef int add_words(self, Workspace workspace) except -1:
        cdef Tally* tally
        cdef uint32_t i
        for i in range(min(workspace.document.word_count, <uint32_t>LEAD_WORDS)):
            if workspace.document.roles[i] & CLEAR and workspace.document.words[i].lemma.size:
                tally = self.of_span(workspace, Span(i, 1))
                if tally.word_in != self.papers:
                    tally.word_in = self.papers
                    tally.counts.word_documents += 1
                    tally.counts.word_chosen += tally.part_in == self.papers
        return 0

    def add(self, Engine engine not None, text, keyword_keys):
        """Count one paper, given the keys of its authors' keywords, if it has any.

        Returns whether it is long, and its text without markup, which is quicker to read again.
        """
        cdef Workspace workspace = engine.borrow()
        cdef const Document* document = &workspace.document
        cdef set keywords = {key.encode() for key in keyword_keys}
        cdef set words = {word for key in keywords for word in key.split()}
        cdef Tally* tally
        engine.find_candidates(workspace, text_of(text))
        self.make_room(workspace.document.candidate_count + LEAD_WORDS + len(keywords) + len(words))
        self.papers += 1
        for key in keywords:
            tally = self.of_key(key)
            tally.counts.keyword += 1
            tally.keyword_in = self.papers
        for word in words:
            self.of_key(word).part_in = self.papers
        self.add_candidates(workspace)
        self.add_words(workspace)
        if document.origins != NULL:
            text = as_string(&document.text, Range(0, document.text.length))
        is_long = is_long_document(document)
        engine.idle.append(workspace)
        return is_long, text

    def absorb(self, Tallies other not None):
        """Add all its counts."""
        cdef const Tally* more
        cdef Tally* tally
        cdef size_t i
        self.make_room(other.used)
        for more in other.tallies[:other.size]:
            if more.hash:
                tally = self.like(other, more)
                for i in range(sizeof(Levels)):
                    fields(tally)[i] += fields(more)[i]
        self.papers += other.papers

    def rows(self, uint32_t least_evidence=1):
        """Each (key, counts), in no order."""
        cdef Tally tally
        cdef size_t i = 0
        while i < self.size:
            tally = self.tallies[i]
            i += 1
            if tally.hash and evidence_of(&tally.counts) >= least_evidence:
                key = self.keys.data[tally.key:tally.key + tally.key_size].decode()
                yield key, as_tuple(&tally.counts)
