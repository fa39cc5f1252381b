"""Compiles entries into the sections of a glossary file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kipfast._core.engine import MAX_WORDS
from kipfast._core.settings import EntryFlag
from kipfast._core.table import build_table
from kipfast._support.container import trie_of
from kipfast.account import Account
from kipfast.glossary import mesh_terms, tables
from kipfast.glossary.care import rows_of
from kipfast.glossary.claims import Claim, Standing, standing_of
from kipfast.glossary.entry import LONGEST_TERM, Entry
from kipfast.glossary.senses import senses_of
from kipfast.glossary.trees import Trees
from kipfast.glossary.weights import stored_groups
from kipfast.language.english import normalise
from kipfast.scoring.indexing import Indexing, bundled_indexing
from kipfast.scoring.linker import Linker

Compiled = tuple[dict[str, Any], dict[str, bytes | memoryview]]
"""Metadata and sections."""

_UNUSABLE = f"term{{s}} with no word, or with more than {MAX_WORDS}"


def _one_line(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a phrase must be a str or an Entry, not {type(text).__name__}")
    if len(text) > LONGEST_TERM:
        raise ValueError(f"the phrase {text[:60]!r}... is over {LONGEST_TERM} characters")
    return " ".join(text.split())


def _fullest(record: tuple[str, tuple[str, ...]]) -> tuple[object, ...]:
    """Orders the records that entries give for one concept, whatever order they come in."""
    name, trees = record
    return not name, not trees, record


def line_of(key: str, claim: Claim) -> str:
    return (
        f"{key}\t{claim.text * (claim.text != key)}\t{claim.concept}\t{claim.source}"
        f"\t{claim.is_derived:d}{claim.is_synonym:d}"
    )


class Compiler:
    def __init__(self) -> None:
        self.claims: dict[str, Claim] = {}
        self.concepts: dict[str, tuple[str, tuple[str, ...]]] = {}
        self.account = Account()
        self._losers: dict[str, tuple[Claim, ...]] = {}
        self._mapped: dict[str, list[str]] = {}

    def add(self, entries: Iterable[str | Entry]) -> "Compiler":
        for entry in entries:
            self._add(entry if isinstance(entry, Entry) else Entry(entry))
        return self

    def _add(self, entry: Entry) -> None:
        if isinstance(entry.synonyms, str) or isinstance(entry.tree_numbers, str):
            raise TypeError(f"the synonyms and tree numbers of {entry.name!r} must be tuples")
        concept, source = _one_line(entry.id or ""), _one_line(entry.source)
        if concept and (
            entry.name or entry.tree_numbers or entry.mapped_to or concept not in self.concepts
        ):
            record = _one_line(entry.name), tuple(map(_one_line, entry.tree_numbers))
            self.concepts[concept] = min(record, self.concepts.get(concept, record), key=_fullest)
            if entry.mapped_to:
                mapped = {*map(_one_line, entry.mapped_to), *self._mapped.get(concept, ())}
                self._mapped[concept] = sorted(mapped)
        for position, written in enumerate((entry.name, *entry.synonyms)):
            if written == "" or mesh_terms.is_false_singular(written, entry):
                continue
            for text, derived in mesh_terms.readings(_one_line(written), source):
                key, capitals = normalise(text)
                if key and key.count(" ") < MAX_WORDS:
                    inflected = text[-1].lower() != key[-1]
                    standing = standing_of(source, concept, not (position or derived or inflected))
                    form = derived, position > 0, capitals, inflected
                    self._claim(key, Claim(standing, *form, source, concept, text))
                elif text:
                    self.account.note(_UNUSABLE, text)

    def _claim(self, key: str, claim: Claim) -> None:
        if (known := self.claims.setdefault(key, claim)) is not claim:
            self.claims[key], loser = sorted((known, claim))
            if loser.is_guarded and (loser.standing <= Standing.DESCRIPTOR or loser.in_capitals):
                self._losers[key] = (*self._losers.get(key, ()), loser)

    def rivals(self) -> Iterator[tuple[str, list[Claim]]]:
        """Where concepts share a key, the best claim for each way to write it, the winner first."""
        for key, losers in self._losers.items():
            best = self.claims.get(key)
            if best and best.is_guarded and any(each.concept != best.concept for each in losers):
                ways: dict[tuple[bool, bool], Claim] = {}
                for claim in (best, *sorted(losers)):
                    ways.setdefault((claim.in_capitals, claim.is_inflected), claim)
                yield key, list(ways.values())

    def _contested(self) -> dict[str, list[Claim]]:
        """The keys whose concept depends on how they are written."""
        return {key: ways for key, ways in self.rivals() if len({c.concept for c in ways}) > 1}

    def trees(self) -> Trees:
        """NLM's ASCII maps supplementary records to names, and its XML to ids."""
        numbers = {concept: own for concept, (_, own) in self.concepts.items() if own}
        ids = {self.concepts[concept][0]: concept for concept in numbers}
        mapped = {c: [ids.get(each, each) for each in to] for c, to in self._mapped.items()}
        return Trees(numbers, mapped)

    def _senses(self, trees: Trees, linker: Linker | None) -> dict[str, bytes]:
        contested = self._contested()
        found = (
            (key, senses_of(key, contested.get(key, (claim,)), trees, linker))
            for key, claim in self.claims.items()
            if claim.is_guarded and (" " not in key or key in contested)
        )
        return {key: senses for key, senses in found if senses is not None}

    def _table(self, trees: Trees, senses: Mapping[str, bytes]) -> tuple[dict[str, Any], bytes]:
        """The core's table, with what the metadata says of it."""
        phrases, contested = rows_of(self.claims, trees), self._contested() if senses else {}
        for key in senses:
            flags, branch, sorts, n, concept = phrases[key]
            flags |= EntryFlag.CONTESTED if key in contested else 0
            phrases[key] = flags | EntryFlag.DOUBTFUL, branch, sorts, n, concept
        counts = tables.containing_counts(phrases)
        words = counts.keys() | (key for key in phrases if " " not in key)
        groups = Counter((word in phrases, counts[word]) for word in words)
        metadata = {
            "phrases": len(phrases),
            "concepts": len(self.concepts),
            "sources": Counter(claim.source for claim in self.claims.values()),
            "word_groups": stored_groups(groups),
        }
        rows = tables.with_words_and_prefixes(phrases, counts)
        del phrases
        return metadata, build_table((key, rows.pop(key)) for key in sorted(rows))

    def compile(self, indexing: Indexing | None = None, *, is_credulous: bool = False) -> Compiled:
        """Senses are chosen by the given `indexing`, which the glossary keeps, or the bundled.

        A credulous glossary links every term, so that a linker can be fitted.
        """
        trees, linker = self.trees(), None
        sections: dict[str, bytes | memoryview] = {**indexing.sections} if indexing else {}
        if not is_credulous and any(claim.is_guarded for claim in self.claims.values()):
            linker = (indexing or bundled_indexing()).linker
            sections["topics.table"] = linker.topics
        senses = self._senses(trees, linker)
        metadata, sections["glossary.table"] = self._table(trees, senses)
        return metadata, sections | {
            "senses.table": build_table((key, (0, 0, 0, 0, senses[key])) for key in sorted(senses)),
            "phrases.trie": trie_of(line_of(key, claim) for key, claim in self.claims.items()),
            "rivals.trie": trie_of(
                line_of(key, c) for key, each in self.rivals() for c in each[1:]
            ),
            "concepts.trie": trie_of(
                "\t".join((concept, name, *numbers))
                for concept, (name, numbers) in self.concepts.items()
            ),
            "mapped.trie": trie_of("\t".join((c, *to)) for c, to in trees.mapped.items()),
        }
