"""Papers as training counts them."""

from collections.abc import Iterable
from typing import NamedTuple

from kipfast._core.counting import Tallies
from kipfast._core.engine import Engine
from kipfast.document import PARAGRAPH_BREAK, Document
from kipfast.language.english import normal_form


class Counted(NamedTuple):
    title: str
    body: str
    keywords: set[str]
    is_long: bool

    @property
    def text(self) -> str:
        return Document("", self.title, self.body).text


def keyword_keys(paper: Document) -> set[str]:
    return set(map(normal_form, paper.keyphrases)) - {""}


def counted(tallies: Tallies, engine: Engine, paper: Document, keywords: set[str]) -> Counted:
    """Add it to the tallies, and keep what fitting needs. Its markup is then undone only once."""
    is_long, plain = tallies.add(engine, text := paper.text, keywords)
    title, body = paper.title, paper.body
    if plain is not text:
        title, _, body = plain.partition(PARAGRAPH_BREAK) if title else ("", "", plain)
    return Counted(title, body, keywords, is_long)


def tally(engine: Engine, papers: Iterable[Document]) -> tuple[Tallies, list[Counted]]:
    tallies = Tallies()
    return tallies, [counted(tallies, engine, paper, keyword_keys(paper)) for paper in papers]
