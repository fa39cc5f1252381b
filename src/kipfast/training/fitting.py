"""Fits the screen and the network. Both start from an earlier ranker, if there is one, and are
drawn back toward it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kipfast._core import ranker
from kipfast._core.gradients import HIDDEN_UNITS
from kipfast._core.network import VALUES_PER_CATEGORY
from kipfast.scoring.model import CATEGORIES, CATEGORY_VALUES, FEATURES, Ranker
from kipfast.training import adapting
from kipfast.training.descent import Descent, Pace, Parameters, blank_parameters
from kipfast.training.examples import Floats, Lists

_SCREEN_PULL = 30.0
_FINISHED_SCREEN_PULL = 300.0
_NEWTON_STEPS = 10
_FRESH_PACE = Pace(0.01, 6, 20)
_FOLLOWING_PACE = Pace(0.01, 60, 20)  # from the same papers' ranker for another length
_DIGITS = 5

Reals = NDArray[Any]


def blank_ranker(finalists: int, duplicate_bar: float) -> Ranker:
    units = [0.0] * HIDDEN_UNITS
    return Ranker(
        finalists=finalists,
        duplicate_bar=duplicate_bar,
        centres=dict.fromkeys(FEATURES, 0.0),
        screen={},
        bias=units,
        features={},
        categories={},
        output=units,
        output_bias=0.0,
    )


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances


def _rounded(values: Floats) -> list[float]:
    return values.astype(float).round(_DIGITS).tolist()  # type: ignore[no-any-return]


def fit_screen(
    features: Floats, labels: Floats, shares: Floats, start: dict[str, float], is_finished: bool
) -> dict[str, float]:
    """The core needs no intercept, as it only orders."""
    names = FEATURES[: ranker.SCREENED]
    inputs = np.column_stack([features - features.mean(0), np.ones(len(labels))])
    share = (labels.sum() + 1) / (shares.sum() + 2)
    prior = np.array([*(start.get(name, 0.0) for name in names), 0.0])
    pull = np.array([_FINISHED_SCREEN_PULL if is_finished else _SCREEN_PULL] * len(names) + [1e-3])
    weights = np.array([0.0] * len(names) + [math.log(share / (1 - share))])
    weights = logistic_regression(inputs, labels, weights, prior, pull, shares)
    return dict(zip(names, _rounded(weights[:-1].astype(np.float32)), strict=True))


def logistic_regression(
    inputs: Reals, labels: Reals, first: Reals, prior: Reals, pull: Reals, shares: Reals | float = 1
) -> Reals:
    """By Newton's method from `first`, drawn toward `prior`. `shares` weigh the rows."""
    weights = first.copy()
    for step in range(_NEWTON_STEPS):
        chances = sigmoid(inputs @ weights)
        gradient = inputs.T @ (shares * (chances - labels)) + pull * (weights - prior)
        hessian = (inputs.T * (shares * chances * (1 - chances))) @ inputs + np.diag(pull)
        damping = min(1.0, 2.0 ** (step - 3))  # the first full steps overshoot on rare labels
        weights -= damping * np.linalg.solve(hessian, gradient)
    return weights


def _category_rows() -> dict[tuple[str, str], int]:
    return {
        (name, value): i * VALUES_PER_CATEGORY + number
        for i, name in enumerate(CATEGORIES)
        for value, number in CATEGORY_VALUES[name].items()
    }


def _unpack(start: Ranker) -> Parameters:
    weights = blank_parameters(len(FEATURES), len(CATEGORIES))
    for row, name in enumerate(FEATURES):
        weights["features"][row] = start["features"].get(name, 0)
    for (name, value), row in _category_rows().items():
        weights["categories"][row] = start["categories"].get(name, {}).get(value, 0)
    weights["bias"][:], weights["output"][:] = start["bias"], start["output"]
    weights["output_bias"][0] = start["output_bias"]
    return weights


def _pack(weights: Parameters, centre: Floats, start: Ranker) -> Ranker:
    packed = start.copy()
    packed["categories"] = {name: {} for name in CATEGORIES}
    for (name, value), row in _category_rows().items():
        if any(rounded := _rounded(weights["categories"][row])):
            packed["categories"][name][value] = rounded
    packed["centres"] = dict(zip(FEATURES, _rounded(centre), strict=True))
    packed["features"] = dict(zip(FEATURES, map(_rounded, weights["features"]), strict=True))
    packed["bias"] = _rounded(weights["bias"])
    packed["output"] = _rounded(weights["output"])
    packed["output_bias"] = _rounded(weights["output_bias"])[0]
    return packed


def fit_network(lists: Lists, start: Ranker, is_finished: bool) -> Ranker:
    """The lists are used up."""
    descent = Descent(lists, _unpack(start))
    if is_finished:
        pace = adapting.choose_pace(descent)
    else:
        pace = _FOLLOWING_PACE if start["features"] else _FRESH_PACE
    if not pace.rate:
        return start
    return _pack(descent.parameters(descent.fit(pace)), descent.centre, start)
