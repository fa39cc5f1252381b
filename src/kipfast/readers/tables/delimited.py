"""CSV and TSV, whatever the separator."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from kipfast.account import Account
from kipfast.document import Document
from kipfast.readers.cuts import Cut, cuts, is_utf8
from kipfast.readers.options import Options
from kipfast.readers.source import MAX_RECORD_SIZE, Source
from kipfast.readers.tables.columns import recogniser
from kipfast.readers.tables.delimited_rows import NO_DELIMITER, Rows
from kipfast.readers.tables.grid import (
    HEADER_SEARCH_ROWS,
    Grid,
    Header,
    Recognise,
    find_header,
    is_blank,
    is_total,
    table_documents,
)

_DELIMITERS = "\t,;|"
_NO_CONTENT = f'{_DELIMITERS}" \n'
_LONGEST_HEADER = 1 << 16
_PEEKED = 6 * _LONGEST_HEADER  # bytes that surely hold as many characters, and a block more
_SURE_ROWS = 6
_COMMENTS = ("# ", "sep=")
_TITLE_LINES = 8
_FEWEST_BARE_ROWS = 3
_SEARCH_FIELDS = ("ti", "ab", "de", "la", "so", "py", "yr", "do", "di", "ut")


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    return table_documents(open_table(source, recogniser(options)), source, options)


def looks_like_table(text: str, options: Options) -> bool:
    """Whether the start of a file that is not named as a table is one, rather than prose."""
    lines = [line for line in text.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS] if line]
    needed = 1 if options.text_columns else 2
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for delimiter in filter(line.__contains__, _DELIMITERS):
            cells = line.split(delimiter)
            # Prose puts a space after its commas, and a search strategy has "ti,ab" in it.
            if any(cell.startswith(" ") and " " in cell.strip() for cell in cells[1:]):
                continue
            recognise = recogniser(options)
            known = sum(
                recognise(cell.strip()) == 1 for cell in cells if cell not in _SEARCH_FIELDS
            )
            if known >= (1 if delimiter == "\t" else needed):
                below = len(_first_row(lines[index + 1 :], delimiter))
                if below == len(cells) or (known > 1 and (below > 1 or len(lines) == 1)):
                    return True
    # Without a known header: every line has the same tabs, and not as its indentation.
    tabs = {line.count("\t") if line[0] != "\t" else 0 for line in lines[: len(lines) - 1 or 1]}
    return len(lines) >= _FEWEST_BARE_ROWS and len(tabs) == 1 and tabs != {0}


def _first_row(lines: list[str], delimiter: str) -> list[str]:
    rows = csv.reader((line.replace("\0", "") for line in lines), delimiter=delimiter)
    return next((row for row in islice(rows, _TITLE_LINES) if not is_blank(row)), [])


def cut(source: Source, options: Options) -> Iterator[Cut] | None:
    """Each later stretch gets a copy of the header."""
    if not is_utf8(source):
        return None
    top = Cut(read_documents, [source.stream.peek(_PEEKED)]).source(source.name, Account())
    delimiter, _, lines = _layout(top, recogniser(options))
    if not (header := next(lines, "")) or header.count('"') % 2:
        return None
    boundary = partial(_row_start, delimiter, len(_first_row([header], delimiter)))
    read_later = partial(_under_header, delimiter)
    return cuts(source, boundary, read_documents, read_later, (header.encode(), b""))


def _under_header(delimiter: str, source: Source, options: Options) -> Iterator[Document]:
    _allow_long_cells()
    return table_documents(_grid(source, delimiter, [], source.lines(), _never), source, options)


def _row_start(delimiter: str, width: int, window: bytes) -> int | None:
    """The middle of some whole rows in a row, none of which could be taken for a closing total."""
    ends = [window.find(b"\n") + 1]

    def lines() -> Iterator[str]:
        while end := window.find(b"\n", ends[-1]) + 1:
            ends.append(end)
            yield window[ends[-2] : end].decode("latin-1")

    while True:
        starts = [ends[-1]]
        with suppress(csv.Error):
            for row in csv.reader(lines(), delimiter=delimiter, strict=True):
                has_pairs = window.count(b'"', starts[-1], ends[-1]) % 2 == 0
                if is_blank(row) and has_pairs:
                    continue
                if len(row) != width or not has_pairs or is_total(row):
                    break
                starts.append(ends[-1])
                if len(starts) > _SURE_ROWS:
                    return starts[_SURE_ROWS // 2]
        if ends[-1] == starts[0]:
            return None


def _allow_long_cells() -> None:
    """The limit is the whole process's, so it is only ever raised."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_SIZE))


def _never(names: Sequence[str]) -> bool:
    return False


def open_table(
    source: Source, recognise: Recognise, is_ragged: Callable[[Sequence[str]], bool] = _never
) -> Grid:
    """`is_ragged` says of a header whether any row under it may stop short."""
    return _grid(source, *_layout(source, recognise), is_ragged)


def _layout(source: Source, recognise: Recognise) -> tuple[str, list[str], Iterator[str]]:
    """The separator, the lines above the header, and those from it on.

    The separator and the header are found together: the pair that shows the most known names.
    """
    _allow_long_cells()
    lines = source.lines()
    top, size = [], 0
    for line in lines:
        top.append(line)
        size += len(line)
        if size > _LONGEST_HEADER:
            break
    claims = {mark: _best_claim(top, mark, recognise) for mark in _DELIMITERS}

    def rank(mark: str) -> tuple[Header, int, bool]:
        header, skipped = claims[mark]
        return header, -skipped, mark in "".join(top[skipped : skipped + 1])

    delimiter = max(claims, key=rank)
    header, skipped = claims[delimiter]
    if header.recognised < 0 or not "".join(top).strip(_NO_CONTENT):
        if any(line.strip(_NO_CONTENT) for line in lines):
            raise source.error("the file begins with thousands of empty rows; remove them")
        return delimiter, [], iter(())
    if not header.has_columns and delimiter not in top[skipped]:
        delimiter = NO_DELIMITER
    return delimiter, top[:skipped], chain(top[skipped:], lines)


def _grid(
    source: Source,
    delimiter: str,
    top: list[str],
    lines: Iterator[str],
    is_ragged: Callable[[Sequence[str]], bool],
) -> Grid:
    reader = Rows(lines, delimiter, len(top), source, is_ragged)
    rows = reader.read()
    banner = (line for line in top if not line.startswith(_COMMENTS))
    above = [row for row in csv.reader(banner, delimiter=delimiter) if not is_blank(row)]
    is_set_off = bool(top) and not top[-1].strip(_NO_CONTENT)
    names = [name.strip() for name in next(rows, ())]
    return Grid(names, rows, above, is_set_off, delimiter, reader.original)


def _best_claim(top: list[str], delimiter: str, recognise: Recognise) -> tuple[Header, int]:
    """The best claim to be the header, and the number of lines above it."""
    reader = csv.reader(
        (line[:_LONGEST_HEADER] for line in top), delimiter=delimiter, skipinitialspace=True
    )
    rows, starts = [], [0]
    for row in reader:
        if is_blank(row):
            starts[-1] = reader.line_num
            continue
        rows.append(row)
        starts.append(reader.line_num)
        if len(rows) == HEADER_SEARCH_ROWS:
            break
    header, index = find_header(rows, recognise)
    return header, starts[index]
