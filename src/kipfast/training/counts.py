"""Papers as training counts them."""

from collections.abc import Iterable
from typing import NamedTuple

from kipfast._core.counting import Tallies
from kipfast._core.engine import Engine
from kipfast.document import Document
from kipfast.language.english import normal_form


class Counted(NamedTuple):
    paper: Document
    keywords: set[str]
    """Their keys."""
    is_long: bool


def counted(tallies: Tallies, engine: Engine, paper: Document) -> Counted:
    """Add it to the tallies."""
    keywords = set(map(normal_form, paper.keyphrases)) - {""}
    return Counted(paper, keywords, tallies.add(engine, paper.text, keywords))


def tally(engine: Engine, papers: Iterable[Document]) -> tuple[Tallies, list[Counted]]:
    tallies = Tallies()
    return tallies, [counted(tallies, engine, paper) for paper in papers]
