"""What the bundled models learn from newspaper articles, so that they serve outside science too."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import corpora

from kipfast import Document
from kipfast._core.totals import Totals
from kipfast.language.english import shared_engine
from kipfast.scoring.model import Counts
from kipfast.training import counts

BRIEF_WORDS = 250
ORDINARY_ARTICLES = 6  # that use a word or phrase
ORDINARY_RATE = 0.1  # of those, the most in which readers chose it
ARTICLE_WEIGHT = 20  # papers that one article counts as


def articles_of(data: Path) -> list[Document]:
    return list(corpora.gold(data, "news"))


def in_other_shapes(articles: Iterable[Document]) -> Iterator[Document]:
    """The articles have no headline and are long. A ranker must not know news by that."""
    for article in articles:
        lead, *rest = re.split(r"(?<=[a-z]{3}\.)\W*\s+(?=[A-Z])", article.body, maxsplit=1)
        headed = article._replace(title=" ".join(lead.split()), body="".join(rest))
        brief = " ".join(article.body.split()[:BRIEF_WORDS])
        yield from (article, headed, article._replace(body=brief))


def ordinary_counts(articles: Iterable[Document]) -> Totals:
    """Of what many articles say and readers pass over: officials, people, last year.

    The articles are on few subjects, so what readers chose in them says nothing of other news.
    """
    ordinary = {}
    tallies, _ = counts.tally(shared_engine(1, 3), articles)
    for key, row in tallies.rows():
        each = Counts(*row)
        uses = max(each.documents, each.word_documents)
        if (
            uses >= ORDINARY_ARTICLES
            and max(each.keyword, each.word_chosen) <= ORDINARY_RATE * uses
        ):
            ordinary[key] = [ARTICLE_WEIGHT * count for count in row]
    return Totals(ordinary.items())
