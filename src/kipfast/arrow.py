"""Keyphrases as Arrow arrays, and as a column for pandas, Polars or Arrow."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import pyarrow as pa

from kipfast._core.columns import Columns
from kipfast._core.engine import Batch
from kipfast.extractor import Extractor, default_extractor
from kipfast.fields import PHRASE_FIELDS, ConceptDetails, among, checked_fields
from kipfast.glossary import Glossary
from kipfast.selection import TopN

_SLICE_ROWS = 512
_INT32_BYTES = 4
_PHRASE_COLUMNS = ("text", "key", "score", "count", "concept")
_TYPES = {
    **dict.fromkeys(("id", "title", "journal", "doi", "language", "source"), pa.string()),
    **dict.fromkeys(("text", "key", "concept", "concept_name"), pa.string()),
    **dict.fromkeys(("year", "version", "count"), pa.int32()),
    "score": pa.float64(),
    "tree_numbers": pa.list_(pa.string()),
    "in_glossary": pa.bool_(),
    "spans": pa.list_(pa.list_(pa.int32())),
}


def typed(names: Iterable[str]) -> list[pa.Field]:
    """A field has the same type in every output."""
    return [pa.field(name, _TYPES[name]) for name in names]


def keyphrases_type(fields: Collection[str]) -> pa.DataType:
    return pa.list_(pa.struct(typed((*_PHRASE_COLUMNS, *among(PHRASE_FIELDS, fields)))))


class KeyphraseArrays:
    """Turns each batch of results into an array with one list of keyphrases for each text."""

    def __init__(self, glossary: Glossary, fields: Collection[str]) -> None:
        self.type = keyphrases_type(fields)
        self._fields = fields
        self._details = ConceptDetails(glossary, fields)

    def __call__(self, batch: Batch) -> pa.Array:
        flat = Columns(batch, "spans" in self._fields, "in_glossary" in self._fields).buffers()
        size = len(flat["counts"]) // _INT32_BYTES

        def array(kind: pa.DataType, length: int, *names: str | None, child: Any = None) -> Any:
            buffers = [name and pa.py_buffer(flat[name]) for name in names]
            children = None if child is None else [child]
            return pa.Array.from_buffers(kind, length, buffers, children=children)

        def column(name: str, *buffers: str | None, child: Any = None) -> None:
            columns[name] = array(_TYPES[name], size, *buffers, child=child)

        columns: dict[str, pa.Array] = {}
        column("text", None, "text_offsets", "texts")
        column("key", None, "key_offsets", "keys")
        column("score", None, "scores")
        column("count", None, "counts")
        column("concept", "has_concept", "concept_offsets", "concepts")
        column("in_glossary", None, "in_glossary")
        if "spans" in self._fields:
            ends = array(pa.int32(), len(flat["spans"]) // _INT32_BYTES, None, "spans")
            pairs = pa.FixedSizeListArray.from_arrays(ends, 2).cast(_TYPES["spans"].value_type)
            column("spans", None, "span_offsets", child=pairs)
        if self._details.fields:
            concepts = columns["concept"].dictionary_encode()
            details = [self._details[concept] for concept in concepts.dictionary.to_pylist()]
            for name in self._details.fields:
                values = pa.array([each[name] for each in details], _TYPES[name])
                columns[name] = values.take(concepts.indices)
        fields = list(self.type.value_type)
        phrases = pa.StructArray.from_arrays([columns[f.name] for f in fields], fields=fields)
        return array(self.type, len(batch), None, "phrase_offsets", child=phrases)


def _cells(column: Any, as_list: Callable[[Any], list[Any]]) -> Iterator[Any]:
    """A slice at a time, so that a large column is never copied whole."""
    rows = getattr(column, "iloc", column)
    for start in range(0, len(column), _SLICE_ROWS):
        yield from as_list(rows[start : start + _SLICE_ROWS])


def _host(column: Any) -> tuple[Callable[[Any], list[Any]], Callable[[pa.ChunkedArray], Any]]:
    """How to read a column of this kind, and how to make another."""
    series = {
        k.__module__.partition(".")[0] for k in type(column).__mro__ if k.__name__ == "Series"
    }
    if isinstance(column, pa.ChunkedArray):
        return pa.ChunkedArray.to_pylist, lambda result: result
    if isinstance(column, pa.Array):
        return lambda part: part.to_pylist(), pa.ChunkedArray.combine_chunks
    if "polars" in series:
        import polars

        return polars.Series.to_list, lambda result: polars.Series("keyphrases", result)
    if "pandas" in series:
        import pandas

        return (
            lambda part: part.astype(object).where(part.notna(), None).tolist(),
            lambda result: pandas.Series(
                pandas.arrays.ArrowExtensionArray(result), column.index, name="keyphrases"
            ),
        )
    raise TypeError(
        f"column must be a pandas or Polars Series or an Arrow array, not {type(column).__name__};"
        " for other texts, call Extractor.extract_many"
    )


def extract_column(
    column: Any,
    extractor: Extractor | None = None,
    *,
    fields: Iterable[str] = (),
    workers: int | None = None,
    top_n: TopN = None,
    top_percent: float | None = None,
    min_score: float | None = None,
) -> Any:
    """A pandas, Polars or Arrow column of strings in, the same kind of column of keyphrases out.

    Each cell is a list of (text, key, score, count, concept) structs, or null for a null text.
    `fields` adds any of concept_name, tree_numbers, in_glossary and spans. The other arguments
    are those of `Extractor.extract_many`.
    """
    as_list, wrap = _host(column)
    extractor = extractor or default_extractor()
    to_array = KeyphraseArrays(extractor.glossary, checked_fields(fields, PHRASE_FIELDS))
    missing: list[bool] = []

    def texts() -> Iterator[str]:
        for cell in _cells(column, as_list):
            missing.append(cell is None)
            yield "" if cell is None else cell

    chunks, done = [], 0
    try:
        for batch in extractor.extract_batches(texts(), workers, top_n, top_percent, min_score):
            lists, nulls = to_array(batch), missing[done : done + len(batch)]
            if any(nulls):
                lists = pa.ListArray.from_arrays(lists.offsets, lists.values, mask=pa.array(nulls))
            chunks.append(lists)
            done += len(batch)
    except (TypeError, ValueError) as error:
        if done < len(missing):  # every text before a refused one has come out
            error.args = (f"row {done} of the column: {error}",)
        raise
    return wrap(pa.chunked_array(chunks, to_array.type))
