"""A glossary's two tables, as rows to write."""

from collections.abc import Iterator
from typing import Any

import orjson
import pyarrow as pa

from kipfast.glossary import Glossary
from kipfast.glossary.entries import entries_of
from kipfast.glossary.mesh_terms import readings
from kipfast.terms import Entry


class WeightRows:
    """Columns of text, and then the weight."""

    def __init__(self, names: list[str], rows: list[tuple[Any, ...]]) -> None:
        self._schema = pa.schema([*((n, pa.string()) for n in names), ("weight", pa.float64())])
        self._rows = [dict(zip(self._schema.names, row, strict=True)) for row in rows]

    def json_lines(self) -> Iterator[bytes]:
        return (orjson.dumps(row) + b"\n" for row in self._rows)

    def schema(self) -> pa.Schema:
        return self._schema

    def batches(self) -> Iterator[pa.RecordBatch]:
        yield pa.RecordBatch.from_pylist(self._rows, self._schema)


def keyphrase_table(glossary: Glossary) -> WeightRows:
    """A row for each term. The first row with an id names that concept."""

    def row(entry: Entry) -> tuple[Any, ...]:
        term = entry.name or "".join(entry.synonyms)
        weights = (glossary.keyphrase_weight(text) for text, _ in readings(term, entry.source))
        weight = next((weight for weight in weights if weight is not None), None)
        return term, entry.id, "|".join(entry.tree_numbers) or None, entry.source, weight

    return WeightRows(
        ["term", "id", "tree_numbers", "source"], list(map(row, entries_of(glossary)))
    )


def keyword_table(glossary: Glossary) -> WeightRows:
    words = sorted({word for term in glossary.terms() for word in term.key.split(" ")})
    return WeightRows(["word"], [(word, glossary.weights.of_word(word)) for word in words])
