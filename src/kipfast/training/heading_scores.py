"""Headings measured against those that NLM gave."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from kipfast._core.concepts import Heading
from kipfast._support.cached import cached_property
from kipfast.document import Document, NlmHeading
from kipfast.extractor import Extractor
from kipfast.glossary import Glossary

_PAPERS_AT_ONCE = 2000


class HeadingScores(NamedTuple):
    """Micro-averaged, as BioASQ reports them."""

    papers: int
    precision: float
    recall: float
    f1: float
    major_recall: float | None
    """Of the papers' main topics; None if none is marked."""


class HeadingIds:
    """Exports give a heading's id or only its name. A name that the glossary lacks stays a name."""

    def __init__(self, glossary: Glossary) -> None:
        self._by_name = {concept.name.casefold(): concept.id for concept in glossary.concepts("D")}
        self.known = frozenset(self._by_name.values())

    def __call__(self, headings: Iterable[NlmHeading]) -> set[str]:
        return {
            each.concept or self._by_name.get(name := (each.name or "").casefold(), name)
            for each in headings
        }


class Tally:
    def __init__(self) -> None:
        self.papers = self._given = self._wanted = self._hits = self._major = self._major_hits = 0

    def add(
        self, found: list[Heading], wanted: Collection[str], major: Collection[str] = ()
    ) -> None:
        given = {heading.concept for heading in found}
        self.papers += 1
        self._given += len(given)
        self._wanted += len(wanted)
        self._hits += len(given.intersection(wanted))
        self._major += len(major)
        self._major_hits += len(given.intersection(major))

    def scores(self) -> HeadingScores:
        return HeadingScores(
            self.papers,
            self._hits / max(self._given, 1),
            self._hits / self._wanted,
            2 * self._hits / (self._given + self._wanted),
            self._major_hits / self._major if self._major else None,
        )


def score_headings(
    wanted: Iterable[Collection[str]], found: Iterable[list[Heading]]
) -> HeadingScores:
    tally = Tally()
    for own, given in zip(wanted, found, strict=True):
        tally.add(given, own)
    return tally.scores()


class HeadingTrial:
    """Scores an extractor on the papers that have headings, as they stream by."""

    def __init__(self, extractor: Extractor, workers: int | None) -> None:
        self._extractor, self._workers = extractor, workers
        self._waiting: list[Document] = []
        self._tally = Tally()

    @cached_property
    def _ids(self) -> HeadingIds:
        return HeadingIds(self._extractor.glossary.indexer_owner)

    def watching(self, papers: Iterable[Document]) -> Iterator[Document]:
        for paper in papers:
            yield paper
            if paper.nlm_headings and paper.text:
                self._waiting.append(paper)
                if len(self._waiting) == _PAPERS_AT_ONCE:
                    self._score()

    def _score(self) -> None:
        papers, self._waiting = self._waiting, []
        found = self._extractor.headings_many((paper.text for paper in papers), self._workers)
        for paper, given in zip(papers, found, strict=True):
            major = self._ids(each for each in paper.nlm_headings if each.major)
            self._tally.add(given, self._ids(paper.nlm_headings), major)

    def scores(self) -> HeadingScores | None:
        if self._waiting:
            self._score()
        return self._tally.scores() if self._tally.papers else None
