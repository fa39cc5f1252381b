"""How a profile reaches the trained ranker: as counts on top of those of the base's model."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from operator import add

from .._core.statistics import build_statistics_table
from .._core.table import TableView
from ..glossary import Glossary
from ..scoring.model import Counts
from .records import ProfilePhrase

_ADDED = Counts(documents=2, chosen=1, keyword=2, whole=1)


class Evidence:
    def __init__(self, lessons: Iterable[bytes] = ()) -> None:
        self._lessons = sorted(lessons)

    @cached_property
    def digest(self) -> bytes:
        return blake2b(b"".join(self._lessons)).digest()

    def table(self, base: Glossary, phrases: Iterable[ProfilePhrase]) -> TableView | None:
        rows = [
            (phrase.key, tuple(map(add, base.model.counts(phrase.key), _ADDED)))
            for phrase in phrases
            if phrase.state == "added"
        ]
        return TableView(build_statistics_table(rows)) if rows else None
