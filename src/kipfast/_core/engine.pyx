"""The pipeline: tokenise, look up, tag, find candidates, score, keep the best."""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.stdlib cimport free

from kipfast._core.abbreviations cimport find_definitions
from kipfast._core.bits cimport CACHE_LINE, clear_vector_state, prefetch
from kipfast._core.candidates cimport count_candidates, forget_candidates
from kipfast._core.concepts cimport headings_of, mentions_of
from kipfast._core.document cimport MAX_PHRASE_WORDS, MOST_REWRITES, is_long_document
from kipfast._core.indexer cimport Election, elect, nominate
from kipfast._core.language cimport Language
from kipfast._core.matcher cimport match_glossary
from kipfast._core.memory cimport allocate, free_arena
from kipfast._core.mentions cimport Links, find_links
from kipfast._core.names cimport find_names
from kipfast._core.noun_phrases cimport find_occurrences
from kipfast._core.plain_text cimport make_plain
from kipfast._core.ranker cimport Ranking, choose_contenders, opening_of, rank
from kipfast._core.scorer cimport score_by_formula
from kipfast._core.selection cimport select_best, wanted_count
from kipfast._core.sentences cimport read_sentences
from kipfast._core.synonyms cimport Linkage
from kipfast._core.store cimport (
    finish_text, reserve_rows, store_headings, store_keyphrases, store_mentions,
)
from kipfast._core.table cimport Layers, TableView, append_hash, table_of
from kipfast._core.tagger cimport tag_tokens
from kipfast._core.tokenizer cimport load_text, narrow_text, split_tokens, text_of
from kipfast._core.topic cimport Topic, find_topic, is_of_another_field
from kipfast._core.vocabulary cimport free_vocabulary, look_up_tokens
from kipfast._core.words cimport lay_out_words

MAX_WORDS = MAX_PHRASE_WORDS

cdef enum:
    FEWEST_THINNED = 90     # words; a shorter text too often needs every candidate
    MOST_THINNED = 100_000  # a second try takes as much memory again
    USUAL_ROWS = 10
    FETCHED_BYTES = 4096


@cython.final
cdef class Workspace:
    """The scratch memory of one call at a time."""

    def __cinit__(self):
        cdef int length
        self.document.hash_powers[0] = 1
        for length in range(MAX_PHRASE_WORDS):
            self.document.hash_powers[length + 1] = append_hash(
                self.document.hash_powers[length], 0
            )

    def __dealloc__(self):
        free_arena(&self.document.arena)
        free_vocabulary(&self.vocabulary)
        free(self.keys.data)


cdef Layers layers_of(tuple views) except *:
    cdef TableView base, overlay
    base, overlay = views
    if base is None:
        raise TypeError("an overlay needs a base")
    return Layers(table_of(overlay), table_of(base))


@cython.final
cdef class Engine:
    """Immutable settings, and workspaces to lend, so that any number of threads may share it.

    `glossary` and `statistics` are each a base table and an overlay or None. `rankers` are those
    for short and for long documents, or None for the papers' formula.
    """

    def __cinit__(
        self, Language language not None, *, tuple glossary not None, tuple statistics not None,
        TableView blocked, double x, double y, double unknown_weight, uint32_t min_words,
        uint32_t max_words, rankers, TableView senses=None, TableView topics=None,
    ):
        if not 1 <= min_words <= max_words <= MAX_PHRASE_WORDS:
            raise ValueError(f"min_words and max_words must be in order, from 1 to {MAX_WORDS}")
        if rankers is not None:
            self.short_ranker, self.long_ranker = <Ranker?>rankers[0], <Ranker?>rankers[1]
        self.settings = Settings(
            &language.grammar, layers_of(glossary), layers_of(statistics), table_of(blocked),
            table_of(senses), table_of(topics), x, y, unknown_weight, min_words, max_words,
            rankers is not None,
        )
        self.owners, self.idle = (glossary, senses, topics, language, statistics, blocked), []

    @property
    def unknown_weight(self):
        return self.settings.unknown_weight

    cdef Workspace borrow(self):
        """Append it to `idle` when done, but not after an error: it may be half changed."""
        return self.idle.pop() if self.idle else Workspace()

    cdef Results new_results(self):
        cdef Results results = Results.__new__(Results)
        results.glossary, results.senses = self.settings.glossary, self.settings.senses
        results.topics, results.owner = self.settings.topics, self.owners
        return results

    cdef int read(self, Workspace workspace, Text text) except -1 nogil:
        cdef Document* document = &workspace.document
        cdef int rewrites
        clear_vector_state()
        document.grammar = self.settings.grammar
        load_text(document, text)
        for rewrites in range(MOST_REWRITES + 1):
            split_tokens(document, self.settings.grammar)
            look_up_tokens(&workspace.vocabulary, document, &self.settings)
            if rewrites == MOST_REWRITES or not make_plain(document, self.settings.grammar):
                break
            narrow_text(document)
        return read_sentences(document, &workspace.vocabulary, &self.settings)

    cdef int find_terms(self, Workspace workspace, Text text) except -1 nogil:
        cdef Document* document = &workspace.document
        cdef const Settings* settings = &self.settings
        self.read(workspace, text)
        tag_tokens(document, settings.grammar, settings.grammar.step_count)
        lay_out_words(document, &workspace.vocabulary)
        match_glossary(document, &settings.glossary)
        if settings.trained:
            find_definitions(document, &settings.glossary)
        return 0

    cdef int list_candidates(self, Document* document, uint32_t lead) except -1 nogil:
        """Past the lead it leaves out most that cannot contend. Returns whether enough do."""
        find_occurrences(document, &self.settings, lead)
        count_candidates(document, &self.settings)
        return self.settings.trained and choose_contenders(document, self.weights_for(document))

    cdef int find_candidates(self, Workspace workspace, Text text) except -1 nogil:
        return self.find_enough(workspace, text, Cut(UINT32_MAX, 100, 0, False))

    cdef int find_enough(self, Workspace workspace, Text text, Cut cut) except -1 nogil:
        """If finalists are all that is wanted, it makes do with the contenders (2% faster)."""
        cdef Document* document = &workspace.document
        cdef const Weights* weights
        self.find_terms(workspace, text)
        if self.settings.trained:
            find_names(document)
            weights = self.weights_for(document)
            if cut.count <= weights.finalists and cut.percent == 100 and (
                FEWEST_THINNED <= document.word_count <= MOST_THINNED
            ):
                if self.list_candidates(
                    document, max(document.title_words, opening_of(document, weights))
                ):
                    return 0
                forget_candidates(document)
        self.list_candidates(document, document.word_count)
        return 0

    cdef const Weights* weights_for(self, const Document* document) noexcept nogil:
        if is_long_document(document):
            return &self.long_ranker.weights
        return &self.short_ranker.weights

    cdef int keep_best(self, Workspace workspace, Cut cut, Store* store) except -1 nogil:
        cdef Document* document = &workspace.document
        cdef uint32_t scored = document.candidate_count, wanted = wanted_count(cut, scored)
        cdef Ranking ranking
        if self.settings.trained:
            scored = rank(
                &ranking, document, &self.settings, self.weights_for(document),
                Linkage(&workspace.vocabulary, &workspace.keys), wanted,
            )
            if cut.shortlisted:
                wanted = min(wanted, ranking.shortlist)
        else:
            score_by_formula(document, self.settings.unknown_weight)
        wanted = select_best(document.ranked, scored, wanted, cut.min_score)
        return store_keyphrases(store, document, &workspace.vocabulary, wanted)

    cdef int process(
        self, Workspace workspace, const Request* request, Store* store
    ) except -1 nogil:
        cdef Document* document = &workspace.document
        cdef Topic topic
        cdef Links links
        cdef Election election
        if request.keyphrases:
            self.find_enough(workspace, request.text, request.keyphrase_cut)
            self.keep_best(workspace, request.keyphrase_cut, store)
        else:
            self.find_terms(workspace, request.text)
        if request.mentions or request.index != NULL:
            find_topic(&topic, document, &self.settings.topics)
            find_links(
                &links, document, &workspace.vocabulary, &self.settings, &workspace.keys, &topic
            )
        if request.mentions:
            store_mentions(store, document, links)
        if request.index != NULL and not is_of_another_field(&topic):
            nominate(&election, request.index, document, links)
            election.count = elect(&election, request.index, request.heading_cut)
            store_headings(store, document, links, &election, request.index)
        return finish_text(store, document)

    def extract(
        self, text, uint32_t count, double percent, double min_score, bint shortlisted=False,
        on_foreign=bool,
    ):
        """`on_foreign` is called if the text is not English."""
        cdef Request request = Request(
            text_of(text), True, Cut(count, percent, min_score, shortlisted), False, NULL,
            cut_for(None, 0),
        )
        cdef Workspace workspace = self.borrow()
        cdef Results results = self.new_results()
        with nogil:
            self.process(workspace, &request, &results.store)
        self.idle.append(workspace)
        if results.store.foreign_texts:
            on_foreign()
        return results.keyphrases(text, 0)

    def run(self, texts, keyphrases=None, bint mentions=False, headings=None, indexer=None):
        """Many texts in one stretch without the GIL.

        `keyphrases` and `headings` are each None, or a count for each text, a percentage, a
        least score and whether to stop where the shortlist does.
        """
        cdef Batch batch = Batch.__new__(Batch)
        cdef Workspace workspace = self.borrow()
        cdef Request* requests = NULL
        cdef Store* store
        cdef const Thesaurus* index = NULL
        cdef size_t i, size
        if headings is not None:
            index = &(<Indexer?>indexer).index
        batch.texts, batch.results = tuple(texts), self.new_results()
        batch.headed = batch.results
        batch.results.owner += (indexer,)
        size, store = len(batch.texts), &batch.results.store
        try:
            requests = <Request*>allocate(size * sizeof(Request))
            for i in range(size):
                requests[i] = Request(
                    text_of(batch.texts[i]), keyphrases is not None, cut_for(keyphrases, i),
                    mentions, index, cut_for(headings, i),
                )
            if keyphrases is not None:
                reserve_rows(store, size * USUAL_ROWS)
            with nogil:
                for i in range(size):
                    fetch_text(requests[min(i + 1, size - 1)].text)
                    self.process(workspace, requests + i, store)
        finally:
            free(requests)
        self.idle.append(workspace)
        return batch


cdef inline void fetch_text(Text text) noexcept nogil:
    """While the one before it is worked on (1% faster)."""
    cdef size_t line, size = min(<size_t>text.length * text.width, <size_t>FETCHED_BYTES)
    for line in range(size // CACHE_LINE):
        prefetch(<const char*>text.data + line * CACHE_LINE)


cdef inline Cut cut_for(tuple selection, size_t text) except *:
    if selection is None:
        return Cut(0, 0, 0, False)
    return Cut(selection[0][text], selection[1], selection[2], selection[3])


@cython.final
cdef class Batch:
    """The results of `Engine.run`. Iterating gives each text's list of keyphrases."""

    def __len__(self):
        return len(self.texts)

    @property
    def foreign_texts(self):
        """How many are not English."""
        return self.results.store.foreign_texts

    def __iter__(self):
        cdef Py_ssize_t i
        for i in range(len(self.texts)):
            yield self.results.keyphrases(self.texts[i], i)

    def mentions(self):
        cdef Py_ssize_t i
        for i in range(len(self.texts)):
            yield mentions_of(self.results, self.texts[i], i)

    def headings(self):
        cdef Py_ssize_t i
        for i in range(len(self.texts)):
            yield headings_of(self.headed, i)

    def take_headings(self, Batch other not None):
        """From another engine's run over the same texts."""
        if other.texts != self.texts:
            raise ValueError("the batches have different texts")
        self.headed = other.headed
