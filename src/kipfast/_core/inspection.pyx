"""The pipeline stopped part of the way: keys, tags, and what a score was made of."""

from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free

from kipfast._core.document cimport Candidate, Document, Range, Span, Token, is_long_document
from kipfast._core.engine cimport Engine, Workspace
from kipfast._core.features cimport (
    CATEGORY_COUNT, FEATURE_COUNT, SCREEN_FEATURES, Finalist, describe_for_screen,
)
from kipfast._core.indexer cimport CLUE_COUNT, Election, Indexer, describe_nominee, nominate
from kipfast._core.language cimport INITIALS
from kipfast._core.linking cimport FREE, Reference, Use, refer_to
from kipfast._core.memory cimport Buffer
from kipfast._core.mentions cimport Link, Links, find_links
from kipfast._core.normal_forms cimport Analysis, analyse
from kipfast._core.plain_text cimport as_string
from kipfast._core.ranker cimport Ranking, rank
from kipfast._core.results cimport id_of
from kipfast._core.scorer cimport sum_of_weights
from kipfast._core.synonyms cimport Linkage
from kipfast._core.statistics cimport UNIT
from kipfast._core.tagger cimport tag_tokens
from kipfast._core.tokenizer cimport load_text, text_of
from kipfast._core.topic cimport Topic, find_topic
from kipfast._core.vocabulary cimport look_up_tokens, write_key
from kipfast._core.voters cimport Voter, Voters, list_voters
from kipfast._core.words cimport lay_out_words


cdef str key_of(Workspace workspace, Span span):
    cdef Buffer key = Buffer(NULL, 0, 0)
    try:
        write_key(&key, &workspace.vocabulary, &workspace.document, span)
        return key.data[:key.size].decode() if key.size else ""
    finally:
        free(key.data)


def normalise(Engine engine not None, phrase):
    """The phrase's key, and whether it is a single word written as an acronym."""
    cdef Workspace workspace = engine.borrow()
    cdef Document* document = &workspace.document
    engine.read(workspace, text_of(phrase))
    lay_out_words(document, &workspace.vocabulary)
    key = key_of(workspace, Span(0, document.word_count))
    capitals = document.word_count == 1 and (document.tokens[0].reading.flags & INITIALS) != 0
    engine.idle.append(workspace)
    return key, capitals


cdef int read_tokens(Engine engine, Workspace workspace, str text, tokens) except -1:
    """Take the caller's tokens, which `text` joins with spaces, in place of our own."""
    cdef Document* document = &workspace.document
    cdef Token* token
    cdef uint32_t start = 0
    load_text(document, text_of(text))
    for string in tokens:
        if not string:
            raise ValueError("a token is empty")
        token = document.tokens + document.token_count
        token.start, token.end = start, start + len(string)
        start = token.end + 1
        document.token_count += 1
    return look_up_tokens(&workspace.vocabulary, document, &engine.settings)


def tag(Engine engine not None, text_or_tokens, bint forms=False):
    """Each token's (text, folded form or "", kind, tag), after the tagging rules."""
    cdef Workspace workspace = engine.borrow()
    cdef Document* document = &workspace.document
    cdef const Token* token
    cdef Analysis analysis
    if isinstance(text_or_tokens, str):
        text = text_or_tokens
        engine.read(workspace, text_of(text))
    else:
        tokens = tuple(text_or_tokens)
        text = " ".join(tokens)
        read_tokens(engine, workspace, text, tokens)
    grammar = engine.settings.grammar
    tag_tokens(document, grammar, grammar.tagging_steps)
    rows, form = [], ""
    for token in document.tokens[:document.token_count]:
        if forms:
            analyse(&analysis, grammar, &document.text, token.start, token.end, False)
            form = analysis.form[:analysis.form_size].decode()
        wording = as_string(&document.text, Range(token.start, token.end))
        rows.append((wording, form, token.reading.kind, token.reading.tag))
    engine.idle.append(workspace)
    return rows


cdef class Evidence:
    """One document's candidates, finalists first, and the numbers that they were scored by."""

    cdef readonly list keys
    cdef readonly list sums         # S
    cdef readonly bint is_long
    cdef readonly bytes screened    # float32, a row for each candidate
    cdef readonly bytes features    # float32, a row for each finalist, as are the rest
    cdef readonly bytes categories  # uint8
    cdef readonly list logits
    cdef readonly list faults


cdef bytes as_floats(const int32_t* values, int count):
    cdef float[FEATURE_COUNT] floats
    cdef int i
    for i in range(count):
        floats[i] = <float>values[i] / UNIT
    return (<char*>floats)[:count * sizeof(float)]


cdef void add_ranking(Evidence evidence, Engine engine, Workspace workspace) except *:
    cdef Document* document = &workspace.document
    cdef Linkage linkage = Linkage(&workspace.vocabulary, &workspace.keys)
    cdef Ranking ranking
    cdef const Finalist* finalist
    cdef int32_t[SCREEN_FEATURES] values
    cdef uint32_t i
    weights = engine.weights_for(document)
    rank(&ranking, document, &engine.settings, weights, linkage, document.candidate_count)
    screened, features, categories = [], [], []
    for i in range(document.candidate_count):
        levels = ranking.screening.levels[ranking.order[i]]
        describe_for_screen(values, document.ranked[i].candidate, levels, document)
        screened.append(as_floats(values, SCREEN_FEATURES))
    for i in range(ranking.finalist_count):
        finalist = ranking.finalists + i
        evidence.logits.append(finalist.log_odds)
        evidence.faults.append(finalist.faults)
        features.append(as_floats(finalist.values, FEATURE_COUNT))
        categories.append((<char*>finalist.categories)[:CATEGORY_COUNT])
    evidence.features, evidence.categories = b"".join(features), b"".join(categories)
    evidence.screened = b"".join(screened)


def gather_evidence(Engine engine not None, text):
    cdef Workspace workspace = engine.borrow()
    cdef Document* document = &workspace.document
    cdef Evidence evidence = Evidence()
    cdef const Candidate* candidate
    cdef uint32_t i
    engine.find_candidates(workspace, text_of(text))
    evidence.is_long = is_long_document(document)
    evidence.keys, evidence.sums = [], []
    evidence.logits, evidence.faults = [], []
    if engine.settings.trained:
        add_ranking(evidence, engine, workspace)
    for i in range(document.candidate_count):
        candidate = document.ranked[i].candidate
        evidence.keys.append(key_of(workspace, candidate.span))
        evidence.sums.append(
            sum_of_weights(document, candidate.span, engine.settings.unknown_weight)
        )
    engine.idle.append(workspace)
    return evidence


cdef Links links_in(Engine engine, Workspace workspace, text) except *:
    cdef Document* document = &workspace.document
    cdef Topic topic
    cdef Links links
    engine.find_terms(workspace, text_of(text))
    find_topic(&topic, document, &engine.settings.topics)
    find_links(&links, document, &workspace.vocabulary, &engine.settings, &workspace.keys, &topic)
    return links


def read_voters(Engine engine not None, text):
    """The text's Voter structs, as bytes."""
    cdef Workspace workspace = engine.borrow()
    cdef Voters voters
    list_voters(&voters, &workspace.document, links_in(engine, workspace, text))
    data = (<char*>voters.all)[:voters.count * sizeof(Voter)]
    engine.idle.append(workspace)
    return data


def read_terms(Engine engine not None, text):
    """The text's topic as bytes, and each mention's (key, concept, form, neighbours, in title)."""
    cdef Workspace workspace = engine.borrow()
    cdef Document* document = &workspace.document
    cdef Links links = links_in(engine, workspace, text)
    cdef Topic topic
    cdef Reference reference
    cdef Link link
    cdef list mentions = []
    find_topic(&topic, document, &engine.settings.topics)
    for link in links.all[:links.count]:
        workspace.keys.size = 0
        refer_to(&reference, &workspace.keys, document, &workspace.vocabulary, Use(link.span, FREE))
        mentions.append((
            workspace.keys.data[:reference.key_size].decode(), id_of(link.concept), reference.form,
            (reference.neighbours[0], reference.neighbours[1]),
            link.span.first < document.title_words,
        ))
    engine.idle.append(workspace)
    return (<char*>topic.values)[:sizeof(Topic)], mentions


def read_nominees(Engine engine not None, Indexer indexer not None, text):
    """The number of each heading that is considered, and their clues as 32-bit integers."""
    cdef Workspace workspace = engine.borrow()
    cdef int32_t[CLUE_COUNT] clues
    cdef Election election
    cdef uint32_t i
    cdef list headings = [], rows = []
    nominate(&election, &indexer.index, &workspace.document, links_in(engine, workspace, text))
    for i in range(election.count):
        describe_nominee(clues, &election, &indexer.index, election.nominees[i])
        headings.append(election.nominees[i].heading)
        rows.append((<char*>clues)[:sizeof(clues)])
    engine.idle.append(workspace)
    return headings, b"".join(rows)
