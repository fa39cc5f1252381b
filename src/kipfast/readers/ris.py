"""RIS, as reference managers and databases export it, and Web of Science's plain text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rispy import RisParser, WokParser  # type: ignore[import-untyped]

from kipfast.document import Document
from kipfast.readers.formats import WEB_OF_SCIENCE
from kipfast.readers.options import Options
from kipfast.readers.source import Source
from kipfast.readers.tagged import first_value, records
from kipfast.readers.values import exported_abstract, keywords, one_line, paragraphs, year_in


class _Tags(NamedTuple):
    """The tags that may hold each field, best first."""

    id: tuple[str, ...]
    title: tuple[str, ...]
    abstract: tuple[str, ...]
    keywords: tuple[str, ...]
    date: tuple[str, ...]
    journal: tuple[str, ...]
    doi: tuple[str, ...]
    language: tuple[str, ...]


_RIS = _Tags(
    id=("ID", "AN", "DO"),
    title=("TI", "T1", "CT", "BT"),
    abstract=("AB", "N2"),
    keywords=("KW",),
    date=("PY", "Y1", "DA"),
    journal=("JF", "T2", "JO", "JA", "J2"),
    doi=("DO",),
    language=("LA",),
)
_WOS = _Tags(("UT", "DI"), ("TI",), ("AB",), ("DE",), ("PY",), ("SO",), ("DI",), ("LA",))
_RIS_START = re.compile(r"TY\s{1,2}-")
# A file that has been through a web page has single or no-break spaces after its tags.
_RIS_TAG = re.compile(r"\A([A-Z][A-Z0-9])\s\s-")
_SQUEEZED_RIS_TAG = re.compile(r"\A([A-Z][A-Z0-9])\s-(?=\s|$)")
_WOS_START = re.compile("PT ")
_SENTENCE_ENDS = (".", "?", "!")


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    wrapped = WEB_OF_SCIENCE.match(source.preview.lstrip())
    kind, tags, start = (WokParser, _WOS, _WOS_START) if wrapped else (RisParser, _RIS, _RIS_START)
    # As list tags, values keep every line and every repeat.
    wanted = [tag for field in tags for tag in field]
    parser = kind(
        mapping={tag: tag for tag in (kind.START_TAG, *wanted)},
        list_tags=wanted,
        skip_unknown_tags=True,
    )
    for number, (place, lines) in enumerate(records(source, start), 1):
        if not wrapped:
            tag = _RIS_TAG if _RIS_TAG.match(lines[0]) else _SQUEEZED_RIS_TAG
            lines = [tag.sub(r"\1  -", line) for line in lines]
        # rispy silently drops a record that has no end, so it is given one record at a time.
        parsed = parser.parse_lines(line for line in lines if line.strip())
        if len(parsed) != 1:
            raise source.error("the record has no ER line: it is cut off; export it again", place)
        fields: dict[str, list[str]] = parsed[0]
        terms = (" " if wrapped else ";").join(_lines(fields, tags.keywords))
        yield Document(
            first_value(fields, *tags.id) or options.numbered(number),
            one_line(" ".join(_lines(fields, tags.title))),
            exported_abstract(_unwrapped(_lines(fields, tags.abstract))),
            keywords(terms.split(";")),
            year_in(first_value(fields, *tags.date) or ""),
            one_line(" ".join(_lines(fields, tags.journal))) or None,
            first_value(fields, *tags.doi),
            first_value(fields, *tags.language),
        )


def _lines(fields: dict[str, list[str]], tags: tuple[str, ...]) -> list[str]:
    return next((fields[tag] for tag in tags if any(fields.get(tag, ()))), [])


def _unwrapped(lines: list[str]) -> str:
    """Some exporters start a line for each paragraph, and others wherever the last is full."""
    text = "".join(line + ("\n" if line.endswith(_SENTENCE_ENDS) else " ") for line in lines)
    return paragraphs(map(one_line, re.split(r"\n(?=[A-Z])", text)))
