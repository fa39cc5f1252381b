"""RIS and its kin: Web of Science's plain text, and EndNote's tagged format (.enw)."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kipfast._core.tagged_lines import Tagging, grouped
from kipfast.document import Document
from kipfast.readers.citations.fields import Tags, document_of
from kipfast.readers.citations.tagged import records, refuse_other_records
from kipfast.readers.cuts import Cut, Reader, after, cuts, is_utf8
from kipfast.readers.formats import ENDNOTE_TAGGED, WEB_OF_SCIENCE
from kipfast.readers.options import Options
from kipfast.readers.originals import NOTHING_TO_KEEP, RisRecord
from kipfast.readers.source import Source

_NLM = r"\bNLM\b|(?i:pubmed)"


class _Dialect(NamedTuple):
    tags: Tags
    start: str
    """Begins with a literal, which the search can skip to, and only then looks behind."""
    opening: bytes
    """How a record's first line surely begins."""
    any_tag: str
    after_tag: str
    end_tag: str | None = "ER"
    wraps_lists: bool = False
    """Whether a line break in a list of keywords falls anywhere, rather than between two."""
    width: int = len("AB  - ")
    """Of a tag as most lines have it, with the space before the value."""

    def tagging(self, tags: list[str]) -> Tagging:
        return Tagging(re.compile(f"({self.any_tag}){self.after_tag}"), self.width, tags)


_RIS = _Dialect(
    Tags(
        id=("ID", "AN", "DO"),
        title=("TI", "T1", "CT", "BT"),
        abstract=("AB", "N2"),
        keyphrases=("KW",),
        year=("PY", "Y1", "DA"),
        journal=("JF", "T2", "JO", "JA", "J2"),
        doi=("DO", "L3"),
        language=("LA",),
        pmid=("PM", "PMID"),
        address=("UR",),
        database=("DB", "DP"),
        pmid_by_database=(
            (_NLM, "AN"),
            ("Ovid MEDLINE", "ID"),
            ("Ovid MEDLINE", "AN"),
            ("Embase|Medline", "C5"),
            ("Scopus", "C2"),
        ),
    ),
    # Files that were joined may have no line break between one's end and the next one's start.
    start=r"TY(?:(?<![^\n]TY)|(?<=ER  -TY)|(?<=ER  - TY))[^\S\n]{1,2}[-–]",
    opening=b"TY  ?-",
    any_tag="[A-Z][A-Z0-9]{1,4}",
    after_tag=r"[^\S\n]{2}[-–]",
)
# A file that has been through a web page has single spaces after its tags.
_SQUEEZED_RIS = _RIS._replace(any_tag="PMID|[A-Z][A-Z0-9]", after_tag=r"[^\S\n]{1,2}[-–](?!\S)")
_WEB_OF_SCIENCE = _Dialect(
    Tags(("UT", "DI"), ("TI",), ("AB",), ("DE",), ("PY",), ("SO",), ("DI",), ("LA",), ("PM",)),
    start=r"PT (?<![^\n]PT )",
    opening=b"PT ",
    any_tag="[A-Z][A-Z0-9]",
    after_tag=r"(?!\S)",
    wraps_lists=True,
    width=len("AB "),
)
_ENDNOTE = _Dialect(
    Tags(
        id=("%M", "%R"),
        title=("%T",),
        abstract=("%X",),
        keyphrases=("%K",),
        year=("%D", "%8"),
        journal=("%J", "%B"),
        doi=("%R",),
        language=("%G",),
        address=("%U",),
        database=("%~", "%W"),
        pmid_by_database=((_NLM, "%M"),),
    ),
    start=r"%0 (?<![^\n]%0 )",
    opening=b"%0 ",
    any_tag=r"%\S",
    after_tag=r"(?!\S)",
    end_tag=None,
    width=len("%X "),
)


def _dialect(preview: str) -> _Dialect:
    if re.search(_RIS.start, preview):
        return _SQUEEZED_RIS if re.search(r"TY(?<![^\n]TY)\s[-–]", preview) else _RIS
    if re.match(WEB_OF_SCIENCE, preview.lstrip()):
        return _WEB_OF_SCIENCE
    return _ENDNOTE if re.search(ENDNOTE_TAGGED, preview) else _RIS


def _reader(source: Source, options: Options) -> Reader:
    dialect = _dialect(source.preview)
    if options.keep and dialect.tags is not _RIS.tags:
        raise source.error(NOTHING_TO_KEEP)
    line_end = "\r\n" if b"\r" in source.head else "\n"
    return partial(_documents, dialect, RisRecord("", line_end, source.unicode_form != "utf-8"))


def cut(source: Source, options: Options) -> Iterator[Cut] | None:
    read, opening = _reader(source, options), _dialect(source.preview).opening
    return cuts(source, after(rb"\n(?=%b)" % opening), read, read) if is_utf8(source) else None


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    return _reader(source, options)(source, options)


def _documents(
    dialect: _Dialect, style: RisRecord, source: Source, options: Options
) -> Iterator[Document]:
    tags, end = dialect.tags, dialect.end_tag
    tagging = dialect.tagging([*tags.wanted(options.fields), *filter(None, [end])])
    stray = rf"\n(?:{'|'.join(tags.title + tags.abstract)}){dialect.after_tag}"
    for record in records(source, re.compile(dialect.start), stray):
        pairs = tagging.pairs(record.text)
        fields = grouped(pairs)
        if end and end not in fields:
            problem = f"the record has no {end} line: it is cut off"
            raise source.error(f"{problem}; export it again", record.place)
        if end:
            holds_another = pairs[-len(fields[end])][0] != end or pairs[-1][0] != end
        else:
            holds_another = len(fields.get(tags.title[0], ())) > 1
        if holds_another:
            problem = "the record after this one lacks its opening line"
            raise source.error(f"{problem}; export the file again", record.place)
        if (tail := pairs[-1][1] if end else record.text[1:]) and not tail.isspace():
            above = record.text.count("\n", 0, record.text.rindex(tail))
            refuse_other_records(source, tail, record.line + above)
        if dialect.wraps_lists:
            for tag in filter(fields.__contains__, tags.keyphrases):
                fields[tag] = [value.replace("\n", " ") for value in fields[tag]]
        if options.keep:
            options.keep(style._replace(text=record.text))
        yield document_of(fields, tags, options)
