"""Copies what was chosen out of the workspace, without the GIL."""

from libc.stdint cimport uint16_t
from libc.stdlib cimport free

from kipfast._core.bits cimport prefetch
from kipfast._core.document cimport Candidate, Occurrence, short_form_of, total_count
from kipfast._core.indexer cimport Descriptor, speaker_for
from kipfast._core.linking cimport clearest_use, meaning_of_definition, refer_to
from kipfast._core.memory cimport append_bytes, extend, reserve
from kipfast._core.voters cimport INDEXED_WORDS, NAMED, Voter

cdef enum:
    USUAL_KEY_SIZE = 12
    USUAL_COUNT = 3
    USUAL_WORDS = 28        # for each row


cdef inline int store_wording(
    Wording* wording, Store* store, const Document* document, Span span
) except -1 nogil:
    """With each run of white space as one space."""
    cdef Range part = plain_range(document, span)
    cdef uint32_t i, code = 0, before
    wording[0] = Wording(range_of(document, span), store.wordings.size // sizeof(uint32_t), 0)
    if document.origins == NULL:
        return 0
    for i in range(part.start, part.end):
        before, code = code, spaced_code_at(&document.text, i)
        if not code == before == c' ':
            append_bytes(&store.wordings, &code, sizeof(code))
            wording.plain_length += 1
    return 0


cdef inline Range* list_ranges(
    Range* target, const Document* document, const Candidate* candidate
) noexcept nogil:
    cdef const Occurrence* occurrence = candidate.latest
    while occurrence != NULL:
        target[0] = range_of(document, Span(occurrence.first, candidate.span.length))
        target += 1
        occurrence = occurrence.previous
    return target


cdef int reserve_rows(Store* store, size_t count) except -1 nogil:
    """Room for this many usual rows, which saves copying them as the store grows."""
    reserve(&store.kept, count * sizeof(Kept) + 1)
    reserve(&store.keys, count * USUAL_KEY_SIZE + 1)
    reserve(&store.vectors, count * USUAL_WORDS * sizeof(uint16_t) + 1)
    return reserve(&store.spans, count * USUAL_COUNT * sizeof(Range) + 1)


cdef int store_keyphrases(
    Store* store, const Document* document, const Vocabulary* vocabulary, uint32_t count
) except -1 nogil:
    """Append the document's first `count` ranked candidates."""
    cdef Kept* row = <Kept*>extend(&store.kept, count * sizeof(Kept))
    cdef const Candidate* candidate
    cdef Range* ranges
    cdef uint32_t i
    for i in range(count):  # gains 1%
        span = document.ranked[i].candidate.span
        prefetch(vocabulary.lemmas.strings.data + document.words[span.first].lemma.text)
        prefetch(vocabulary.lemmas.strings.data + document.words[last_word(span)].lemma.text)
    append_bytes(&store.vectors, document.vectors, document.word_count * sizeof(uint16_t))
    for i in range(count):
        candidate = document.ranked[i].candidate
        row.score, row.count = document.ranked[i].score, total_count(candidate)
        row.text = store.summaries.size // sizeof(Summary)
        store_wording(&row.wording, store, document, candidate.span)
        refer_to(&row.own, &store.keys, document, vocabulary, clearest_use(document, candidate))
        row.meaning = row.own
        if candidate.definition != NULL:
            refer_to(
                &row.meaning, &store.keys, document, vocabulary,
                meaning_of_definition(document, candidate.definition),
            )
        row.spans = store.spans.size // sizeof(Range)
        ranges = <Range*>extend(&store.spans, row.count * sizeof(Range))
        ranges = list_ranges(ranges, document, candidate)
        if short_form_of(candidate) != NULL:
            list_ranges(ranges, document, short_form_of(candidate))
        row += 1
    return 0


cdef int store_mentions(Store* store, const Document* document, Links links) except -1 nogil:
    cdef Linked* row = <Linked*>extend(&store.linked, links.count * sizeof(Linked))
    cdef uint32_t i
    for i in range(links.count):
        store_wording(&row[i].wording, store, document, links.all[i].span)
        row[i].concept = links.all[i].concept
    return 0


cdef int store_uses(
    Buffer* spans, const Document* document, Links links, const Voter* voter
) except -1 nogil:
    """Append where the voter occurs, and return how often."""
    cdef size_t before = spans.size
    cdef Range found
    cdef uint32_t i
    if voter.kind == NAMED:
        for i in range(links.count):
            if links.all[i].voter == voter.hash:
                found = range_of(document, links.all[i].span)
                append_bytes(spans, &found, sizeof(Range))
    else:
        for i in range(voter.first, min(document.word_count, <uint32_t>INDEXED_WORDS)):
            if document.words[i].lemma == document.words[voter.first].lemma:
                found = range_of(document, Span(i, 1))
                append_bytes(spans, &found, sizeof(Range))
    return (spans.size - before) // sizeof(Range)


cdef int store_headings(
    Store* store, const Document* document, Links links, const Election* election,
    const Thesaurus* index,
) except -1 nogil:
    cdef Assigned* row = <Assigned*>extend(&store.assigned, election.count * sizeof(Assigned))
    cdef const Descriptor* descriptor
    cdef const Voter* voter
    cdef uint32_t i
    for i in range(election.count):
        descriptor = index.descriptors + election.nominees[i].heading
        row[i] = Assigned(
            election.nominees[i].chance, Concept(index.texts + descriptor.id, descriptor.id_size),
            descriptor.name_size, store.spans.size // sizeof(Range), 0,
        )
        voter = speaker_for(election, index, election.nominees[i])
        if voter != NULL:
            row[i].span_count = store_uses(&store.spans, document, links, voter)
    return 0


cdef int finish_text(Store* store, const Document* document) except -1 nogil:
    (<Summary*>extend(&store.summaries, sizeof(Summary)))[0] = Summary(
        store.kept.size // sizeof(Kept), store.linked.size // sizeof(Linked),
        store.assigned.size // sizeof(Assigned), store.vectors.size // sizeof(uint16_t),
    )
    store.foreign_texts += document.has_foreign
    return 0


cdef void free_store(Store* store) noexcept nogil:
    free(store.summaries.data)
    free(store.kept.data)
    free(store.linked.data)
    free(store.assigned.data)
    free(store.keys.data)
    free(store.spans.data)
    free(store.wordings.data)
    free(store.vectors.data)
