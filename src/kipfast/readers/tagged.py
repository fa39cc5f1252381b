"""Files of tagged lines, cut into records."""

import re
from collections.abc import Iterator, Mapping

from kipfast.readers.source import MAX_RECORD_SIZE, Source
from kipfast.readers.values import one_line


def records(source: Source, start: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
    """Each record's place and its lines, from one that matches `start` up to the next.

    What precedes the first record, such as a provider's banner, is passed over.
    """
    place, size = None, 0
    lines: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        if start.match(line):
            if place:
                yield place, lines
            place, size, lines = f"line {number}", 0, []
        size += len(line)
        if size > MAX_RECORD_SIZE:
            raise source.too_large("the record", MAX_RECORD_SIZE, place)
        lines.append(line)
    if place:
        yield place, lines
    elif source.preview.strip():
        raise source.error("no record is in the format expected; export the file again")


def first_value(fields: Mapping[str, list[str]], *tags: str) -> str | None:
    """The first value, on one line, that any of `tags` has."""
    values = (one_line(value) for tag in tags for value in fields.get(tag, ()))
    return next(filter(None, values), None)
