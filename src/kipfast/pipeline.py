"""Sets the core up from a glossary's weights, a model's tables and an extractor's options."""

from collections.abc import Iterable, Sequence

from ._core.engine import Engine
from ._core.ranker import Network
from ._core.settings import BlockFlag
from ._core.table import TableView, build_table
from .glossary.weights import Weights
from .language.english import english


def block_table(blocked_keys: Iterable[str], stop_keys: Iterable[str]) -> TableView | None:
    flags = dict.fromkeys(blocked_keys, int(BlockFlag.BLOCKED_PHRASE))
    flags.update(dict.fromkeys(stop_keys, BlockFlag.BLOCKED_PHRASE | BlockFlag.STOP_WORD))
    rows = [(key, (flag, 0, 0, 0, "")) for key, flag in flags.items() if key]
    return TableView(build_table(rows)) if rows else None


def build_engine(
    weights: Weights,
    statistics: tuple[TableView, TableView | None] | None,
    networks: Sequence[Network] | None,
    *,
    blocked: TableView | None = None,
    unknown_weight: float | None = None,
    min_words: int = 1,
    max_words: int = 6,
) -> Engine:
    """`statistics` is a table and its overlay. No networks means the papers' formula."""
    return Engine(
        english(),
        glossary=(weights.base, weights.overlay),
        statistics=statistics or (TableView(build_table([])), None),
        blocked=blocked,
        x=weights.x,
        y=weights.y,
        unknown_weight=weights.default_unknown_weight if unknown_weight is None else unknown_weight,
        min_words=min_words,
        max_words=max_words,
        networks=networks,
    )
