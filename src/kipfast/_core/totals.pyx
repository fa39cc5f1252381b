"""Tallies as a model keeps them: pruned, added up, less some papers, and stored."""

cimport cython
from libc.stdint cimport UINT32_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memchr, memset

from kipfast._core.counting cimport Counts, Tallies, Tally, evidence_of, fields, seek
from kipfast._core.document cimport Levels
from kipfast._core.memory cimport Buffer, allocate, append_bytes, extend
from kipfast._core.statistics cimport level_of
from kipfast._core.table cimport Slot, hash_key, pack_table

cdef size_t FIELDS = sizeof(Levels), NO_LIMIT = <size_t>-1


@cython.final
cdef class Totals(Tallies):
    """Made from (key, counts) pairs, of which a later replaces an earlier. It drops nothing."""

    def __init__(self, rows=()):
        self.put(rows)

    def __cinit__(self):
        self.most_slots = NO_LIMIT

    def put(self, rows):
        cdef Tally* tally
        cdef size_t i
        for key, row in rows:
            self.make_room(1)
            tally = self.of_key(key.encode())
            for i in range(FIELDS):
                fields(tally)[i] = row[i]

    def keyword_papers(self, str key not None):
        cdef bytes raw = key.encode()
        return seek(self.tallies, self.size, hash_key(raw, len(raw))).counts.keyword

    @staticmethod
    def best_of(Tallies tallies not None, size_t most, uint64_t least):
        """The best attested phrases, at most `most`, and the evidence that it takes to be one."""
        cdef Totals best = Totals()
        cdef const Tally* tally
        cdef uint64_t enough = least, middle
        while tallies.count_from(enough) > most:
            least, enough = enough + 1, 2 * enough
        while least < enough:
            middle = (least + enough) // 2
            if tallies.count_from(middle) > most:
                least = middle + 1
            else:
                enough = middle
        best.make_room(tallies.count_from(least))
        for tally in tallies.tallies[:tallies.size]:
            if tally.hash and evidence_of(&tally.counts) >= least:
                best.like(tallies, tally).counts = tally.counts
        return best, least

    def rest(self, Tallies some not None, uint64_t least):
        """The phrases that `some` papers have, without those papers: all 0 if below `least`."""
        cdef Totals rest = Totals()
        cdef const Tally* part
        cdef const Tally* whole
        cdef Tally* left
        cdef size_t i
        rest.make_room(min(self.used, some.used))
        for part in some.tallies[:some.size]:
            if part.hash and (whole := seek(self.tallies, self.size, part.hash)).hash:
                left = rest.like(self, whole)
                for i in range(FIELDS):
                    fields(left)[i] = fields(whole)[i] - min(fields(whole)[i], fields(part)[i])
                if evidence_of(&left.counts) < least:
                    memset(&left.counts, 0, sizeof(Counts))
        return rest

    def increase(self, Totals other not None):
        """Add the other's counts of the phrases that this has."""
        cdef Tally* tally
        cdef const Tally* more
        cdef size_t i
        for tally in self.tallies[:self.size]:
            if tally.hash:
                more = seek(other.tallies, other.size, tally.hash)
                for i in range(FIELDS):
                    fields(tally)[i] += fields(more)[i]

    def table(self):
        """The core's table of statistics."""
        cdef Slot* slots = <Slot*>allocate((self.used + 1) * sizeof(Slot))
        cdef Slot* slot = slots
        cdef const Tally* tally
        cdef size_t i
        try:
            for tally in self.tallies[:self.size]:
                if tally.hash:
                    slot.hash = tally.hash
                    for i in range(FIELDS):
                        (<uint8_t*>&slot.record)[i] = level_of(fields(tally)[i])
                    slot += 1
            return pack_table(slots, slot - slots, b"")
        finally:
            free(slots)

    def lines(self):
        """For each phrase with any count: its key, a tab, and the counts between spaces."""
        cdef Buffer line = Buffer(NULL, 0, 0)
        cdef const Tally* tally
        cdef uint32_t any_count
        cdef size_t i
        cdef list lines = []
        try:
            for tally in self.tallies[:self.size]:
                if tally.hash:
                    line.size = any_count = 0
                    append_bytes(&line, self.keys.data + tally.key, tally.key_size)
                    for i in range(FIELDS):
                        extend(&line, 1)[0] = c' ' if i else c'\t'
                        append_number(&line, fields(tally)[i])
                        any_count |= fields(tally)[i]
                    if any_count:
                        lines.append(line.data[:line.size])
            return lines
        finally:
            free(line.data)

    @staticmethod
    def of_lines(list lines not None):
        cdef Totals totals = Totals()
        cdef const char* tab
        cdef bytes line
        cdef size_t size
        totals.make_room(len(lines))
        for line in lines:
            tab = <const char*>memchr(<char*>line, c'\t', len(line))
            if tab == NULL:
                raise ValueError("a phrase has no counts")
            size = tab - <char*>line
            read_counts(fields(totals.of_hashed(hash_key(line, size), line, size)), tab)
        return totals


cdef int append_number(Buffer* line, uint32_t number) except -1:
    if number >= 10:
        append_number(line, number // 10)
    extend(line, 1)[0] = c'0' + number % 10
    return 0


cdef int read_counts(uint32_t* counts, const char* text) except -1:
    """`text` has a separator before each, and ends in a zero."""
    cdef uint64_t number
    cdef size_t i
    for i in range(FIELDS):
        if text[0] not in b"\t " or not c'0' <= text[1] <= c'9':
            raise ValueError("a phrase has too few counts")
        number, text = 0, text + 1
        while c'0' <= text[0] <= c'9':
            number, text = min(10 * number + (text[0] - c'0'), <uint64_t>UINT32_MAX), text + 1
        counts[i] = number
    return 0
