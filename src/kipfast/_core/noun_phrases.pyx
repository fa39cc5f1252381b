"""Finds the runs of words that may be occurrences of a candidate, and the traits of each.

A run has a trait if its first word starts it, each later word carries it on, and its last word
ends it. So each word has three sets of traits, and a run's traits are their intersection:

    traits(first .. last) = starts[first] & links[first + 1] & ... & links[last] & ends[last]

With W for WHOLE, O for OPENING, C for CLOSING and I for WIDE:

    word      the    acute   kidney   injury   healed
    tag       DET    ADJ     NOUN     NOUN     VERB
    starts    OC     WOCI    WCI      WCI      OC
    links     OC     OCI     WOCI     WOCI     OC
    ends      -      O       OI       WOCI     OC

    acute kidney injury   WOCI & WOCI & WOCI & WOCI = WOCI   a whole noun phrase
    acute kidney          WOCI & WOCI        & OI   = OI     its opening part
    kidney injury         WCI  & WOCI        & WOCI = WCI    its closing part

The last keeps W only if it has `max_words`: that is how a noun phrase that is too long keeps its
last words.

A run starts at every word, and all grow together by a word at a time. Each has one byte of traits
and no loop here branches, so the compiler takes many runs at once. `has(role, X) & T` reads as
"T if the role has X".
"""

from libc.stdint cimport UINT8_MAX, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from kipfast._core.bits cimport BLOCK, Cloned, bit_count, gather, highest_bit, lowest_bit, require
from kipfast._core.document cimport (
    AFTER_POSSESSIVE, AFTER_SIGN, CLEAR, CLOSING, CONTENT, EMPTY, HEAD, IN_LEAD, IN_WIDE_PHRASE,
    LABELS, LEAD_WORDS, LISTED, MAX_PHRASE_WORDS, MAY_END, MEANINGFUL, MODIFIER, OPENING, OPENS,
    RUN, STANDS_ALONE, STARTS_TOKEN, WHOLE, WIDE, Definition, Occurrence, Occurrences, Span, Word,
)
from kipfast._core.memory cimport take, take_zeroed

cdef enum:
    AFTER_GAP = AFTER_SIGN | AFTER_POSSESSIVE

require(EMPTY <= UINT8_MAX, "a run's traits are one byte")
require(IN_WIDE_PHRASE <= UINT8_MAX, "a lemma keeps one byte of its roles")
require(<int>MAX_PHRASE_WORDS <= <int>BLOCK, "one spare block covers the longest run")


cdef struct Runs:
    # By word, in whole blocks and one more. Here LISTED only says that no sign intervenes.
    uint8_t* links
    uint8_t* ends
    uint8_t* usable         # IN_WIDE_PHRASE if a RUN may hold this word
    uint8_t* new_tokens     # 1 if this word starts a token
    uint8_t* reach          # the length of the longest glossary match or wanted span from here
    # Of the run that starts here, at the present length:
    uint8_t* traits         # `starts`, and its `links` so far
    uint8_t* tokens
    uint8_t* found          # its traits if it ends here
    size_t blocks


cdef inline uint16_t has(uint16_t role, uint16_t bits) noexcept nogil:
    """All ones or all zeros, as wide as a role."""
    return -<uint16_t>((role & bits) != 0)


cdef inline uint8_t if_so(bint condition) noexcept nogil:
    """All ones or all zeros, as wide as a set of traits."""
    return -<uint8_t>condition


cdef inline uint8_t keep_if(uint8_t traits, uint8_t trait, uint8_t mask) noexcept nogil:
    """The traits, but that one only where the mask is all ones."""
    return traits & (~trait | mask)


cdef inline uint16_t continues(uint16_t role, uint16_t following) noexcept nogil:
    """Within adjective* noun+."""
    return ~has(following, AFTER_GAP) & (
        (has(role, MODIFIER) & has(following, MODIFIER))
        | (has(role, MODIFIER | HEAD) & has(following, HEAD))
    )


cdef void mark_links(const uint16_t* roles, size_t count, uint8_t* links) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(<Py_ssize_t>count):
        links[i] = <uint8_t>(
            OPENING | CLOSING | IN_LEAD
            | (has(roles[i], CLEAR) & LISTED)
            | (~has(roles[i], MEANINGFUL) & EMPTY)
            | (has(roles[i], CONTENT) & ~has(roles[i], AFTER_SIGN) & RUN)
            | (has(roles[i], IN_WIDE_PHRASE) & ~has(roles[i], AFTER_GAP) & WIDE)
            | (continues(roles[i - 1], roles[i]) & WHOLE)
        )


cdef void mark_starts(
    const uint16_t* roles, size_t count, const uint8_t* links, uint8_t* starts
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        starts[i] = <uint8_t>(has(roles[i], STARTS_TOKEN) & (
            (links[i] & (CLOSING | LISTED | EMPTY))
            | (has(roles[i], CONTENT) & RUN)
            | (has(roles[i], OPENS) & (WHOLE | WIDE))
            | (~has(links[i], WHOLE) & OPENING)
        ))
    for i in range(min(count, <size_t>LEAD_WORDS)):
        starts[i] |= IN_LEAD


cdef void mark_ends(
    const uint16_t* roles, size_t count, const uint8_t* links, uint8_t* ends
) noexcept nogil:
    """A wide phrase ends at a noun, or at the "drug" of "drug-induced".

    It cuts "type 2 diabetes" on neither side of the label.
    """
    cdef uint16_t role, following, cuts_label
    cdef size_t i
    for i in range(count):
        role, following = roles[i], roles[i + 1]
        cuts_label = has(following, LABELS) | (has(role, LABELS) & has(following, HEAD))
        ends[i] = <uint8_t>(has(role, MAY_END) & has(role, CONTENT) & (
            RUN | LISTED | EMPTY | OPENING | IN_LEAD
            | (~has(following, HEAD) & CLOSING)
            | (has(role, HEAD) & ~links[i + 1] & WHOLE)
            | (has(role, HEAD) & ~cuts_label & WIDE)
            | (~has(following, STARTS_TOKEN) & WIDE)
        ))


cdef inline uint8_t longest_of(uint64_t lengths) noexcept nogil:
    """Bit n stands for n + 1 words; no bit gives 0."""
    return highest_bit((lengths << 1) | 1)


cdef inline void read_lemmas(
    const Document* document, Span span, uint32_t fewest, Runs runs
) noexcept nogil:
    cdef const Word* word = document.words + span.first
    cdef size_t i
    for i in range(span.first, span.first + span.length):
        uses = &word.lemma.uses
        runs.usable[i] = uses.roles & if_so(uses.count >= fewest)
        runs.reach[i] = longest_of(word.matches | uses.wanted)
        word += 1


cdef inline void mark_lemmas(
    const Document* document, bint with_terms, uint32_t lead, Runs runs
) noexcept nogil:
    """A word that no noun phrase of the document has cannot be part of a candidate's run.

    Past the lead, nor can one that is said once, but in a glossary's term or a definition.
    """
    cdef const uint16_t* roles = document.roles
    cdef const Definition* definition
    cdef size_t i, count = document.word_count
    while lead < count and roles[lead] & CONTENT:
        lead += 1
    read_lemmas(document, Span(0, lead), 1, runs)
    read_lemmas(document, Span(lead, count - lead), 2, runs)
    for definition in document.definitions[:document.definition_count]:
        read_lemmas(document, definition.short_form, 1, runs)
        read_lemmas(document, definition.long_form, 1, runs)
    if not with_terms:
        memset(runs.reach, 0, count)
    for i in range(runs.blocks * BLOCK):
        runs.traits[i] = keep_if(runs.traits[i], RUN, if_so(runs.usable[i] & IN_WIDE_PHRASE != 0))
    for i in range(runs.blocks * BLOCK):
        runs.links[i] = keep_if(runs.links[i], RUN, if_so(runs.usable[i] & IN_WIDE_PHRASE != 0))
    for i in range(runs.blocks * BLOCK):
        runs.new_tokens[i] = (roles[i] & STARTS_TOKEN) != 0
    for i in range(runs.blocks * BLOCK):
        runs.reach[i] &= if_so((runs.reach[i] > 1) | ((roles[i] & STANDS_ALONE) != 0))
    memset(runs.tokens, 1, count)


cdef inline uint64_t advance(
    Runs runs, size_t start, uint8_t length, uint8_t fewest, uint8_t most, uint8_t* alive
) noexcept nogil:
    """One block of runs: their traits if they end at this length, and then one word more.

    Returns a bit for each that may be an occurrence.
    """
    cdef uint8_t[BLOCK] traits, tokens, occurs, ended
    cdef const uint8_t* ends = runs.ends + start + length - 1
    cdef const uint8_t* links = runs.links + start + length
    cdef const uint8_t* new_tokens = runs.new_tokens + start + length
    cdef const uint8_t* reach = runs.reach + start
    cdef uint8_t trait, going = 0
    cdef size_t i
    for i in range(BLOCK):
        traits[i], tokens[i] = runs.traits[start + i], runs.tokens[start + i]
        trait = keep_if(traits[i] & ends[i], LISTED, if_so(reach[i] >= length))
        ended[i] = keep_if(trait, WHOLE, if_so((trait & OPENING) != 0) | if_so(tokens[i] == most))
        occurs[i] = ((trait & (RUN | LISTED)) != 0) & ((trait & EMPTY) == 0) & (tokens[i] >= fewest)
        tokens[i] += new_tokens[i]
        traits[i] &= links[i] & if_so(tokens[i] <= most)
        going |= keep_if(traits[i] & (RUN | LISTED), LISTED, if_so(reach[i] > length))
    memcpy(runs.traits + start, traits, BLOCK)
    memcpy(runs.tokens + start, tokens, BLOCK)
    memcpy(runs.found + start, ended, BLOCK)
    alive[0] = going
    return gather(occurs)


cdef int list_occurrences(
    Document* document, const uint64_t* occurs, size_t blocks, const uint8_t* traits, bint listed
) except -1 nogil:
    """Those of the present length. From here on LISTED says that the glossary has the run."""
    cdef Occurrences* found = document.occurrences + document.longest
    cdef const Word* words = document.words
    cdef uint32_t this_length = <uint32_t>listed << (document.longest - 1)
    cdef Occurrence* occurrence
    cdef size_t block, first
    cdef uint64_t bits
    found.count = 0
    for block in range(blocks):
        found.count += bit_count(occurs[block])
    found.all = occurrence = <Occurrence*>take(&document.arena, found.count * sizeof(Occurrence))
    for block in range(blocks):
        bits = occurs[block]
        while bits:
            first = block * BLOCK + lowest_bit(bits)
            occurrence.first = first
            occurrence.traits = keep_if(
                traits[first], LISTED, if_so((words[first].matches & this_length) != 0)
            )
            occurrence += 1
            bits &= bits - 1
    return 0


cdef Cloned mark_words(
    const Document* document, bint with_terms, uint32_t lead, const Runs* runs
) noexcept nogil:
    cdef size_t count = runs.blocks * BLOCK
    mark_links(document.roles, count, runs.links)
    mark_starts(document.roles, count, runs.links, runs.traits)
    mark_ends(document.roles, count, runs.links, runs.ends)
    mark_lemmas(document, with_terms, lead, runs[0])


cdef Cloned advance_all(
    const Runs* runs, uint8_t length, const Settings* settings, uint8_t* alive, uint64_t* occurs
) noexcept nogil:
    cdef size_t block
    for block in range(runs.blocks):
        occurs[block] = alive[block] and advance(
            runs[0], block * BLOCK, length, settings.min_words, settings.max_words, alive + block
        )


cdef inline uint8_t* by_word(Document* document, size_t blocks) except NULL nogil:
    return <uint8_t*>take_zeroed(&document.arena, (blocks + 1) * BLOCK)


cdef int find_occurrences(
    Document* document, const Settings* settings, uint32_t lead
) except -1 nogil:
    cdef size_t block, count = document.word_count, blocks = count // BLOCK + 1
    cdef Runs runs = Runs(
        links=by_word(document, blocks), ends=by_word(document, blocks),
        new_tokens=by_word(document, blocks), reach=by_word(document, blocks),
        traits=by_word(document, blocks), tokens=by_word(document, blocks),
        found=by_word(document, blocks), usable=by_word(document, blocks), blocks=blocks,
    )
    cdef uint64_t* occurs = <uint64_t*>take(&document.arena, blocks * sizeof(uint64_t))
    cdef uint8_t* alive = <uint8_t*>memset(take(&document.arena, blocks), True, blocks)
    cdef uint8_t any_alive = True
    mark_words(document, settings.trained, lead, &runs)
    document.longest = 0
    while any_alive and document.longest < MAX_PHRASE_WORDS:
        document.longest += 1
        advance_all(&runs, document.longest, settings, alive, occurs)
        any_alive = False
        for block in range(blocks):
            any_alive |= alive[block]
        list_occurrences(document, occurs, blocks, runs.found, settings.trained)
    return 0
