from collections.abc import Iterable, Iterator, Sequence

from .language import Language
from .ranker import Network
from .results import Keyphrase
from .table import TableView

MAX_WORDS: int

class Batch:
    @property
    def texts(self) -> tuple[str, ...]: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[list[Keyphrase]]: ...

class Engine:
    def __init__(
        self,
        language: Language,
        *,
        glossary: tuple[TableView, TableView | None],
        statistics: tuple[TableView, TableView | None],
        blocked: TableView | None,
        x: float,
        y: float,
        unknown_weight: float,
        min_words: int,
        max_words: int,
        networks: Sequence[Network] | None,
    ) -> None: ...
    def extract(
        self, text: str, count: int, percent: float, min_score: float
    ) -> list[Keyphrase]: ...
    def run(
        self, texts: Iterable[str], counts: Sequence[int], percent: float, min_score: float
    ) -> Batch: ...
