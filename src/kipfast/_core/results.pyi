from collections.abc import Iterable

class Keyphrase:
    def __init__(
        self,
        text: str,
        key: str,
        score: float,
        count: int,
        spans: Iterable[tuple[int, int]],
        concept: str | None,
        in_glossary: bool,
    ) -> None: ...
    @property
    def text(self) -> str: ...
    @property
    def key(self) -> str: ...
    @property
    def score(self) -> float: ...
    @property
    def count(self) -> int: ...
    @property
    def spans(self) -> list[tuple[int, int]]: ...
    @property
    def concept(self) -> str | None: ...
    @property
    def in_glossary(self) -> bool: ...
