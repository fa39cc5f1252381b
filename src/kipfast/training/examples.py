"""Labelled candidates as arrays, with their features from the core itself."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kipfast._core import ranker
from kipfast._core.engine import Engine
from kipfast._core.inspection import gather_evidence
from kipfast._core.stems import Stems
from kipfast.scoring.model import CATEGORIES, FEATURES

Floats = NDArray[np.float32]

_USUAL_KEYWORDS = 5


class Case(NamedTuple):
    """A text, and an engine that has never seen it."""

    engine: Engine
    text: str
    keywords: set[str]


class Lists(NamedTuple):
    """The finalists of each case, padded to one length."""

    features: Floats  # case, finalist, feature
    categories: NDArray[np.uint8]  # case, finalist, category
    labels: Floats  # case, finalist
    present: Floats  # case, finalist: its weight, and 0 for padding

    def take(self, cases: NDArray[np.intp]) -> "Lists":
        return Lists._make(array[cases] for array in self)


def screen_examples(cases: Iterable[Case]) -> tuple[Floats, Floats]:
    """The screen's features and the label of every candidate."""
    rows, labels = [], []
    for case in cases:
        evidence = gather_evidence(case.engine, case.text)
        rows.append(evidence.screened)
        labels += [key in case.keywords for key in evidence.keys]
    features = np.frombuffer(b"".join(rows), np.float32).reshape(-1, ranker.SCREENED)
    return features, np.array(labels, np.float32)


def finalist_examples(cases: list[Case], finalists: int) -> Lists:
    """A case weighs what one hit adds to its F1, which is less where keywords are many."""
    shape = len(cases), finalists
    lists = Lists(
        np.zeros((*shape, len(FEATURES)), np.float32),
        np.zeros((*shape, len(CATEGORIES)), np.uint8),
        np.zeros(shape, np.float32),
        np.zeros(shape, np.float32),
    )
    stems = Stems()
    for i, case in enumerate(cases):
        wanted = set(map(stems, case.keywords))
        evidence = gather_evidence(case.engine, case.text)
        count = len(evidence.logits)
        lists.features[i, :count].flat[:] = np.frombuffer(evidence.features, np.float32)
        lists.categories[i, :count].flat[:] = np.frombuffer(evidence.categories, np.uint8)
        lists.labels[i, :count] = [stems(key) in wanted for key in evidence.keys[:count]]
        lists.present[i, :count] = 2 * _USUAL_KEYWORDS / (_USUAL_KEYWORDS + len(wanted))
    return lists
