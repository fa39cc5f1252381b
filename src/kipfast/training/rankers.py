"""Fits a model's rankers on folds of papers, each with statistics that have not seen it."""

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kipfast._core.table import TableView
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


def _views(paper: counts.Counted, number: int, length: str) -> Iterator[str]:
    yield paper.text
    if paper.title and paper.body:
        if number % _UNTITLED_EVERY == 0:
            yield paper.body
        if number % _TITLE_ALONE_EVERY == 1 and length == "short":
            yield paper.title


def _shown(fold: Fold, length: str) -> list[tuple[str, set[str]]]:
    papers = enumerate(each for each in fold.papers if LENGTHS[each.is_long] == length)
    return [(text, each.keywords) for n, each in papers for text in _views(each, n, length)]


def _cases(
    folds: list[Fold], length: str, ranker: Ranker, every: int = 1
) -> Iterator[examples.Case]:
    """Lazily, so that one fold's engine and texts are in memory at a time."""
    rankers, numbers = [compiled(ranker)] * len(LENGTHS), itertools.count()
    for fold in folds:
        engine = build_engine(fold.weights, fold.statistics, rankers)
        for text, keywords in _shown(fold, length):
            if next(numbers) % every == 0:
                yield examples.Case(engine, text, keywords)


def _fit(folds: list[Fold], length: str, ranker: Ranker, is_finished: bool) -> Ranker:
    if not (count := sum(len(_shown(fold, length)) for fold in folds)):
        return ranker
    some = _cases(folds, length, ranker, math.ceil(count / _SCREEN_SAMPLE[length]))
    features, labels, shares = examples.screen_examples(some)
    if not len(labels):
        return ranker
    ranker = ranker.copy()
    ranker["screen"] = fitting.fit_screen(features, labels, shares, ranker["screen"], is_finished)
    lists = examples.finalist_examples(_cases(folds, length, ranker), count, ranker["finalists"])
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
