"""Why a phrase scored as it did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import mul
from typing import NamedTuple

from .._core import ranker
from .._core.inspection import Evidence
from .._core.results import Keyphrase
from ..glossary.weights import Weights
from ..language.english import normal_form
from .model import CATEGORIES, CATEGORY_VALUES, FEATURES, LENGTHS, Model, Ranker


class Part(NamedTuple):
    """A word or sub-phrase, and what it adds to S."""

    key: str
    weight: float
    in_glossary: bool


class Contribution(NamedTuple):
    feature: str
    value: float | str
    effect: float  # on the log-odds, against a typical finalist


@dataclass(frozen=True, slots=True)
class Explanation:
    """With trained scoring, `baseline` and the features' effects add up to `log_odds`.

    A phrase that is not a finalist was ranked by the linear screen alone, and shows its features.
    """

    text: str
    key: str
    rank: int  # from 1
    score: float
    count: int  # F
    total_weight: float  # S
    parts: tuple[Part, ...]
    features: tuple[Contribution, ...] = ()  # the largest effect first
    baseline: float | None = None
    log_odds: float | None = None
    is_finalist: bool = False
    is_near_duplicate: bool = False  # of a better phrase, and lowered for it

    def __str__(self) -> str:
        lines = [
            f"{self.text!r}: rank {self.rank}, score {self.score:.3f}",
            f"F = {self.count}, S = {self.total_weight:.4g}",
            *(
                f"  {part.weight:9.4g}  {part.key}{'' if part.in_glossary else '  (unknown)'}"
                for part in self.parts
            ),
        ]
        if self.features:
            stage = "network" if self.is_finalist else "screen"
            lines.append(f"{stage}: {self.log_odds:+.2f} from a baseline of {self.baseline:+.2f}")
            lines += [
                f"  {effect:+9.2f}  {name} = {value if isinstance(value, str) else f'{value:.3g}'}"
                for name, value, effect in self.features
            ]
        return "\n".join(lines + ["lowered as a near-duplicate"] * self.is_near_duplicate)


def parts_of(key: str, weights: Weights, unknown_weight: float) -> tuple[Part, ...]:
    words = key.split(" ")
    parts = []
    for length in range(1, len(words) + 1):
        for start in range(len(words) - length + 1):
            part = " ".join(words[start : start + length])
            weight = weights.of_word(part) if length == 1 else weights.of_phrase(part)
            parts.append(
                Part(part, unknown_weight if weight is None else weight, weight is not None)
            )
    return tuple(parts)


def _floats(table: bytes, row: int, width: int) -> Sequence[float]:
    return memoryview(table).cast("f")[row * width : (row + 1) * width].tolist()


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def contributions(
    evidence: Evidence, row: int, weights: Ranker
) -> tuple[list[Contribution], float]:
    """Each feature's effect, and the log-odds.

    Around one phrase the network is linear, since each hidden unit is either on or off.
    """
    if row >= len(evidence.logits):
        values = _floats(evidence.screened, row, ranker.SCREENED)
        slopes = weights["screen"]
        log_odds = _dot(values, [slopes.get(name, 0.0) for name in FEATURES])
        effects = []
    else:
        values, log_odds = _floats(evidence.features, row, len(FEATURES)), evidence.logits[row]
        hidden = _floats(evidence.hidden, row, ranker.HIDDEN)
        active = [out * (unit > 0) for out, unit in zip(weights["output"], hidden, strict=True)]
        slopes = {name: _dot(units, active) for name, units in weights["features"].items()}
        numbers = evidence.categories[row * len(CATEGORIES) : (row + 1) * len(CATEGORIES)]
        effects = [
            Contribution(name, value, _dot(weights["categories"][name].get(value, ()), active))
            for name, number in zip(CATEGORIES, numbers, strict=True)
            for value in CATEGORY_VALUES[name]
            if CATEGORY_VALUES[name][value] == number and name in weights["categories"]
        ]
    effects += [
        Contribution(name, value, slopes[name] * (value - weights["centres"][name]))
        for name, value in zip(FEATURES, values, strict=False)
        if name in slopes
    ]
    return sorted(effects, key=lambda each: -abs(each.effect)), log_odds


def _find(phrase: str | Keyphrase, ranking: Sequence[Keyphrase]) -> int:
    """A string may be the phrase as the text has it, another spelling, or its key."""
    keys, texts = [each.key for each in ranking], [each.text for each in ranking]
    if isinstance(phrase, Keyphrase):
        searches = [(phrase.key, keys)]
    else:
        searches = [(phrase, texts), (normal_form(phrase), keys), (phrase, keys)]
    for wanted, among in searches:
        if wanted in among:
            return among.index(wanted)
    raise ValueError(
        f"{searches[0][0]!r} is not a candidate in this text; extract(text, top_percent=100)"
        " lists those that are"
    )


def explain(
    phrase: str | Keyphrase,
    ranking: Sequence[Keyphrase],
    evidence: Evidence,
    weights: Weights,
    unknown_weight: float,
    model: Model | None,
) -> Explanation:
    position = _find(phrase, ranking)
    found = ranking[position]
    row = evidence.keys.index(found.key)
    parts = parts_of(found.key, weights, unknown_weight)
    explanation = Explanation(
        found.text, found.key, position + 1, found.score, found.count, evidence.sums[row], parts
    )
    if model is None:
        return explanation
    effects, log_odds = contributions(evidence, row, model.rankers[LENGTHS[evidence.is_long]])
    is_finalist = row < len(evidence.logits)
    return replace(
        explanation,
        features=tuple(effects),
        baseline=log_odds - sum(each.effect for each in effects),
        log_odds=log_odds,
        is_finalist=is_finalist,
        is_near_duplicate=is_finalist and evidence.repeats[row],
    )
