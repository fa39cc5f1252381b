from libc.stdint cimport uint32_t

from kipfast._core.document cimport Document, Text
from kipfast._core.indexer cimport Indexer, Thesaurus
from kipfast._core.memory cimport Buffer
from kipfast._core.ranker cimport Ranker, Weights
from kipfast._core.results cimport Results
from kipfast._core.selection cimport Cut
from kipfast._core.settings cimport Settings
from kipfast._core.store cimport Store
from kipfast._core.vocabulary cimport Vocabulary


cdef struct Request:
    # What is wanted of one text.
    Text text
    bint keyphrases
    Cut keyphrase_cut
    bint mentions
    const Thesaurus* index      # NULL if no headings are wanted
    Cut heading_cut


cdef class Workspace:
    cdef Document document
    cdef Vocabulary vocabulary
    cdef Buffer keys


cdef class Engine:
    cdef Settings settings
    cdef Ranker short_ranker
    cdef Ranker long_ranker
    cdef tuple owners
    cdef list idle

    cdef Workspace borrow(self)
    cdef Results new_results(self)
    cdef int read(self, Workspace workspace, Text text) except -1 nogil
    cdef int find_terms(self, Workspace workspace, Text text) except -1 nogil
    cdef int list_candidates(self, Document* document, uint32_t lead) except -1 nogil
    cdef int find_candidates(self, Workspace workspace, Text text) except -1 nogil
    cdef int find_enough(self, Workspace workspace, Text text, Cut cut) except -1 nogil
    cdef const Weights* weights_for(self, const Document* document) noexcept nogil
    cdef int keep_best(self, Workspace workspace, Cut cut, Store* store) except -1 nogil
    cdef int process(
        self, Workspace workspace, const Request* request, Store* store
    ) except -1 nogil


cdef class Batch:
    cdef readonly tuple texts
    cdef Results results
    cdef Results headed         # those that hold the headings
