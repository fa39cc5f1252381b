"""From the fields of a reference manager's record to a document."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kipfast._core.tagged_lines import first_value, first_values
from kipfast.document import PARAGRAPH_BREAK, Document
from kipfast.readers.notices import exported_abstract, plain_title
from kipfast.readers.options import Options
from kipfast.readers.values import (
    NO_DETAILS,
    doi_in,
    keywords,
    new_document,
    one_line,
    pmid_in,
    year_in,
)

Values = Mapping[str, Sequence[str]]

_SENTENCE_ENDS = (".", "?", "!")
_PUBMED_ADDRESS = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|nih\.gov/pubmed)/(\d+)")


class Tags(NamedTuple):
    """The tags that may hold each field, best first."""

    id: tuple[str, ...]
    title: tuple[str, ...]
    abstract: tuple[str, ...]
    keyphrases: tuple[str, ...]
    year: tuple[str, ...]
    journal: tuple[str, ...]
    doi: tuple[str, ...]
    language: tuple[str, ...]
    pmid: tuple[str, ...] = ()
    address: tuple[str, ...] = ()
    database: tuple[str, ...] = ()
    pmid_by_database: tuple[tuple[str, str], ...] = ()
    """Tags that hold a PMID only in some databases' exports, each after a pattern for the name."""

    def wanted(self, fields: Collection[str]) -> list[str]:
        """The tags that `document_of` needs for these optional fields."""
        names = ["id", "title", "abstract", *(n for n in self._fields if n in fields)]
        tags = [tag for name in names for tag in getattr(self, name)]
        if "pmid" in fields:
            tags += [*self.address, *self.database, *(tag for _, tag in self.pmid_by_database)]
        return list(dict.fromkeys(tags))


def document_of(fields: Values, tags: Tags, options: Options) -> Document:
    identifier = first_value(fields, *tags.id) or ""
    title = plain_title(one_line(" ".join(first_values(fields, tags.title))))
    body = exported_abstract(_unwrapped("\n".join(first_values(fields, tags.abstract))))
    if not options.fields:
        return new_document((identifier, title, body, *NO_DETAILS))
    doi = None
    for tag in tags.doi:
        for value in fields.get(tag, ()):
            doi = doi or doi_in(value)
    terms = ";".join(first_values(fields, tags.keyphrases)).replace("\n", ";")
    details = (
        keywords(terms.split(";")) if terms else (),
        year_in(" ".join(first_values(fields, tags.year))),
        first_value(fields, *tags.journal),
        doi,
        first_value(fields, *tags.language),
        _pmid(fields, tags) if "pmid" in options.fields else None,
    )
    return new_document((identifier, title, body, *details, ()))


@lru_cache(maxsize=64)
def _tags_of_database(by_name: tuple[tuple[str, str], ...], database: str) -> tuple[str, ...]:
    return tuple(tag for name, tag in by_name if re.search(name, database))


def _pmid(fields: Values, tags: Tags) -> str | None:
    names: list[str] = []
    for tag in tags.database:
        names += fields.get(tag, ())
    for tag in tags.pmid + _tags_of_database(tags.pmid_by_database, " ".join(names)):
        if tag in fields and (pmid := pmid_in(fields[tag][0])):
            return pmid
    address = _PUBMED_ADDRESS.search(" ".join(first_values(fields, tags.address)))
    return address[1] if address else None


def _unwrapped(text: str) -> str:
    """Some exporters start a line for each paragraph, and others wherever the last is full."""
    text = text.strip()
    if "\n" not in text:
        return one_line(text)
    parts: list[str] = []
    for line in filter(None, map(one_line, text.split("\n"))):
        if parts:
            is_new = parts[-1].endswith(_SENTENCE_ENDS) and line[0].isupper()
            parts.append(PARAGRAPH_BREAK if is_new else " ")
        parts.append(line)
    return "".join(parts)
