"""Fits a vector to each voter and heading, so that a text's sum of voters predicts its headings."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from kipfast._core.indexer import VECTOR_SIZE
from kipfast._core.voters import EXTRA_SQUARES
from kipfast.training.descent import SEED
from kipfast.training.fitting import sigmoid
from kipfast.training.indexing.blocks import Array, Census, Shelf

# Indexers' habits changed: few headings before 1990, and a program's since 2021.
ERAS = 1990, 2021
_MOST_EPOCHS, _PAPERS_SEEN = 5, 2_000_000
_PAPERS_PER_STEP = 256
_BLOCKS_SHUFFLED = 64
_COMMON, _SAMPLED = 400, 1500  # headings in each step, besides its papers' own
_VOTER_RATE, _HEADING_RATE = 0.25, 0.03
_FIRST_SQUARES = 0.1
_DROPOUT = 0.3
_FIRST_SPREAD = 0.1


class Vectors(NamedTuple):
    voters: Array
    headings: Array
    biases: Array
    eras: Array


def era_of(years: Array | int) -> Array:
    """A paper without a year is in the middle one."""
    return np.searchsorted(ERAS, np.where(years, years, ERAS[0]), side="right")


class _Adagrad:
    """With one rate for each row."""

    def __init__(self, values: Array, rate: float) -> None:
        self.values, self._rate = values.astype(np.float32), rate
        self._squares = np.full(len(values), _FIRST_SQUARES, np.float32)

    def step(self, rows: Array, gradient: Array, pace: float) -> None:
        self._squares[rows] += np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1]
        gradient *= (pace * self._rate / np.sqrt(self._squares[rows]))[:, None]
        self.values[rows] -= gradient


def _steps(
    shelf: Shelf, numbers: Sequence[int], voters: Census, count: int, random: np.random.Generator
) -> Iterator[tuple[csr_array, csr_array, Array]]:
    order = random.permutation(numbers)
    for group in np.array_split(order, math.ceil(len(order) / _BLOCKS_SHUFFLED)):
        parts = [(b.voters(voters.hashes), b.labels(count), b.years) for b in shelf.read(group)]
        inputs, labels = (vstack([part[i] for part in parts], format="csr") for i in range(2))
        eras = era_of(np.concatenate([part[2] for part in parts]))
        shuffled = random.permutation(len(eras))
        for chosen in np.array_split(shuffled, math.ceil(len(eras) / _PAPERS_PER_STEP)):
            yield inputs[chosen], labels[chosen], eras[chosen]


def _scaled(inputs: csr_array, random: np.random.Generator) -> tuple[csr_array, Array]:
    """As the core scales them, with some dropped, and only the columns that are used."""
    lengths = np.sqrt((inputs * inputs).sum(1) + EXTRA_SQUARES) * (1 - _DROPOUT)
    inputs.data *= random.random(inputs.nnz, np.float32) >= _DROPOUT
    inputs.eliminate_zeros()
    values = inputs.data / np.repeat(lengths, np.diff(inputs.indptr)).astype(np.float32)
    used, columns = np.unique(inputs.indices, return_inverse=True)
    return csr_array((values, columns, inputs.indptr), (len(lengths), len(used))), used


def fit_vectors(
    shelf: Shelf, numbers: Sequence[int], voters: Census, given: Array, papers: int
) -> Vectors:
    """From these blocks of so many papers. `given` counts the papers with each heading."""
    random = np.random.default_rng(SEED)
    known = np.flatnonzero(given)[np.argsort(-given[given > 0], kind="stable")]
    own = _Adagrad(np.zeros((len(voters.hashes), VECTOR_SIZE)), _VOTER_RATE)
    spread = random.normal(0, _FIRST_SPREAD, (len(given), VECTOR_SIZE))
    headings = _Adagrad(spread * (given > 0)[:, None], _HEADING_RATE)
    biases = _Adagrad(np.log((given + 0.5) / (papers - given + 0.5))[:, None], _HEADING_RATE)
    eras = _Adagrad(np.zeros((len(ERAS) + 1, VECTOR_SIZE)), _HEADING_RATE)
    epochs, seen = max(1, min(_MOST_EPOCHS, _PAPERS_SEEN // papers)), 0
    for _ in range(epochs):
        for inputs, labels, era in _steps(shelf, numbers, voters, len(given), random):
            seen += len(era)
            pace = 1 - seen / (2 * epochs * papers)
            inputs, used = _scaled(inputs, random)
            sampled = random.choice(known, min(_SAMPLED, len(known)), replace=False)
            shown = np.unique(np.concatenate([known[:_COMMON], labels.indices, sampled]))
            texts, targets = inputs @ own.values[used] + eras.values[era], headings.values[shown]
            errors = sigmoid(texts @ targets.T + biases.values[shown].T)
            rows = np.repeat(np.arange(len(era)), np.diff(labels.indptr))
            errors[rows, np.searchsorted(shown, labels.indices)] -= 1
            back = errors @ targets
            headings.step(shown, errors.T @ texts, pace)
            biases.step(shown, errors.sum(0)[:, None], pace)
            own.step(used, inputs.T @ back, pace)
            every = np.arange(len(eras.values))
            eras.step(every, (era == every[:, None]) @ back, pace)
    return Vectors(own.values, headings.values, biases.values[:, 0], eras.values)
