"""Gives a text the MeSH headings that an indexer would.

Each word and mentioned concept votes for the headings that its papers had. Their vectors add up
to the text's, which speaks for common headings such as Humans. A network then weighs the clues for
each of the most promising.
"""

from libc.math cimport sqrtf
from libc.stdlib cimport qsort
from libc.string cimport memset

from kipfast._core.bits cimport CACHE_LINE, power_of_two, prefetch, rough_log2
from kipfast._core.memory cimport Arena, take, take_zeroed
from kipfast._core.network cimport Case, Network, chance_of, run_network
from kipfast._core.selection cimport order_roughly, wanted_count
from kipfast._core.statistics cimport UNIT
from kipfast._core.table cimport Bytes, TableView, locate, row_of
from kipfast._core.voters cimport NAMED, SHORT_TEXT_SQUARES, WORD, list_voters

cdef enum:
    WEIGHED_AT_ONCE = 16
    MOST_NOMINEES = 56
    COMMON_HEADINGS = 256   # are all measured against the text's vector
    LEAST_COMMON_CONTEXT = -4
    VECTOR_UNIT = 1024      # stands for 1 in the text's vector
    LARGEST_COMPONENT = 16
    VOTE_UNIT = 0xFFFF
    # In a nominee's promise:
    MENTION_WEIGHT = 3
    CONTEXT_WEIGHT = 3
    SUM_SCALE = 4

VECTOR_SIZE = DIMENSIONS
NOMINEES = MOST_NOMINEES
NOT_A_HEADING = NO_HEADING


cdef class Indexer:
    """Over bytes that it keeps alive. A ballot is checked when it is read, and the rest here."""

    def __cinit__(
        self, TableView ballots not None, const uint8_t[::1] descriptors,
        const uint8_t[::1] vectors, const uint8_t[::1] texts, const uint8_t[::1] base,
        Network network not None,
    ):
        cdef size_t count = descriptors.shape[0] // sizeof(Descriptor)
        cdef const Descriptor* each
        if not (
            0 < count < NO_HEADING and <size_t>vectors.shape[0] == count * DIMENSIONS
            and texts.shape[0] and <size_t>base.shape[0] == DIMENSIONS * sizeof(float)
            and (<size_t>&descriptors[0] | <size_t>&base[0]) % sizeof(float) == 0
            and network.net.features == CLUE_COUNT and network.net.categories == 1
        ):
            raise ValueError("an indexer's parts do not fit together")
        self.owners = ballots, descriptors, vectors, texts, base, network
        self.index = Thesaurus(
            ballots.table, <const Descriptor*>&descriptors[0], <const int8_t*>&vectors[0],
            <const char*>&texts[0], <const float*>&base[0], count, &network.net,
        )
        for each in self.index.descriptors[:count]:
            if <Py_ssize_t>each.id + each.id_size + each.name_size > texts.shape[0]:
                raise ValueError("a heading's name lies outside its table")


cdef inline size_t vector_size(const Ballot* ballot) noexcept nogil:
    return DIMENSIONS if ballot.scale != 0 else 0


cdef inline const int8_t* vector_of(const Ballot* ballot) noexcept nogil:
    return <const int8_t*>(ballot + 1)


cdef inline const Vote* votes_of(const Ballot* ballot) noexcept nogil:
    return <const Vote*>(vector_of(ballot) + vector_size(ballot))


cdef int fetch_ballots(Election* election, const Thesaurus* index, Arena* arena) except -1 nogil:
    cdef uint32_t i, count = election.voters.count
    cdef Bytes* rows = <Bytes*>take(arena, count * sizeof(Bytes))
    cdef const Ballot* ballot
    election.ballots = <const Ballot**>take_zeroed(arena, count * sizeof(Ballot*))
    for i in range(count):
        prefetch(locate(&index.ballots, election.voters.all[i].hash))
    for i in range(count):
        rows[i] = row_of(&index.ballots, election.voters.all[i].hash)
        prefetch(rows[i].data)
        prefetch(rows[i].data + min(rows[i].size, <size_t>CACHE_LINE))
    for i in range(count):
        ballot = <const Ballot*>rows[i].data
        if rows[i].size >= sizeof(Ballot) and rows[i].size == (
            sizeof(Ballot) + vector_size(ballot) + ballot.vote_count * sizeof(Vote)
        ):
            election.ballots[i] = ballot
    return 0


cdef void embed(int16_t* vector, const Election* election, const Thesaurus* index) noexcept nogil:
    cdef float[DIMENSIONS] sums
    cdef const Ballot* ballot
    cdef float weight, squares = SHORT_TEXT_SQUARES
    cdef uint32_t i, j
    memset(sums, 0, sizeof(sums))
    for i in range(election.voters.count):
        ballot = election.ballots[i]
        if ballot != NULL and vector_size(ballot):
            weight = election.voters.all[i].prominence
            squares += weight * weight
            weight *= ballot.scale
            for j in range(DIMENSIONS):
                sums[j] += weight * vector_of(ballot)[j]
    for j in range(DIMENSIONS):
        weight = sums[j] / sqrtf(squares) + index.base[j]
        weight = weight if weight > -LARGEST_COMPONENT else -LARGEST_COMPONENT
        vector[j] = <int16_t>(min(weight, <float>LARGEST_COMPONENT) * VECTOR_UNIT)


cdef inline int32_t dot(const int16_t* wide, const int8_t* narrow) noexcept nogil:
    cdef int32_t j, total = 0
    for j in range(DIMENSIONS):
        total += wide[j] * <int16_t>narrow[j]
    return total


cdef inline float context_of(
    const Thesaurus* index, const int16_t* vector, uint32_t heading
) noexcept nogil:
    cdef int32_t total = dot(vector, index.vectors + <size_t>heading * DIMENSIONS)
    return index.descriptors[heading].bias + index.descriptors[heading].scale * total / VECTOR_UNIT


cdef struct Tally:
    Nominee* nominees
    uint32_t count
    uint32_t* numbers       # by heading, hashed; 0 is none
    uint32_t mask


cdef inline Nominee* nominee_for(Tally* tally, uint32_t heading) noexcept nogil:
    cdef uint32_t position = heading & tally.mask
    while tally.numbers[position] and (
        tally.nominees[tally.numbers[position] - 1].heading != heading
    ):
        position = (position + 1) & tally.mask
    if tally.numbers[position] == 0:
        memset(tally.nominees + tally.count, 0, sizeof(Nominee))
        tally.nominees[tally.count].heading = heading
        tally.count += 1
        tally.numbers[position] = tally.count
    return tally.nominees + tally.numbers[position] - 1


cdef inline void cast(
    Tally* tally, const Voter* voter, const Ballot* ballot, uint32_t headings
) noexcept nogil:
    cdef const Vote* vote
    cdef Nominee* nominee
    cdef float chance
    if ballot.names < headings:
        nominee_for(tally, ballot.names).mention = voter
    for vote in votes_of(ballot)[:ballot.vote_count]:
        if vote.heading < headings:
            nominee, chance = nominee_for(tally, vote.heading), vote.chance * (<float>1 / VOTE_UNIT)
            nominee.best[voter.kind] = max(nominee.best[voter.kind], chance)
            chance *= voter.prominence
            nominee.sums[voter.kind] += chance
            nominee.votes += 1
            nominee.speaker = voter if chance > nominee.strongest else nominee.speaker
            nominee.strongest = max(nominee.strongest, chance)


cdef inline float promise_of(const Nominee* nominee, const Thesaurus* index) noexcept nogil:
    cdef float promise = nominee.promise + nominee.strongest
    promise += nominee.sums[<int>WORD] + nominee.sums[<int>NAMED]
    if nominee.mention != NULL:
        promise += (
            MENTION_WEIGHT * nominee.mention.prominence
            * index.descriptors[nominee.heading].follow_rate / UNIT
        )
    return promise


cdef int nominate(
    Election* election, const Thesaurus* index, Document* document, Links links
) except -1 nogil:
    cdef int16_t[DIMENSIONS] vector
    cdef uint32_t i, most = COMMON_HEADINGS
    cdef Tally tally
    cdef int32_t* ranks
    cdef uint32_t* order
    cdef float context
    list_voters(&election.voters, document, links)
    fetch_ballots(election, index, &document.arena)
    for i in range(election.voters.count):
        if election.ballots[i] != NULL:
            most += election.ballots[i].vote_count + (election.ballots[i].names != NO_HEADING)
    election.count = 0
    if most == COMMON_HEADINGS:  # nothing in the text speaks for a heading
        return 0
    most = min(most, index.count)
    tally = Tally(<Nominee*>take(&document.arena, most * sizeof(Nominee)), 0, NULL, 0)
    tally.mask = power_of_two(most + most // 2 + 1) - 1
    tally.numbers = <uint32_t*>take_zeroed(&document.arena, (tally.mask + 1) * sizeof(uint32_t))
    embed(vector, election, index)
    for i in range(min(index.count, <uint32_t>COMMON_HEADINGS)):
        context = context_of(index, vector, i)
        if context > LEAST_COMMON_CONTEXT:
            nominee_for(&tally, i).promise = CONTEXT_WEIGHT * chance_of(context)
    for i in range(election.voters.count):
        if election.ballots[i] != NULL:
            cast(&tally, election.voters.all + i, election.ballots[i], index.count)
    ranks = <int32_t*>take(&document.arena, tally.count * sizeof(int32_t))
    order = <uint32_t*>take(&document.arena, tally.count * sizeof(uint32_t))
    for i in range(tally.count):
        tally.nominees[i].promise = promise_of(tally.nominees + i, index)
        ranks[i] = rough_log2(tally.nominees[i].promise + <float>1 / UNIT, UNIT)
    order_roughly(ranks, tally.count, <uint8_t*>take(&document.arena, tally.count), order)
    election.count = min(tally.count, <uint32_t>MOST_NOMINEES)
    election.nominees = <Nominee**>take(&document.arena, election.count * sizeof(Nominee*))
    for i in range(election.count):
        election.nominees[i] = tally.nominees + order[i]
        prefetch(index.vectors + <size_t>election.nominees[i].heading * DIMENSIONS)
        prefetch(index.descriptors + election.nominees[i].heading)
    for i in range(election.count):
        election.nominees[i].context = context_of(index, vector, election.nominees[i].heading)
    return 0


cdef inline int32_t fixed(float value) noexcept nogil:
    value = value if value > -LARGEST_COMPONENT else -LARGEST_COMPONENT
    return <int32_t>(min(value, <float>LARGEST_COMPONENT) * UNIT)


cdef inline int32_t log_after_one(float value) noexcept nogil:
    return rough_log2(1 + value, UNIT)


cdef void describe_nominee(
    int32_t* clues, const Election* election, const Thesaurus* index, const Nominee* nominee
) noexcept nogil:
    cdef const Descriptor* descriptor = index.descriptors + nominee.heading
    cdef const Voter* mention = nominee.mention
    memset(clues, 0, CLUE_COUNT * sizeof(int32_t))
    if mention != NULL:
        clues[<int>IS_MENTIONED] = UNIT
        clues[<int>MENTIONS] = rough_log2(mention.count, UNIT)
        clues[<int>MENTIONED_IN_TITLE] = mention.in_title * UNIT
        clues[<int>FIRST_MENTION] = log_after_one(mention.first)
        clues[<int>MENTIONED_RATE] = descriptor.follow_rate
    clues[<int>FOLLOW_RATE] = descriptor.follow_rate
    clues[<int>MENTIONING_PAPERS] = descriptor.mentioning_papers
    clues[<int>HEADING_SHARE] = descriptor.share
    clues[<int>DEPTH] = descriptor.depth
    clues[<int>BEST_WORD_VOTE] = fixed(nominee.best[<int>WORD])
    clues[<int>BEST_CONCEPT_VOTE] = fixed(nominee.best[<int>NAMED])
    clues[<int>WORD_VOTES] = log_after_one(SUM_SCALE * nominee.sums[<int>WORD])
    clues[<int>CONCEPT_VOTES] = log_after_one(SUM_SCALE * nominee.sums[<int>NAMED])
    clues[<int>STRONGEST_VOTE] = fixed(nominee.strongest)
    clues[<int>VOTER_COUNT] = log_after_one(nominee.votes)
    clues[<int>CONTEXT] = fixed(nominee.context)
    clues[<int>PROMISE] = log_after_one(nominee.promise)
    clues[<int>PROMISE_GAP] = log_after_one(election.nominees[0].promise) - clues[<int>PROMISE]
    clues[<int>TEXT_VOTERS] = log_after_one(election.voters.count)


cdef int likeliest_first(const void* left, const void* right) noexcept nogil:
    cdef const Nominee* a = (<const Nominee**>left)[0]
    cdef const Nominee* b = (<const Nominee**>right)[0]
    if a.chance != b.chance:
        return -1 if a.chance > b.chance else 1
    return <int>a.heading - <int>b.heading


cdef uint32_t elect(Election* election, const Thesaurus* index, Cut cut) noexcept nogil:
    """Put those that pass in front, the likeliest first, and return their number."""
    cdef int32_t[WEIGHED_AT_ONCE][CLUE_COUNT] clues
    cdef Case[WEIGHED_AT_ONCE] cases
    cdef uint32_t i, size, first = 0, passed = 0
    while first < election.count:
        nominees = election.nominees + first
        size = min(election.count - first, <uint32_t>WEIGHED_AT_ONCE)
        for i in range(size):
            describe_nominee(clues[i], election, index, nominees[i])
            cases[i] = Case(&clues[i][0], &index.descriptors[nominees[i].heading].group, 0)
        run_network(index.net, cases, size)
        for i in range(size):
            nominees[i].chance = chance_of(cases[i].log_odds)
        first += size
    for i in range(election.count):
        if election.nominees[i].chance > cut.min_score:
            election.nominees[passed] = election.nominees[i]
            passed += 1
    if passed:
        qsort(election.nominees, passed, sizeof(Nominee*), likeliest_first)
    return min(passed, wanted_count(cut, election.count))


cdef const Voter* speaker_for(
    const Election* election, const Thesaurus* index, const Nominee* nominee
) noexcept nogil:
    """Its mention, or its strongest voter, or else the one whose vector leans most toward it."""
    cdef const Voter* best = nominee.mention if nominee.mention != NULL else nominee.speaker
    cdef int16_t[DIMENSIONS] own
    cdef const Ballot* ballot
    cdef float lean, most = 0
    cdef uint32_t i
    if best != NULL:
        return best
    for i in range(DIMENSIONS):
        own[i] = index.vectors[<size_t>nominee.heading * DIMENSIONS + i]
    for i in range(election.voters.count):
        ballot = election.ballots[i]
        if ballot != NULL and vector_size(ballot):
            lean = dot(own, vector_of(ballot)) * ballot.scale * election.voters.all[i].prominence
            if lean > most or best == NULL:
                best, most = election.voters.all + i, lean
    return best
