"""When a phrase counts as a keyword, in training and in evaluation alike."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from kipfast._core.bits cimport mix, prefetch
from kipfast._core.memory cimport Buffer, allocate_table, append_bytes, extend
from kipfast._core.table cimport append_hash, scale

import re

from Stemmer import Stemmer

ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    REMEMBERED_RUNS = 1 << 18
    LONGEST_REMEMBERED = 23
    RUNS_AT_ONCE = 32
    ASCII = 128

cdef struct Place:
    uint64_t hash
    size_t start
    size_t end

cdef struct Run:
    # Characters between two boundaries: nearly always one word.
    uint64_t hash
    uint8_t size
    char[LONGEST_REMEMBERED] stems  # each with a space after it


cdef object words_in = re.compile(r"[^\W_]+").findall

# Each ASCII character in lower case, or 0 for a boundary. Any other may be part of a word, if only
# once its case is folded.
cdef uint8_t[ASCII] FOLDED
FOLDED = [ord(each.lower()) * each.isalnum() for each in map(chr, range(ASCII))]


@cython.final
cdef class Stems:
    """Gives a phrase's case-folded, Porter-stemmed words, in UTF-8. One serves one thread."""

    cdef object stem_words
    cdef Run* runs          # each has one place, which the latest takes
    cdef Buffer output

    def __cinit__(self):
        self.stem_words = Stemmer("porter", 0).stemWords
        self.runs = <Run*>allocate_table(REMEMBERED_RUNS * sizeof(Run))

    def __dealloc__(self):
        free(self.runs)
        free(self.output.data)

    cdef int add_run(self, str text, size_t start, size_t end, uint64_t hash) except -1:
        cdef Run* run = self.runs + scale(hash, REMEMBERED_RUNS)
        cdef bytes stems
        if run.hash != hash:
            folded = text[start:end].casefold()
            words = [folded] if folded.isalnum() else words_in(folded)
            stems = (" ".join(self.stem_words(words)) + " ").encode() if words else b""
            if len(stems) > LONGEST_REMEMBERED:
                return append_bytes(&self.output, <char*>stems, len(stems))
            run.hash, run.size = hash, len(stems)
            memcpy(run.stems, <char*>stems, run.size)
        memcpy(extend(&self.output, run.size), run.stems, LONGEST_REMEMBERED)  # into its slack
        return 0

    cdef bytes stems_of(self, str text, bint has_margins):
        self.output.size = 0
        extend(&self.output, 1)[0] = c' '
        if PyUnicode_KIND(text) == 1:
            add_runs(self, text, <const uint8_t*>PyUnicode_DATA(text))
        elif PyUnicode_KIND(text) == 2:
            add_runs(self, text, <const uint16_t*>PyUnicode_DATA(text))
        else:
            add_runs(self, text, <const uint32_t*>PyUnicode_DATA(text))
        if has_margins:
            return self.output.data[:self.output.size]
        return self.output.data[1:max(self.output.size - 1, 1)]

    def __call__(self, text):
        return self.stems_of(as_text(text), False)

    def count_present(self, set wanted not None, text):
        """How many of these stemmed phrases the text has."""
        stemmed = self.stems_of(as_text(text), True)
        return sum([b" " + phrase + b" " in stemmed for phrase in wanted])

    def places(self, set wanted not None, phrases, most):
        """Where the wanted stand, from 1, among the first `most` phrases whose stems differ."""
        cdef set seen = set()
        cdef list places = []
        for phrase in phrases:
            if (stems := self.stems_of(as_text(phrase), False)) not in seen:
                seen.add(stems)
                if stems in wanted:
                    places.append(len(seen))
                if len(seen) == most:
                    break
        return places


cdef inline str as_text(text):
    """Also one of a subclass, as NumPy's strings are."""
    return text if type(text) is str else str.__str__(text)


cdef int add_runs(Stems stems, str text, const code_t* codes) except -1:
    """A few at a time, so that their cache misses overlap (2% of an evaluation)."""
    cdef Place[RUNS_AT_ONCE] places
    cdef size_t i, end, start = 0, count = 0, length = len(text)
    cdef uint64_t hash = 0
    cdef uint32_t code
    for end in range(length + 1):  # a str ends in a zero
        code = FOLDED[codes[end]] if codes[end] < ASCII else codes[end]
        if code:
            hash = append_hash(hash ^ (hash >> 32), code)
            continue
        if start < end:
            places[count] = Place(mix(hash), start, end)
            prefetch(stems.runs + scale(places[count].hash, REMEMBERED_RUNS))
            count += 1
        start, hash = end + 1, 0
        if count == RUNS_AT_ONCE or end == length:
            for i in range(count):
                stems.add_run(text, places[i].start, places[i].end, places[i].hash)
            count = 0
    return 0
