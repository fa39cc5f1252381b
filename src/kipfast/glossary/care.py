"""Where a term keeps its sense inside a longer one. A user's own terms always do."""

import re
from collections.abc import Mapping
from functools import cache

from kipfast._core.settings import EntryFlag, Sort
from kipfast.glossary.claims import Claim
from kipfast.glossary.entry import ADDITIONS
from kipfast.glossary.mesh_terms import branch_number
from kipfast.glossary.tables import TableRow
from kipfast.glossary.trees import Trees

_SUBSTANCE, _DISEASE, _ORGANISM = map(int, (Sort.SUBSTANCE, Sort.DISEASE, Sort.ORGANISM))
_GUARDED, _ENCLOSES = int(EntryFlag.GUARDED), int(EntryFlag.ENCLOSES)
_GENERIC, _OPEN = int(EntryFlag.GENERIC), int(EntryFlag.OPEN)

_BRANCHES = {_SUBSTANCE: ("D",), _DISEASE: ("C", "F03"), _ORGANISM: ("B",)}
_SMALL_MOLECULES = "D01", "D02", "D03", "D04"
_ABOUT_DISEASES = re.compile(r"C23\.550(\.288|\.291|$)")  # Disease, Syndrome and the like
_SEAL_SHIFT = len(Sort)


def rows_of(claims: Mapping[str, Claim], trees: Trees) -> dict[str, TableRow]:
    """Each phrase's row of the core's table, but for what other phrases and its senses give it."""
    rows, known, above = {}, dict[tuple[str, ...], tuple[int, int, int]](), cache(trees.above)
    for key, claim in claims.items():
        concept = claim.concept
        if (places := trees.places_of(concept)) not in known:
            known[places] = _care_of(concept, trees)
        flags, branch, sorts = known[places]
        if not claim.is_guarded:
            flags = sorts = 0
        # Annotators differ on where the names that we add begin, so those hide no other.
        elif not ((sorts & _DISEASE and claim.source in ADDITIONS) or _extends_name(key, claims)):
            flags |= _ENCLOSES
            # "orthostatic hypotension" is a hypotension, but "yellow fever" is not a "fever".
            if sorts & _DISEASE and (inner := _concepts_at_end(key, claims)):
                is_true = inner - {concept} <= above(concept)
                flags |= _OPEN * (is_true and not any(_is_generic(each, trees) for each in inner))
        rows[key] = claim.flags | flags, branch, sorts, 0, concept
    return rows


def _care_of(concept: str, trees: Trees) -> tuple[int, int, int]:
    """Flags, the branch, and a byte with its sorts and those that lose their sense inside it.

    "insulin" stands in "insulin resistance", but not "sodium" in "sodium valproate", nor "tumor"
    in "tumor necrosis factor".
    """
    sorts = sum(sort for sort, branches in _BRANCHES.items() if trees.is_in(branches, concept))
    seals = sorts & ~_SUBSTANCE
    if sorts & _SUBSTANCE:
        seals |= _DISEASE | _SUBSTANCE * trees.is_in(_SMALL_MOLECULES, concept)
    branch = next(map(branch_number, trees.numbers_of(concept)), 0)
    return _GUARDED | _GENERIC * _is_generic(concept, trees), branch, sorts | seals << _SEAL_SHIFT


def _concepts_at_end(key: str, claims: Mapping[str, Claim]) -> set[str]:
    found = set()
    while key := key.partition(" ")[2]:
        if (claim := claims.get(key)) and claim.concept:
            found.add(claim.concept)
    return found


def _extends_name(key: str, claims: Mapping[str, Claim]) -> bool:
    """Whether it is its concept's name and one more word, as "COVID-19 pandemic" is."""
    start = claims.get(key.rpartition(" ")[0])
    return start is not None and start.concept == claims[key].concept and not start.is_synonym


def _is_generic(concept: str, trees: Trees) -> bool:
    numbers = trees.numbers_of(concept)
    return bool(numbers) and all(map(_ABOUT_DISEASES.match, numbers))
