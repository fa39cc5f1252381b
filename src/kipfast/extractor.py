"""The extractor: settings in, keyphrases out."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

from ._core.engine import MAX_WORDS, Batch, Engine
from ._core.inspection import gather_evidence
from ._core.results import Keyphrase
from .atomic import PathLike
from .glossary import Glossary
from .highlighting import Keyphrases
from .language.english import normal_form
from .parallel import batches, ordered_map, worker_count
from .pipeline import block_table, build_engine
from .selection import TopN, select

if TYPE_CHECKING:
    from .scoring.explanation import Explanation

Scoring = Literal["trained", "paper"]


def _phrase_list(phrases: Iterable[str], name: str) -> tuple[str, ...]:
    if isinstance(phrases, str):
        raise TypeError(f"{name} must be a collection of strings, not one string")
    return tuple(sorted(set(phrases)))


class Extractor:
    """Finds keyphrases. It is picklable, and any number of threads may share one.

    glossary: "mesh", "is" (information systems), a path or a `Glossary`.
    scoring: "trained", or "paper" for the papers' F x S.
    min_words, max_words: a hyphenated token counts as one word.
    unknown_weight: of a word or sub-phrase that the glossary lacks; by default a tenth of its
        lowest positive weight.
    stop_words: no keyphrase contains one of these words.
    blocked: these phrases are never returned, in any spelling that has the same key.
    """

    def __init__(
        self,
        glossary: PathLike | Glossary = "mesh",
        scoring: Scoring = "trained",
        min_words: int = 1,
        max_words: int = 6,
        unknown_weight: float | None = None,
        *,
        stop_words: Iterable[str] = (),
        blocked: Iterable[str] = (),
    ) -> None:
        if scoring not in ("trained", "paper"):
            raise ValueError(f"scoring must be 'trained' or 'paper', not {scoring!r}")
        if not 1 <= min_words <= max_words <= MAX_WORDS:
            raise ValueError(
                f"min_words and max_words must be in order, from 1 to {MAX_WORDS},"
                f" not {min_words} and {max_words}"
            )
        if unknown_weight is not None and not 0 <= unknown_weight < math.inf:
            raise ValueError(f"unknown_weight must be 0 or more, not {unknown_weight}")
        self._glossary = Glossary.open(glossary)
        self._options: dict[str, Any] = {
            "scoring": scoring,
            "min_words": min_words,
            "max_words": max_words,
            "unknown_weight": unknown_weight,
            "stop_words": _phrase_list(stop_words, "stop_words"),
            "blocked": _phrase_list(blocked, "blocked"),
        }
        self._model = self._glossary.model if scoring == "trained" else None
        self._engine = self._build_engine()

    @property
    def glossary(self) -> Glossary:
        return self._glossary

    @property
    def options(self) -> dict[str, Any]:
        """The other arguments that it was made with."""
        return dict(self._options)

    @property
    def unknown_weight(self) -> float:
        chosen: float | None = self._options["unknown_weight"]
        return self._glossary.default_unknown_weight if chosen is None else chosen

    def _build_engine(self) -> Engine:
        options, model = self._options, self._model
        return build_engine(
            self._glossary.weights,
            (model.statistics, None) if model else None,
            model.networks if model else None,
            blocked=block_table(
                map(normal_form, options["blocked"]), map(normal_form, options["stop_words"])
            ),
            unknown_weight=options["unknown_weight"],
            min_words=options["min_words"],
            max_words=options["max_words"],
        )

    def extract(
        self,
        text: str,
        top_n: TopN = None,
        top_percent: float | None = None,
        min_score: float | None = None,
    ) -> list[Keyphrase]:
        """The text's keyphrases, best first: those that pass every selection given, or else 10.

        top_n: a count, or "auto" for one chosen from the text's length.
        top_percent: a share of the candidates, rounded up.
        min_score: strictly above this; the best scores 1.
        """
        selection = select(top_n, top_percent, min_score)
        limit = selection.limit_for(text)
        found = Keyphrases(
            self._engine.extract(text, limit, selection.percent, selection.min_score)
        )
        found.document = text
        return found

    def extract_many(
        self,
        texts: Iterable[str],
        workers: int | None = None,
        top_n: TopN = None,
        top_percent: float | None = None,
        min_score: float | None = None,
    ) -> Iterator[list[Keyphrase]]:
        """`extract` for each text, lazily and in order, on `workers` threads (None: every core)."""
        return chain.from_iterable(
            self.extract_batches(texts, workers, top_n, top_percent, min_score)
        )

    def extract_batches(
        self,
        texts: Iterable[str],
        workers: int | None = None,
        top_n: TopN = None,
        top_percent: float | None = None,
        min_score: float | None = None,
    ) -> Iterator[Batch]:
        """`extract_many` before any Python object is made for a phrase; for bulk output."""
        if isinstance(texts, str):
            raise TypeError("texts must be a collection of texts; for one text, call extract")
        selection, engine = select(top_n, top_percent, min_score), self._engine

        def run(batch: list[str]) -> Batch:
            if selection.limit is None:
                limits = list(map(selection.limit_for, batch))
            else:
                limits = [selection.limit] * len(batch)
            return engine.run(batch, limits, selection.percent, selection.min_score)

        return ordered_map(run, batches(iter(texts)), worker_count(workers))

    def explain(self, text: str, phrase: str | Keyphrase) -> "Explanation":
        """F, the weight of each word and sub-phrase, and what each feature gave to the score."""
        from .scoring.explanation import explain

        ranking = self.extract(text, top_percent=100)
        evidence = gather_evidence(self._engine, text)
        return explain(
            phrase, ranking, evidence, self._glossary.weights, self.unknown_weight, self._model
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), (self._glossary,)

    def __repr__(self) -> str:
        return f"Extractor(glossary={self._glossary.name!r}, scoring={self._options['scoring']!r})"


@cache
def default_extractor() -> Extractor:
    return Extractor()


def extract(
    text: str, top_n: TopN = None, top_percent: float | None = None, min_score: float | None = None
) -> list[Keyphrase]:
    """`Extractor().extract`, with the extractor made once."""
    return default_extractor().extract(text, top_n, top_percent, min_score)
