"""Finds out, on the user's own papers, how far a finished ranker should move toward them."""

from itertools import pairwise

import numpy as np

from kipfast.training.descent import Cases, Descent, Pace
from kipfast.training.examples import Floats

PACES = Pace(0, 0), Pace(2e-4, 60), Pace(1e-3, 60), Pace(4e-3, 40), Pace(0.01, 15), Pace(0.02, 6)
_PARTS = 3
_MOST_CASES = 1_200
_FEWEST_CASES = 4 * _PARTS


def _held_out_losses(descent: Descent, cases: Cases, pace: Pace) -> Floats:
    """Each case's, under a ranker fitted on the other parts. A paper's cases stand together."""
    return np.concatenate(
        [
            descent.losses(descent.fit(pace, cases[~np.isin(cases, part)]), part)
            for part in np.array_split(cases, _PARTS)
        ]
    )


def choose_pace(descent: Descent) -> Pace:
    """Each bolder pace is taken while it gains more than its standard error."""
    cases = np.flatnonzero(descent.lists.present.any(1))[:_MOST_CASES]
    if len(cases) < _FEWEST_CASES:
        return PACES[0]
    losses = _held_out_losses(descent, cases, PACES[0])
    for pace, bolder in pairwise(PACES):
        before, losses = losses, _held_out_losses(descent, cases, bolder)
        gains = before - losses
        if gains.mean() <= gains.std() / len(gains) ** 0.5:
            return pace
    return PACES[-1]
