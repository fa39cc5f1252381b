"""What is found in texts: keyphrases, and the other lists that are asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any

import orjson

from kipfast._core.columns import Lists
from kipfast._core.engine import Batch
from kipfast._core.json_arrays import json_arrays
from kipfast.account import Account
from kipfast.extractor import Extractor
from kipfast.glossary import Glossary
from kipfast.writers.fields import CONCEPT_DETAILS, KEYPHRASES, LISTS, among

Details = Callable[[str], dict[str, Any]]


def _details(glossary: Glossary, concept_id: str) -> dict[str, Any]:
    """Each of `CONCEPT_DETAILS`. An id that names no concept has nulls."""
    concept = glossary.concept(concept_id)
    return {name: concept and getattr(concept, held) for name, held in CONCEPT_DETAILS.items()}


class ListOutput:
    """One of `LISTS`, with the columns that are asked for."""

    def __init__(self, name: str, details: Details, fields: Collection[str]) -> None:
        self.name, self.kind = name, LISTS[name]
        self.columns = (*self.kind.columns, *among(self.kind.optional, fields))
        self.details, self._fields = details, fields
        self._members = cache(lambda names: cache(partial(self._as_members, names)))

    def of(self, batch: Batch) -> Lists:
        return self.kind.make(batch, self._fields)

    def _as_members(self, names: tuple[str, ...], concept_id: str) -> bytes:
        details = self.details(concept_id)
        return b"," + orjson.dumps({name: details[name] for name in names})[1:-1]

    def json(self, batch: Batch) -> list[bytes]:
        """An array for each text."""
        lists = self.of(batch)
        looked_up = tuple(name for name in self.columns if name not in lists.columns)
        return json_arrays(lists, orjson.dumps, self._members(looked_up) if looked_up else None)


class Finder:
    """An extractor, a selection and the lists to make of each batch. It pickles."""

    def __init__(
        self, extractor: Extractor, selection: Mapping[str, Any], fields: Collection[str]
    ) -> None:
        self.extractor, self._selection, self.fields = extractor.frozen(), selection, fields
        names = among(LISTS, (KEYPHRASES, *fields))
        details = cache(partial(_details, self.extractor.glossary))
        self.lists = [ListOutput(name, details, fields) for name in names]
        self.batches(())  # refuses a bad selection before anything is written

    def batches(
        self, texts: Iterable[str], workers: int | None = 1, account: Account | None = None
    ) -> Iterator[Batch]:
        """Every bulk output extracts by this call. Without an account, it warns."""
        further = {name: name in self.fields for name in ("mentions", "headings")}
        return self.extractor.extract_batches(
            texts, workers, account=account, **further, **self._selection
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Finder, (self.extractor, self._selection, self.fields)
