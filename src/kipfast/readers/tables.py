"""A table as people save it: perhaps a title above the header, blank rows and short rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from kipfast.document import Document
from kipfast.readers.columns import Columns, cell_text
from kipfast.readers.options import Options
from kipfast.readers.source import Source

Row = Sequence[object]
Recognise = Callable[[str], float]
"""How surely a cell is the name of a column that the caller knows, from 0 to 1."""

HEADER_SEARCH_ROWS = 50


class Header(NamedTuple):
    """A row's claim to be the header. The greatest claim wins, and among equals the first."""

    recognised: float
    has_columns: bool
    """Tells the header from a title above it."""


class Table(NamedTuple):
    names: list[str]
    """The header or, where no name in it was recognised, the first row that has columns."""
    rows: Iterator[Row]
    """The rows below that hold anything, none of them shorter than `names`."""
    above: Sequence[Row] = ()
    """The rows above that hold anything: a title, or data if the table has no header."""


def is_blank(row: Row) -> bool:
    return not any(cell.strip() if isinstance(cell, str) else cell is not None for cell in row)


def find_header(rows: Iterable[Row], recognise: Recognise) -> tuple[Header, int]:
    """The best claim among `rows`, and that row's index."""
    best, best_index = Header(-1, False), 0
    for index, row in enumerate(rows):
        cells = [cell for cell in map(cell_text, row) if cell.strip()]
        claim = Header(sum(map(recognise, cells)), len(cells) > 1)
        if cells and claim > best:
            best, best_index = claim, index
    return best, best_index


def table_documents(table: Table, source: Source, options: Options) -> Iterator[Document]:
    if not table.names:
        return
    columns = Columns(table.names, source, options)
    # Exports that were joined end to end repeat their header.
    rows = (row for row in table.rows if row != table.names or len(row) == 1)
    for number, row in enumerate(rows, 1):
        yield columns.document(row, number)
