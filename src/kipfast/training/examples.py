"""Labelled candidates as arrays, with their features from the core itself."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kipfast._core import ranker
from kipfast._core.engine import Engine
from kipfast._core.examples import read_finalists, screen_rows
from kipfast._core.stems import Stems
from kipfast._core.table import key_hash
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


def screen_examples(cases: Iterable[Case]) -> tuple[Floats, Floats, Floats]:
    """Of some candidates: the screen's features, the labels, and how many each stands for."""
    rows = (screen_rows(engine, text, set(map(key_hash, keys))) for engine, text, keys in cases)
    table = np.frombuffer(b"".join(rows), np.float32).reshape(-1, ranker.SCREENED + 2)
    return table[:, :-2], table[:, -2], table[:, -1]


def finalist_examples(cases: Iterable[Case], size: int, finalists: int) -> Lists:
    """A case weighs what one hit adds to its F1, which is less where keywords are many."""
    shape = size, finalists
    lists = Lists(
        np.zeros((*shape, len(FEATURES)), np.float32),
        np.zeros((*shape, len(CATEGORIES)), np.uint8),
        np.zeros(shape, np.float32),
        np.zeros(shape, np.float32),
    )
    stems = Stems()
    for i, case in enumerate(cases):
        wanted = set(map(stems, case.keywords))
        keys = read_finalists(case.engine, case.text, lists.features[i], lists.categories[i])
        count = len(keys)
        lists.labels[i, :count] = list(map(wanted.__contains__, map(stems, keys)))
        lists.present[i, :count] = 2 * _USUAL_KEYWORDS / (_USUAL_KEYWORDS + len(wanted))
    return lists
