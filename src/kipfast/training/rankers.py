"""Fits a model's rankers on folds of papers, each with statistics that have not seen it."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kipfast._core.table import TableView
from kipfast.document import Document
from kipfast.glossary.weights import Weights
from kipfast.pipeline.engines import build_engine
from kipfast.scoring.model import LENGTHS, Model, Ranker, compiled
from kipfast.training import counts, examples, fitting

_SCREEN_SAMPLE = {"short": 6_000, "long": 400}
_DUPLICATE_BAR = 0.1
# So many papers are shown a second time without their title, or with nothing else.
_UNTITLED_EVERY = 4
_TITLE_ALONE_EVERY = 8


class Breadth(NamedTuple):
    """How many candidates a ranker looks at closely. More take more time."""

    finalists: int
    opening: float = 0


USUAL_BREADTHS = {"short": Breadth(16), "long": Breadth(32)}


class Fold(NamedTuple):
    weights: Weights
    statistics: tuple[TableView, TableView | None]
    papers: list[counts.Counted]


def _views(paper: Document, number: int, length: str) -> Iterator[str]:
    yield paper.text
    if paper.title and paper.body:
        if number % _UNTITLED_EVERY == 0:
            yield paper.body
        if number % _TITLE_ALONE_EVERY == 1 and length == "short":
            yield paper.title


def _cases(folds: list[Fold], length: str, ranker: Ranker) -> list[examples.Case]:
    rankers = [compiled(ranker)] * len(LENGTHS)
    cases: list[examples.Case] = []
    for fold in folds:
        engine = build_engine(fold.weights, fold.statistics, rankers)
        papers = (each for each in fold.papers if LENGTHS[each.is_long] == length)
        for number, (paper, keywords, _) in enumerate(papers):
            cases += (examples.Case(engine, t, keywords) for t in _views(paper, number, length))
    return cases


def _fit(folds: list[Fold], length: str, ranker: Ranker, is_finished: bool) -> Ranker:
    if not (cases := _cases(folds, length, ranker)):
        return ranker
    some = cases[:: math.ceil(len(cases) / _SCREEN_SAMPLE[length])]
    features, labels, shares = examples.screen_examples(some)
    if not len(labels):
        return ranker
    ranker = ranker.copy()
    ranker["screen"] = fitting.fit_screen(features, labels, shares, ranker["screen"], is_finished)
    lists = examples.finalist_examples(_cases(folds, length, ranker), ranker["finalists"])
    return fitting.fit_network(lists, ranker, is_finished)


def fit_rankers(
    folds: list[Fold], start: Model | None, breadths: Mapping[str, Breadth] = USUAL_BREADTHS
) -> dict[str, Ranker]:
    """Without a model to start from, the ranker for long papers starts from that for short ones."""
    if start is not None:
        return {length: _fit(folds, length, start.rankers[length], True) for length in LENGTHS}
    rankers: dict[str, Ranker] = {}
    ranker = fitting.blank_ranker(1, _DUPLICATE_BAR)
    for length in LENGTHS:
        ranker = ranker.copy()
        ranker["finalists"], ranker["opening"] = breadths[length]
        ranker = rankers[length] = _fit(folds, length, ranker, False)
    return rankers
