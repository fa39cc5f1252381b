"""A profile at one moment: its phrases over a base glossary, and the core's tables from them.

Each table is made when it is first needed, from the one that was made last and what differs.
"""

from hashlib import blake2b
from typing import Any, NamedTuple

from kipfast._core.settings import EntryFlag
from kipfast._core.table import TableView, build_table
from kipfast._support.cached import cached_property
from kipfast.glossary import Glossary
from kipfast.glossary.tables import (
    ABSENT,
    OF_LONGER_PHRASES,
    PHRASE,
    TableRow,
)
from kipfast.glossary.weights import Weights
from kipfast.language.english import normalise
from kipfast.pipeline.engines import BLOCKED
from kipfast.profiles.evidence import Evidence, Statistics
from kipfast.profiles.layered import Layered, LayeredTable
from kipfast.profiles.records import ProfilePhrase
from kipfast.scoring.model import CountsByKey

_CAPITALS, _CONCEPT, _KEYWORD = map(int, (EntryFlag.CAPITALS, EntryFlag.CONCEPT, EntryFlag.KEYWORD))


def _own_row(in_base: TableRow, phrase: ProfilePhrase | None) -> TableRow:
    """A key's row, but for what longer phrases give it."""
    flags, branch, sorts, n, concept = in_base
    if phrase is None or (phrase.state != "refused" and flags & _CONCEPT):
        return in_base
    if phrase.state == "refused":
        return ABSENT
    if not flags & PHRASE:
        flags |= PHRASE | _KEYWORD | _CAPITALS
    is_acronym = " " not in phrase.key and normalise(phrase.text)[1]
    return flags if is_acronym else flags & ~_CAPITALS, branch, sorts, n, concept


class Tables(NamedTuple):
    """The weights of the base's phrases, plus those added and learned, less those refused."""

    phrases: Layered[ProfilePhrase]
    weights: Weights
    glossary: LayeredTable[TableRow]
    blocked: LayeredTable[TableRow]

    def updated(self, phrases: Layered[ProfilePhrase]) -> "Tables":
        """A key stays a prefix when its phrase goes, which costs a look-up and changes nothing."""
        before, rows, blocks = self.weights, {}, {}
        joining: list[str] = []
        leaving: list[str] = []
        for key in phrases.changed_since(self.phrases):
            phrase, old = phrases.get(key), before.row(key)
            flags, branch, sorts, _, concept = _own_row(before.base.get(key) or ABSENT, phrase)
            flags = (flags & ~OF_LONGER_PHRASES) | (old[0] & OF_LONGER_PHRASES)
            if (row := (flags, branch, sorts, old[3], concept)) != old:
                rows[key] = row
            if (flags ^ old[0]) & PHRASE:
                (joining if flags & PHRASE else leaving).append(key)
            if phrase and phrase.state == "refused":
                blocks[key] = BLOCKED
            elif self.blocked.rows.get(key):
                blocks[key] = ABSENT
        groups = before.follow(rows, joining, leaving)
        glossary = self.glossary.updated(rows)
        weights = Weights(before.x, before.y, groups, before.base, glossary.view)
        return Tables(phrases, weights, glossary, self.blocked.updated(blocks))


class _Latest:
    """What the overlays of one profile on one base have made last. Any will do to start from."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.statistics: Statistics | None = None


class Overlay:
    """Immutable, so threads share it freely, and pickled whole, so it needs no file."""

    def __init__(self, base: Glossary, phrases: Layered[ProfilePhrase], evidence: Evidence) -> None:
        self.base, self.phrases, self.evidence = base, phrases, evidence
        empty: LayeredTable[TableRow] = LayeredTable(build_table)
        self._latest = _Latest(Tables(Layered(), base.weights, empty, empty))

    def after(
        self, base: Glossary, phrases: Layered[ProfilePhrase], evidence: Evidence
    ) -> "Overlay":
        if base is self.base and phrases is self.phrases and evidence is self.evidence:
            return self
        overlay = Overlay(base, phrases, evidence)
        if base is self.base:
            overlay._latest = self._latest
        return overlay

    def refuses(self, key: str) -> bool:
        phrase = self.phrases.get(key)
        return phrase is not None and phrase.state == "refused"

    @cached_property
    def _tables(self) -> Tables:
        self._latest.tables = tables = self._latest.tables.updated(self.phrases)
        return tables

    @property
    def weights(self) -> Weights:
        return self._tables.weights

    @property
    def blocked(self) -> TableView | None:
        return self._tables.blocked.view

    @cached_property
    def statistics(self) -> TableView | None:
        before = self._latest.statistics or Statistics(self.base.model, {})
        self._latest.statistics = statistics = before.updated(self.phrases, self.evidence)
        return statistics.table.view

    def counts(self) -> CountsByKey:
        """The rows that replace the model's."""
        afresh = Statistics(self.base.model, {}).updated(self.phrases, self.evidence)
        return afresh.table.rows.flat()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for overlays with equal effects, whatever edits led to them."""
        lines = sorted(f"{p.key}\t{p.text}\t{p.state}\n" for p in self.phrases.flat().values())
        contents = "".join(lines).encode(errors="replace") + self.evidence.digest()
        return blake2b(contents, digest_size=12).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return Overlay, (self.base, self.phrases, self.evidence)
