"""The records that a glossary is built from."""

from typing import NamedTuple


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
