"""A model: counts over training papers, and rankers for short and long documents. Plain data."""

import json
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, NotRequired, TypedDict

from kipfast._core import ranker
from kipfast._core.features import Category, Feature
from kipfast._core.network import VALUES_PER_CATEGORY, Network
from kipfast._core.table import TableView
from kipfast._support.cached import cached_property
from kipfast._support.container import Container, pack
from kipfast.language.cues import NEIGHBOURS
from kipfast.language.kinds import KINDS

if TYPE_CHECKING:
    from kipfast._core.totals import Totals

GENERAL = "general"
LENGTHS = ("short", "long")
FEATURES = [feature.name.lower() for feature in Feature]
CATEGORIES = [category.name.lower() for category in Category]

_BRANCHES = {str(number): number for number in range(VALUES_PER_CATEGORY)}
CATEGORY_VALUES = dict.fromkeys(CATEGORIES, NEIGHBOURS)
CATEGORY_VALUES.update(branch=_BRANCHES, first_kind=KINDS, last_kind=KINDS)

_SECTIONS = ("statistics.trie", "statistics.table", "rankers.json", "papers")


class Counts(NamedTuple):
    """Numbers of papers. A paper's lead is its first 300 words: about its title and abstract."""

    documents: int = 0  # the phrase is a candidate in the lead
    chosen: int = 0  # it is that, and an author keyword
    keyword: int = 0  # it is an author keyword, present or not
    exposure: int = 0  # `documents`, each weighed from 1 to 24 by how prominent the phrase is
    title: int = 0  # it is in the title
    bodies: int = 0  # it is a candidate anywhere in a long paper
    word_documents: int = 0  # a single word: it is in the lead at all
    word_chosen: int = 0  # it is that, and part of an author keyword


CountsByKey = dict[str, Sequence[int]]
"""Each row in the order of `Counts`, which is slower to make than a plain sequence."""


class Ranker(TypedDict):
    """Weights by feature name. A feature that a ranker does not name has no weight."""

    finalists: int
    opening: NotRequired[float]  # the share of a text in which one mention can make a finalist
    duplicate_bar: float
    centres: dict[str, float]  # a typical finalist, which explanations compare with
    screen: dict[str, float]
    bias: list[float]
    features: dict[str, list[float]]
    categories: dict[str, dict[str, list[float]]]
    output: list[float]
    output_bias: float


def compiled(weights: Ranker) -> ranker.Ranker:
    if unknown := (weights["features"].keys() | weights["screen"].keys()) - set(FEATURES):
        raise ValueError(f"its ranker uses features of a newer kipfast: {sorted(unknown)}")
    categories: list[dict[int, list[float]]] = [{} for _ in CATEGORIES]
    for name, rows in weights["categories"].items():
        numbers = CATEGORY_VALUES[name]
        categories[CATEGORIES.index(name)] = {numbers[value]: row for value, row in rows.items()}
    zeros = [0.0] * len(weights["bias"])
    features = [weights["features"].get(name, zeros) for name in FEATURES]
    return ranker.Ranker(
        [weights["screen"].get(name, 0.0) for name in FEATURES[: ranker.SCREENED]],
        Network(weights["bias"], features, categories, weights["output"], weights["output_bias"]),
        weights["duplicate_bar"],
        weights["finalists"],
        weights.get("opening", 0),
    )


def _with_rows(weights: Any, convert: Callable[[Any], Any]) -> Any:
    """The categories' many rows are stored as bytes, as parsing decimals would slow each start."""
    tables = weights["categories"].items()
    converted = {name: {key: convert(row) for key, row in rows.items()} for name, rows in tables}
    return {**weights, "categories": converted}


def _text(row: list[float]) -> str:
    return array("f", row).tobytes().hex()


def _floats(text: str) -> list[float]:
    return array("f", bytes.fromhex(text)).tolist()


class Model:
    def __init__(self, container: Container) -> None:
        self._container = container
        with container.reading():
            self.sections = {name: container.sections[name] for name in _SECTIONS}
            self.statistics = TableView(self.sections["statistics.table"])

    @staticmethod
    def build(
        counts: "Totals",
        rankers: Mapping[str, Ranker],
        papers: Iterable[int] = (),
    ) -> "Model":
        from marisa_trie import BinaryTrie

        stored = {length: _with_rows(rankers[length], _text) for length in LENGTHS}
        contents = (
            BinaryTrie(counts.lines()).tobytes(),
            counts.table(),
            json.dumps(stored, sort_keys=True, separators=(",", ":")).encode(),
            array("I", sorted(papers)).tobytes(),
        )
        sections = dict(zip(_SECTIONS, contents, strict=True))
        return Model(Container(pack({"kind": "model"}, sections), "the model"))

    def to_bytes(self) -> bytes:
        return pack({"kind": "model"}, self.sections)

    @cached_property
    def rankers(self) -> dict[str, Ranker]:
        with self._container.reading():
            stored = json.loads(bytes(self.sections["rankers.json"]))
            return {length: _with_rows(stored[length], _floats) for length in LENGTHS}

    @cached_property
    def compiled_rankers(self) -> list[ranker.Ranker]:
        with self._container.reading():
            return [compiled(self.rankers[length]) for length in LENGTHS]

    @property
    def papers(self) -> Sequence[int]:
        """A checksum of each paper that it has counted, so that training can tell them again."""
        with self._container.reading():
            return self.sections["papers"].cast("I")

    def totals(self) -> "Totals":
        """All the counts, in a copy to be changed."""
        from marisa_trie import BinaryTrie

        from kipfast._core.totals import Totals

        with self._container.reading():
            return Totals.of_lines(BinaryTrie().map(self.sections["statistics.trie"]).keys())

    def all_counts(self, key_prefix: str = "") -> Iterator[tuple[str, Counts]]:
        for key, numbers in self._container.rows("statistics.trie", key_prefix):
            yield key, Counts(*map(int, numbers.split()))

    def counts(self, key: str) -> Counts:
        return next((counts for _, counts in self.all_counts(key + "\t")), Counts())
