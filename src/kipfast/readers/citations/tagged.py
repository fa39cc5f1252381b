"""Files of tagged lines, cut into records.

The libraries for these formats work a line at a time in Python, which takes several times as long
as extracting keyphrases. Here patterns find the records and their tags, and only the values in use
are copied.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kipfast.readers.formats import OPENINGS
from kipfast.readers.source import MAX_RECORD_SIZE, Source


class Record(NamedTuple):
    text: str
    block: str
    """The run of lines in which the record begins. Its line is counted only for an error."""
    block_line: int
    offset: int

    @property
    def line(self) -> int:
        return self.block_line + self.block.count("\n", 0, self.offset)

    @property
    def place(self) -> str:
        return f"line {self.line}"


_new_record = partial(tuple.__new__, Record)  # in half the time of `Record(...)`


def records(
    source: Source, start: re.Pattern[str], field: str | re.Pattern[str]
) -> Iterator[Record]:
    """Each record, from a match of `start` within a line up to the next.

    A provider's banner above the first is passed over, but not one with a match of `field`.
    """
    held: list[str] = []
    size = 0
    opened: tuple[str, int, int] | None = None
    for line, block in source.blocks():
        block, end = block.replace("\ufeff", "") if "\ufeff" in block else block, 0
        for match in start.finditer(block):
            text = block[end : match.start()]
            if held:
                text, held, size = "".join([*held, text]), [], 0
            if opened:
                yield _new_record((text, *opened))
            elif stray := text and re.search(field, f"\n{text}"):
                raise source.error(
                    "the first record lacks its opening line; export the file again",
                    f"line {text.count(chr(10), 0, stray.start()) + 1}",
                )
            elif text:
                refuse_other_records(source, text, 1)
            end = match.start()
            opened = block, line, end
        held.append(block[end:])
        size += len(block) - end
        if size > MAX_RECORD_SIZE:
            raise source.too_large(
                "the record", MAX_RECORD_SIZE, opened and Record("", *opened).place
            )
    if opened:
        yield Record("".join(held), *opened)
    elif source.preview.strip():
        raise source.error("no record is in the format expected; export the file again")


def refuse_other_records(source: Source, outside: str, line: int, but: str = "") -> None:
    """Given text that may be in no record, and its first line. People join exports unseen."""
    for format, opening in OPENINGS:
        if format != but and (other := re.search(opening, outside)):
            line += outside.count("\n", 0, other.start())
            raise source.error("a record of another format; save each format apart", f"line {line}")
