"""English as the core reads it: the lexicon, the affix rules and the compiled tagging rules."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from .table cimport TableView, table_of

CHARACTERS = CHARACTER_COUNT
FOLD_SHIFT = CLASS_BITS
KINDS = KIND_COUNT
MAX_CONDITIONS = CONDITIONS


cdef bytes pack_affixes(rules):
    cdef Affix affix
    cdef bytes pattern, replacement
    packed = []
    for text, new_text, tag, kind in rules:
        pattern, replacement = text.encode(), new_text.encode()
        if not 0 < len(pattern) <= AFFIX_SIZE or len(replacement) > len(pattern) + 1:
            raise ValueError(f"the affix rule for {text!r} is too long")
        memcpy(affix.pattern, <char*>pattern, len(pattern))
        memcpy(affix.replacement, <char*>replacement, len(replacement))
        affix.pattern_size, affix.replacement_size = len(pattern), len(replacement)
        affix.tag, affix.kind = tag, kind
        packed.append((<char*>&affix)[:sizeof(Affix)])
    return b"".join(packed)


cdef Affixes keep_affixes(rules, list owners):
    cdef bytes packed = pack_affixes(rules)
    owners.append(packed)
    return Affixes(<const Affix*><char*>packed, len(packed) // sizeof(Affix))


cdef bytes pack_steps(steps):
    cdef Step step
    cdef int i
    packed = []
    for step.source, step.target, step.copies, conditions in steps:
        for i in range(CONDITIONS):  # a spare condition repeats one that holds anyway
            step.planes[i], step.offsets[i] = (
                conditions[i] if i < len(conditions) else (step.source, 0)
            )
        packed.append((<char*>&step)[:sizeof(Step)])
    return b"".join(packed)


cdef class Language:
    """Immutable, and shared by every engine and thread."""

    def __init__(
        self, bytes characters not None, bytes folds not None, TableView lexicon not None,
        plurals, spellings, suffixes, program,
    ):
        cdef bytes steps = pack_steps(program.steps)
        if len(characters) != CHARACTER_COUNT * sizeof(uint32_t):
            raise ValueError("the character table has the wrong size")
        self.owners = [characters, folds, lexicon, program.words, steps]
        self.grammar = Grammar(
            characters=<const uint32_t*><char*>characters,
            folds=folds,
            lexicon=lexicon.table,
            rule_words=table_of(program.words),
            plurals=keep_affixes(plurals, self.owners),
            spellings=keep_affixes(spellings, self.owners),
            suffixes=keep_affixes(suffixes, self.owners),
            steps=<const Step*><char*>steps,
            tagging_steps=program.tagging_steps,
            step_count=len(program.steps),
            plane_count=program.plane_count,
        )
