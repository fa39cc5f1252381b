"""Sets the core up from a glossary's weights, a model's tables and an extractor's options."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from kipfast._core.engine import MAX_WORDS, Engine
from kipfast._core.indexer import Indexer
from kipfast._core.ranker import Ranker
from kipfast._core.settings import BlockFlag
from kipfast._core.table import TableView, build_table
from kipfast.glossary import Glossary
from kipfast.glossary.weights import Weights
from kipfast.language.english import english, normal_form
from kipfast.scoring.indexing import bundled_indexing

Scoring = Literal["trained", "paper"]

BLOCKED = int(BlockFlag.BLOCKED_PHRASE), 0, 0, 0, ""
_STOPPED = BlockFlag.BLOCKED_PHRASE | BlockFlag.STOP_WORD, 0, 0, 0, ""


class Options(NamedTuple):
    """An extractor's arguments, other than its glossary and its profile."""

    scoring: Scoring = "trained"
    min_words: int = 1
    max_words: int = 6
    unknown_weight: float | None = None
    stop_words: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()

    def checked(self) -> "Options":
        if self.scoring not in ("trained", "paper"):
            raise ValueError(f"scoring must be 'trained' or 'paper', not {self.scoring!r}")
        if not 1 <= self.min_words <= self.max_words <= MAX_WORDS:
            raise ValueError(
                f"min_words and max_words must be in order, from 1 to {MAX_WORDS},"
                f" not {self.min_words} and {self.max_words}"
            )
        if self.unknown_weight is not None and not 0 <= self.unknown_weight < math.inf:
            raise ValueError(f"unknown_weight must be 0 or more, not {self.unknown_weight}")
        return self


_DEFAULTS = Options()


class Edits(Protocol):
    """What a profile lays over its base glossary."""

    @property
    def weights(self) -> Weights: ...
    @property
    def statistics(self) -> TableView | None: ...
    @property
    def blocked(self) -> TableView | None: ...


def _block_table(options: Options, refused: TableView | None) -> TableView | None:
    rows = dict.fromkeys(map(normal_form, options.blocked), BLOCKED)
    rows.update(dict.fromkeys(map(normal_form, options.stop_words), _STOPPED))
    rows.pop("", None)
    return TableView(build_table(rows.items()), refused) if rows else refused


def build_engine(
    weights: Weights,
    statistics: tuple[TableView, TableView | None] | None,
    rankers: Sequence[Ranker] | None,
    options: Options = _DEFAULTS,
    refused: TableView | None = None,
    senses: TableView | None = None,
    topics: TableView | None = None,
) -> Engine:
    """`statistics` is a table and its overlay. No rankers means the papers' formula."""
    unknown_weight = options.unknown_weight
    return Engine(
        english(),
        glossary=(weights.base, weights.overlay),
        statistics=statistics or (TableView(build_table([])), None),
        blocked=_block_table(options, refused),
        x=weights.x,
        y=weights.y,
        unknown_weight=weights.default_unknown_weight if unknown_weight is None else unknown_weight,
        min_words=options.min_words,
        max_words=options.max_words,
        rankers=rankers,
        senses=senses,
        topics=topics,
    )


def engine_for(glossary: Glossary, edits: Edits | None, options: Options) -> Engine:
    model = glossary.model if options.scoring == "trained" else None
    return build_engine(
        (edits or glossary).weights,
        (model.statistics, edits.statistics if edits else None) if model else None,
        model.compiled_rankers if model else None,
        options,
        edits.blocked if edits else None,
        glossary.senses,
        glossary.topics,
    )


def indexer_for(glossary: Glossary, engine: Engine | None) -> tuple[Engine, Indexer]:
    """The glossary's indexer or else the bundled one, with an engine like the one it was fitted by.

    `engine` is the caller's own for this glossary, if nothing alters what it links.
    """
    owner = glossary.indexer_owner
    if engine is None or owner is not glossary:
        engine = engine_for(owner, None, _DEFAULTS)
    return engine, (owner.indexing or bundled_indexing()).indexer
