"""The papers' weights, for a glossary alone or under an overlay."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from kipfast._core.settings import word_weight
from kipfast._core.table import TableView, build_table
from kipfast._support.cached import cached_property
from kipfast.glossary.tables import (
    ABSENT,
    CONTAINED,
    OF_LONGER_PHRASES,
    PHRASE,
    PREFIX,
    TableRow,
    containing_counts,
    prefixes,
)
from kipfast.language.english import normal_form

UNKNOWN_SHARE = 0.1


def _group(row: TableRow) -> tuple[bool, int] | None:
    flags, _, _, n, _ = row
    return (bool(flags & PHRASE), n) if flags & PHRASE or n else None


def stored_groups(groups: Mapping[tuple[bool, int], int]) -> list[tuple[bool, int, int]]:
    return sorted((*group, size) for group, size in groups.items() if size)


class Weights:
    """Immutable. A row of the overlay replaces the base's row for the same key.

    `word_groups` counts the words by (is a keyphrase by itself, N), which gives the lowest weight.
    """

    def __init__(
        self,
        x: float,
        y: float,
        word_groups: Mapping[tuple[bool, int], int],
        base: TableView,
        overlay: TableView | None = None,
    ) -> None:
        self.x, self.y, self.base, self.overlay = x, y, base, overlay
        self.word_groups = +Counter(word_groups)

    @staticmethod
    def stored(
        x: float, y: float, metadata: Mapping[str, Any], table: bytes | memoryview
    ) -> "Weights":
        groups = {(bool(alone), int(n)): int(size) for alone, n, size in metadata["word_groups"]}
        return Weights(x, y, groups, TableView(table))

    def row(self, key: str) -> TableRow:
        return (self.overlay and self.overlay.get(key)) or self.base.get(key) or ABSENT

    def follow(
        self, rows: dict[str, TableRow], joining: Collection[str], leaving: Collection[str]
    ) -> Counter[tuple[bool, int]]:
        """Add to an overlay's `rows` what these phrases do to others, and give the word groups."""
        growth = containing_counts(joining)
        growth.subtract(containing_counts(leaving))
        for key in prefixes(joining):
            flags, branch, sorts, n, concept = rows.get(key) or self.row(key)
            rows[key] = flags | PREFIX, branch, sorts, n, concept
        # Also a word whose row does not change: the table links it to the new phrases.
        for word, more in growth.items():
            flags, branch, sorts, n, concept = rows.get(word) or self.row(word)
            flags = flags | CONTAINED if n + more else flags & ~CONTAINED
            rows[word] = flags, branch, sorts, n + more, concept
        words = [key for key in rows if " " not in key]
        groups = Counter(self.word_groups)
        groups.subtract(filter(None, (_group(self.row(word)) for word in words)))
        groups.update(filter(None, (_group(rows[word]) for word in words)))
        return groups

    def without(self, keys: Collection[str]) -> "Weights":
        """Less some phrases. It must have them, and no overlay."""
        rows = {}
        for key in keys:
            flags, _, _, n, _ = self.row(key)
            rows[key] = flags & OF_LONGER_PHRASES, 0, 0, n, ""
        groups = self.follow(rows, (), keys)
        return Weights(self.x, self.y, groups, self.base, TableView(build_table(rows.items())))

    def of_word(self, key: str) -> float | None:
        flags, _, _, n, _ = self.row(key)
        return None if " " in key else word_weight(bool(flags & PHRASE), n, self.x, self.y)

    def of_phrase(self, key: str) -> float | None:
        if not self.row(key)[0] & PHRASE:
            return None
        total = 0.0
        for word in key.split(" "):  # not sum(), which rounds otherwise than the core
            total += self.of_word(word) or 0.0
        return total

    def keyword_weight(self, word: str) -> float | None:
        return self.of_word(normal_form(word))

    def keyphrase_weight(self, phrase: str) -> float | None:
        return self.of_phrase(normal_form(phrase))

    @cached_property
    def default_unknown_weight(self) -> float:
        """A tenth of the lowest positive weight."""
        weights = (word_weight(alone, n, self.x, self.y) for alone, n in self.word_groups)
        return UNKNOWN_SHARE * min(filter(None, weights), default=1.0)
