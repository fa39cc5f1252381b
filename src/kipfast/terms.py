"""The records that a glossary is built from."""

from typing import NamedTuple

KEYWORDS = "keywords"
"""The source of a phrase that is known only as an author keyword."""


class Entry(NamedTuple):
    """A name with its synonyms, as its source writes them; with an id, a concept."""

    name: str
    synonyms: tuple[str, ...] = ()
    id: str | None = None
    tree_numbers: tuple[str, ...] = ()
    source: str = "list"
    """Where it came from. Terms from "mesh" and "mesh-supplementary" may be inverted."""
    mapped_to: tuple[str, ...] = ()
    """For a supplementary MeSH record, the ids or names of the descriptors that index it."""
