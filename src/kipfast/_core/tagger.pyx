"""Runs transformation rules in order, each on 64 tokens at a time.

As in Brill's tagger, a rule sees what earlier rules did, and not its own changes.
"""

from libc.stdint cimport uint8_t, uint64_t

from kipfast._core.bits cimport BLOCK, BLOCKS_AT_ONCE, Blocks, Cloned, gather, lowest_bit, require
from kipfast._core.document cimport Token
from kipfast._core.language cimport CONDITIONS, RULE_REACH, STEP_BLOCKS, STOP, Step, Steps
from kipfast._core.memory cimport take_zeroed

cdef enum:
    # Blocks overlap, so that a neighbour is a shift away. A block's margins are copies of the
    # blocks beside it, and as wide as a rule's reach.
    MARGIN = RULE_REACH
    BLOCK_TOKENS = BLOCK - 2 * MARGIN
    GROUP = BLOCKS_AT_ONCE

require(CONDITIONS == 3, "`find_hits` spells out each condition")

cdef uint64_t OWN = ((<uint64_t>1 << BLOCK_TOKENS) - 1) << MARGIN


cdef struct Planes:
    uint64_t* bits
    size_t blocks           # in each plane, in whole groups
    uint8_t* used           # for each plane of a word or a kind, whether a token is in it
    uint64_t* hits          # one more plane, with an empty block at each end


cdef inline Py_ssize_t first_token(Py_ssize_t block) noexcept nogil:
    """The token at the block's lowest bit. The first place of all belongs to token -1."""
    return block * BLOCK_TOKENS - MARGIN - 1


cdef void fill(Planes planes, const Token* tokens, Py_ssize_t count) noexcept nogil:
    """The text is read as if a sentence ended just before and just after it."""
    cdef Py_ssize_t block, start
    cdef size_t kind, word, stride = planes.blocks
    cdef const Token* token
    cdef uint64_t* bits
    cdef uint64_t bit
    for block in range((count + 1) // BLOCK_TOKENS + 1):
        start, bits = first_token(block), planes.bits + block
        bit = <uint64_t>1 << (max(start, 0) - start)
        for token in tokens[max(start, 0):min(start + BLOCK, count)]:
            kind, word = token.reading.kind_plane, token.reading.plane
            bits[token.reading.tag * stride] |= bit
            bits[kind * stride] |= bit
            bits[word * stride] |= bit
            planes.used[kind] = planes.used[word] = True
            bit <<= 1
        bits[<size_t>STOP * stride] |= bit  # which is 0 unless the text ends in this block
    planes.bits[<size_t>STOP * stride] |= <uint64_t>1 << MARGIN


cdef inline Blocks* groups_of(Planes planes, size_t plane) noexcept nogil:
    return <Blocks*>(planes.bits + plane * planes.blocks)


cdef inline uint64_t find_hits(Planes planes, const Step* step) noexcept nogil:
    cdef const Blocks* source = groups_of(planes, step.source)
    cdef const Blocks* first = groups_of(planes, step.planes[0])
    cdef const Blocks* second = groups_of(planes, step.planes[1])
    cdef const Blocks* third = groups_of(planes, step.planes[2])
    cdef int first_shift = MARGIN + step.offsets[0], second_shift = MARGIN + step.offsets[1]
    cdef int third_shift = MARGIN + step.offsets[2]
    cdef Blocks hits, found = source[0] ^ source[0]
    cdef uint64_t any_found = 0, own = OWN
    cdef size_t i
    for i in range(planes.blocks // GROUP):
        hits = (first[i] >> first_shift) & (second[i] >> second_shift) & (third[i] >> third_shift)
        hits = source[i] & (hits << <int>MARGIN) & own
        (<Blocks*>planes.hits)[i] = hits
        found |= hits
    for i in range(GROUP):
        any_found |= (<uint64_t*>&found)[i]
    return any_found


cdef inline void move(Planes planes, const Step* step, Token* tokens) noexcept nogil:
    """Only a real token changes its tag, since no rule changes STOP."""
    cdef uint64_t* source = planes.bits + step.source * planes.blocks
    cdef uint64_t* target = planes.bits + step.target * planes.blocks
    cdef const uint64_t* hits = planes.hits
    cdef uint64_t moved
    cdef size_t block
    for block in range(planes.blocks):
        moved = hits[block] | (hits[block - 1] >> BLOCK_TOKENS) | (hits[block + 1] << BLOCK_TOKENS)
        target[block] |= moved
        source[block] &= ~moved
        moved = hits[block]
        while moved:
            tokens[first_token(block) + lowest_bit(moved)].reading.tag = step.target
            moved &= moved - 1


cdef inline void unite(Planes planes, const Step* step) noexcept nogil:
    cdef const Blocks* source = groups_of(planes, step.source)
    cdef Blocks* target = groups_of(planes, step.target)
    cdef size_t i
    for i in range(planes.blocks // GROUP):
        target[i] |= source[i]


cdef inline Steps woken_steps(Planes planes, const Grammar* grammar) noexcept nogil:
    """Most rules name a word or a kind that the document lacks."""
    cdef Steps woken = grammar.wakes[<size_t>STOP]
    cdef const Steps* more
    cdef uint64_t used
    cdef size_t i, block
    for block in range(grammar.plane_count // BLOCK + 1):
        used = gather(planes.used + block * BLOCK)
        while used:
            more = grammar.wakes + block * BLOCK + lowest_bit(used)
            used &= used - 1
            for i in range(STEP_BLOCKS):
                woken.bits[i] |= more.bits[i]
    return woken


cdef Cloned run_steps(
    Planes planes, const Grammar* grammar, size_t count, Token* tokens
) noexcept nogil:
    cdef Steps woken = woken_steps(planes, grammar)
    cdef const Step* step
    cdef uint64_t waiting
    cdef size_t block
    for block in range((count + BLOCK - 1) // BLOCK):
        waiting = woken.bits[block]
        if count < (block + 1) * BLOCK:
            waiting &= (<uint64_t>1 << (count % BLOCK)) - 1
        while waiting:
            step = grammar.steps + block * BLOCK + lowest_bit(waiting)
            waiting &= waiting - 1
            if step.copies:
                unite(planes, step)
            elif find_hits(planes, step):
                move(planes, step, tokens)


cdef int tag_tokens(Document* document, const Grammar* grammar, size_t steps) except -1 nogil:
    cdef size_t blocks = ((document.token_count + 1) // (GROUP * BLOCK_TOKENS) + 1) * GROUP
    cdef Planes planes = Planes(
        <uint64_t*>take_zeroed(&document.arena, grammar.plane_count * blocks * sizeof(uint64_t)),
        blocks,
        <uint8_t*>take_zeroed(&document.arena, grammar.plane_count + BLOCK),
        <uint64_t*>take_zeroed(&document.arena, (blocks + 2) * sizeof(uint64_t)) + 1,
    )
    fill(planes, document.tokens, document.token_count)
    run_steps(planes, grammar, steps, document.tokens)
    return 0
