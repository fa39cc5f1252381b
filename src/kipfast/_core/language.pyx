"""English as the core reads it: the lexicon, the affix rules and the compiled tagging rules."""

from libc.stdint cimport UINT8_MAX, UINT16_MAX, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from kipfast._core.table cimport Record, Slot, TableView, record_of, table_of

CHARACTERS = CHARACTER_COUNT
FOLD_SHIFT = CLASS_BITS
TAGS = TAG_COUNT
MAX_CONDITIONS = CONDITIONS
MAX_FOLD = LONGEST_FOLD
REACH = RULE_REACH
FIXED_PLANES = TAG_COUNT + SPARE_PLANES


cdef int check(bint holds, str rule) except -1:
    """The stages index arrays by this data, with no check of their own."""
    if not holds:
        raise ValueError(f"the language's data breaks a limit of the core: {rule}")
    return 0


cdef int check_tag_and_kind(size_t tag, size_t kind) except -1:
    return check(tag < TAG_COUNT and kind < KIND_COUNT, f"{TAGS} tags and {<int>KIND_COUNT} kinds")


cdef int check_characters(bytes characters, bytes folds) except -1:
    cdef const uint32_t* entries = <const uint32_t*><char*>characters
    cdef const uint8_t* sizes = folds
    cdef size_t offset, room = len(folds), longest = 0
    cdef uint32_t entry
    check(len(characters) == CHARACTER_COUNT * sizeof(uint32_t), "an entry for each character")
    for entry in entries[:CHARACTER_COUNT]:
        offset = entry >> CLASS_BITS
        longest = max(longest, sizes[offset] if offset + LONGEST_FOLD < room else room)
    return check(longest <= LONGEST_FOLD < room, f"{MAX_FOLD} bytes in a character's fold")


cdef int check_lexicon(Table lexicon) except -1:
    cdef const Slot* slot
    cdef const Record* record
    cdef size_t tag = 0, kind = 0, note = 0
    for slot in lexicon.slots[:lexicon.slot_count]:
        record = record_of(&lexicon, slot)
        if record != NULL:
            tag, kind = max(tag, slot.tag), max(kind, slot.category)
            note = max(note, record.note_size)
    check_tag_and_kind(tag, kind)
    return check(note <= LONGEST_NOTE, f"{<int>LONGEST_NOTE} bytes in a listed normal form")


cdef int check_rule_words(Table words, size_t planes) except -1:
    cdef const Slot* slot
    cdef const Record* record
    check(FIXED_PLANES <= planes <= UINT16_MAX, "65,535 planes")
    for slot in words.slots[:words.slot_count]:
        record = record_of(&words, slot)
        check(record != NULL and record.number < planes, "a word's plane exists")
        check(slot.flags < CUE_COUNT, f"{CUE_COUNT - TAG_COUNT} cue words")
        check_tag_and_kind(slot.tag, 0)
    return 0


cdef Affixes pack_affixes(list rules, bint anywhere, list owners):
    cdef bytearray packed = bytearray((len(rules) + 1) * sizeof(Affix))
    cdef Affixes affixes
    cdef Affix* affix
    cdef bytes pattern, replacement
    cdef uint8_t number, chain
    check(len(rules) < UINT8_MAX, "254 affix rules of a sort")
    owners.append(packed)
    memset(&affixes, 0, sizeof(Affixes))
    affixes.rules = <const Affix*><char*>packed
    for number in reversed(range(1, len(rules) + 1)):
        affix = <Affix*>affixes.rules + number
        text, new_text, affix.tag, affix.kind = rules[number - 1]
        check_tag_and_kind(affix.tag, affix.kind)
        pattern, replacement = text.encode(), new_text.encode()
        if not anywhere < len(pattern) <= AFFIX_SIZE or len(replacement) > len(pattern):
            raise ValueError(f"the affix rule for {text!r} has the wrong length")
        memcpy(affix.pattern, <char*>pattern, len(pattern))
        memcpy(affix.replacement, <char*>replacement, len(replacement))
        affix.pattern_size, affix.replacement_size = len(pattern), len(replacement)
        chain = pair_chain(pattern) if anywhere else pattern[-1]
        affix.next, affixes.chains[chain] = affixes.chains[chain], number
    return affixes


cdef bytes pack_steps(steps, size_t planes):
    cdef Step step
    cdef int i
    check(len(steps) <= MOST_STEPS, f"{<int>MOST_STEPS} steps of tagging")
    packed = []
    for step.source, step.target, step.copies, conditions in steps:
        check(max(step.source, step.target) < (planes if step.copies else TAG_COUNT), "known tags")
        for i in range(CONDITIONS):  # a spare condition repeats one that holds anyway
            step.planes[i], step.offsets[i] = (
                conditions[i] if i < len(conditions) else (step.source, 0)
            )
            check(step.planes[i] < planes and abs(step.offsets[i]) <= RULE_REACH, "a rule's reach")
        packed.append((<char*>&step)[:sizeof(Step)])
    return b"".join(packed)


cdef class Language:
    """Immutable, and shared by every engine and thread."""

    def __init__(
        self, bytes characters not None, bytes folds not None, TableView lexicon not None,
        TableView markup not None, plurals, spellings, suffixes, program,
    ):
        cdef bytes steps = pack_steps(program.steps, program.plane_count)
        cdef bytes wakes = b"".join([
            program.wakes.get(plane, 0).to_bytes(sizeof(Steps), "little")
            for plane in range(program.plane_count)
        ])
        cdef bytes kinds = b"".join([
            program.kind_planes.get(kind, 0).to_bytes(sizeof(uint16_t), "little")
            for kind in range(KIND_COUNT)
        ])
        check_characters(characters, folds)
        check_lexicon(lexicon.table)
        check_rule_words(table_of(program.words), program.plane_count)
        self.owners = [characters, folds, lexicon, markup, program.words, steps, wakes, kinds]
        self.grammar = Grammar(
            characters=<const uint32_t*><char*>characters,
            folds=folds,
            lexicon=lexicon.table,
            rule_words=table_of(program.words),
            markup=markup.table,
            plurals=pack_affixes(plurals, False, self.owners),
            spellings=pack_affixes(spellings, True, self.owners),
            suffixes=pack_affixes(suffixes, False, self.owners),
            steps=<const Step*><char*>steps,
            tagging_steps=program.tagging_steps,
            step_count=len(program.steps),
            plane_count=program.plane_count,
            wakes=<const Steps*><char*>wakes,
            kind_planes=<const uint16_t*><char*>kinds,
        )
