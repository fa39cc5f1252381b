"""Fits the bundled glossaries' models: the steps of `kipfast.train`, with news beside the papers.

The articles shape the rankers but are not counted, since their few subjects are not those of
anyone else's news.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import news

from kipfast import Document, Entry, Glossary
from kipfast.glossary.compiler import Compiler
from kipfast.glossary.growing import compiled_with
from kipfast.language.english import normal_form
from kipfast.sources.keywords import KeywordPool
from kipfast.training.rankers import Breadth, fit_rankers
from kipfast.training.trainer import MOST_PHRASES, Training, labelled

X, Y = 10, 2
SAMPLE = {"short": 60_000, "long": 2_000}
NEWS_SHOWINGS = 4  # of each article to the rankers, as there are few

GENERAL_PHRASES = 120_000
GENERAL_KEYWORD_PAPERS = 10
GENERAL_SAMPLE = {"short": 24_000, "long": 1_000}
GENERAL_BREADTHS = {"short": Breadth(32, 0.5), "long": Breadth(48, 0.2)}


def _training(papers: list[Document], entries: list[Entry], min_documents: int) -> Training:
    pool = KeywordPool(normal_form)
    pool.add(labelled(papers.__iter__))
    grown = compiled_with(Compiler().add(entries), pool.entries(min_documents))
    return Training(papers.__iter__, grown, X, Y, min_documents)


def for_field(
    papers: list[Document],
    entries: list[Entry],
    breadths: Mapping[str, Breadth],
    articles: Sequence[Document] = (),
) -> Glossary:
    training = _training(papers, entries, 2)
    totals = news.ordinary_counts(articles)
    folds = training.count(MOST_PHRASES, totals, set(), SAMPLE)
    folds.append(training.uncounted(list(news.in_other_shapes(articles)) * NEWS_SHOWINGS, totals))
    return training.glossary(totals, fit_rankers(folds, None, breadths))


def for_any_text(
    data: Path, papers: list[Document], entries: list[Entry], bare_list: list[Entry]
) -> Glossary:
    """Users' own lists borrow this model, so some folds have the bare list, and some none."""
    articles = news.articles_of(data)
    training = _training(papers, entries, GENERAL_KEYWORD_PAPERS)
    totals = news.ordinary_counts(articles)
    folds = training.count(GENERAL_PHRASES, totals, set(), GENERAL_SAMPLE)
    for turn, phrases in enumerate((bare_list, [])):
        weights = Glossary.build(phrases, X, Y).weights
        folds[turn::3] = [fold._replace(weights=weights) for fold in folds[turn::3]]
    folds.append(training.uncounted(list(news.in_other_shapes(articles)) * NEWS_SHOWINGS, totals))
    return training.glossary(totals, fit_rankers(folds, None, GENERAL_BREADTHS))
