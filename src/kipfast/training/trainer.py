"""Training: two passes over the papers, and then fitting on a sample of them.

The ranker must learn from papers that the statistics and the glossary have not seen, as users'
papers will be. So the sample is cut into folds, and each is scored by a model that lacks it.
"""

import math
import os
import random
import zlib
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from kipfast._core.counting import Tallies
from kipfast._core.table import TableView
from kipfast._core.totals import Totals
from kipfast._support.atomic import PathLike
from kipfast.document import Document, keywords_of
from kipfast.errors import KipfastError, MissingExtraError
from kipfast.glossary import Glossary
from kipfast.glossary.compiler import Compiler
from kipfast.glossary.decompiler import entries_of
from kipfast.glossary.entry import Entry
from kipfast.glossary.glossary import bundled_model, check_weights
from kipfast.glossary.growing import Grown, compiled_with, extended
from kipfast.glossary.weights import Weights
from kipfast.language.english import normal_form
from kipfast.pipeline.engines import build_engine
from kipfast.scoring.indexing import Indexing
from kipfast.scoring.model import GENERAL, LENGTHS, Model, Ranker, compiled
from kipfast.sources.keywords import KeywordPool
from kipfast.training import counts
from kipfast.training.building import Gathered, gather_to_extend
from kipfast.training.counts import Counted
from kipfast.training.indexing import FEWEST_PAPERS
from kipfast.training.sampling import Papers, Reservoir
from kipfast.training.spool import Spool

try:
    from kipfast.training import fitting
    from kipfast.training.descent import SEED
    from kipfast.training.rankers import Fold, fit_rankers
except ImportError as error:
    raise MissingExtraError("Training", "train") from error

MOST_PHRASES = 300_000
_LEAST_EVIDENCE = 2
_SAMPLE = {"short": 30_000, "long": 2_000}
_FOLDS_IN_ALL_PAPERS = 10


def _marks(paper: Document, keywords: set[str]) -> tuple[int, int]:
    """By its title and keywords, which differ least between one copy of a paper and another; and
    by its title alone, as models of format 1 have it."""
    title = zlib.crc32(normal_form(paper.title or paper.body).encode())
    return zlib.crc32("\t".join(sorted(keywords)).encode(), title), title


class Sample:
    """An even sample of each length of paper, taken as they stream by."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self._random = random.Random(SEED)
        self._samples = [Reservoir[Counted](sizes[length], self._random) for length in LENGTHS]

    def offer(self, paper: Counted) -> None:
        self._samples[paper.is_long].offer(paper)

    def folds(self) -> list[list[Counted]]:
        chosen = [paper for each in self._samples for paper in each.kept]
        self._random.shuffle(chosen)
        count = math.ceil(_FOLDS_IN_ALL_PAPERS * len(chosen) / sum(s.seen for s in self._samples))
        return [chosen[i::count] for i in range(min(count, len(chosen)))]


def labelled(papers: Papers) -> Iterator[Document]:
    """Overlapping exports hold the same paper twice, which would then predict itself."""
    seen = set()
    for paper in papers():
        if keywords_of(paper) and (text := paper.text) and hash(text) not in seen:
            seen.add(hash(text))
            yield paper


class _HeadedCount:
    """The papers, with those that have headings counted on the way."""

    def __init__(self, papers: Papers) -> None:
        self._papers, self.count = papers, 0

    def __call__(self) -> Iterator[Document]:
        for paper in self._papers():
            self.count += isinstance(paper, Document) and bool(paper.nlm_headings)
            yield paper


class Training:
    """The steps of `train`, in order."""

    def __init__(
        self, papers: Papers, grown: Grown, x: float, y: float, min_documents: int
    ) -> None:
        self.papers, self.x, self.y, self.min_documents = papers, x, y, min_documents
        self.metadata, self.sections, self.joined = grown
        self.marks: set[int] = set()
        self.weights = Weights.stored(x, y, self.metadata, self.sections["glossary.table"])
        blank = compiled(fitting.blank_ranker(1, 1))
        self.engine = build_engine(self.weights, None, [blank] * len(LENGTHS))

    def count(
        self,
        most_phrases: int,
        totals: Totals,
        counted: set[int],
        sizes: Mapping[str, int] = _SAMPLE,
    ) -> list[Fold]:
        """Add the papers to the totals, once: those so marked have been counted before."""
        sample = Sample(sizes)
        tallies, again = Tallies(), Tallies()
        for paper in labelled(self.papers):
            marks = _marks(paper, keywords := counts.keyword_keys(paper))
            self.marks.add(marks[0])
            target = tallies if counted.isdisjoint(marks) else again
            sample.offer(counts.counted(target, self.engine, paper, keywords))
        totals.put(totals.rest(again, 1).rows(0))
        again, tallies = sorted((again, tallies), key=attrgetter("papers"))
        tallies.absorb(again)
        if not tallies.papers:
            raise KipfastError(
                "training reads the papers twice, and the second time there were none"
            )
        own, least = Totals.best_of(tallies, most_phrases, _LEAST_EVIDENCE)
        self.marks |= counted
        del tallies, again, target
        parts = [(*self._without(each, own, least, totals), each) for each in sample.folds()]
        totals.absorb(own)
        statistics = TableView(totals.table())
        return [Fold(weights, (statistics, changed), papers) for weights, changed, papers in parts]

    def _without(
        self, papers: list[Counted], own: Totals, least: int, prior: Totals
    ) -> tuple[Weights, TableView]:
        """The glossary's weights, and the statistics that differ, had these papers not been."""
        tallies = Tallies()
        for paper in papers:
            tallies.add(self.engine, paper.text, paper.keywords)
        rest = own.rest(tallies, least)
        used = self.joined.intersection(key for each in papers for key in each.keywords)
        rare = sorted(key for key in used if rest.keyword_papers(key) < self.min_documents)
        rest.increase(prior)
        return self.weights.without(rare), TableView(rest.table())

    def uncounted(self, papers: list[Document], totals: Totals) -> Fold:
        """Papers that shape the ranker, and leave the glossary and the counts as they are."""
        statistics = TableView(totals.table()), None
        return Fold(self.weights, statistics, counts.tally(self.engine, papers)[1])

    def glossary(self, totals: Totals, rankers: Mapping[str, Ranker]) -> Glossary:
        model = Model.build(totals, rankers, self.marks)
        return Glossary.assemble(self.metadata, self.sections, self.x, self.y, model)


def train(
    papers: Papers | Iterable[Document],
    phrases: Iterable[str | Entry] | PathLike | Glossary | Gathered = (),
    *,
    start: str | Model | None = "auto",
    x: float = 10,
    y: float = 2,
    min_documents: int = 2,
    most_phrases: int = MOST_PHRASES,
    headings: bool = True,
) -> Glossary:
    """A glossary of the phrases and the papers' recurring keywords, with a model fitted to them.

    papers: documents, or a function that reads them afresh. They are read twice, so those of an
        iterator are kept in a temporary file.
    phrases: phrases and entries, or one source of `build_glossary`, such as "mesh" or a path.
    start: the model to add to ("general", "mesh", "is" or a `Model`), or None to start afresh.
        The papers themselves show how far to move from it.
        "auto" is that of the source, or else "general".
    min_documents: how many papers must use a keyword for it to join the glossary.
    most_phrases: how many phrases to keep statistics for.
    headings: whether to learn senses and headings too, if the phrases hold MeSH and 2,000 papers
        have NLM's headings. The result is kept if it does better on papers that it has not seen.
    """
    x, y = check_weights(x, y)
    if isinstance(papers, str | os.PathLike):
        raise TypeError("papers must be documents, not a path: pass `kipfast.read(path)`")
    if isinstance(papers, Iterator):
        papers = Spool(papers)
    if isinstance(phrases, str | os.PathLike | Glossary):
        phrases = gather_to_extend([phrases])
    found = phrases if isinstance(phrases, Gathered) else Gathered([], GENERAL)
    start = found.model if start == "auto" else start
    prior = bundled_model(start) if isinstance(start, str) else start
    read = papers if callable(papers) else papers.__iter__
    given = Compiler().add(found.entries if isinstance(phrases, Gathered) else phrases)
    given.account.warn(stacklevel=2)
    pool, headed = KeywordPool(normal_form), _HeadedCount(read)
    has_keywords = pool.add(labelled(headed))
    is_headed, base = headings and headed.count >= FEWEST_PAPERS, found.base
    if is_headed and base and found.has_trees:
        given, base = given.add(entries_of(base)), None
    is_indexed = is_headed and bool(given.trees().numbers)
    if not has_keywords and not is_indexed:
        raise KipfastError(
            "none of the papers has both text and its authors' keywords;"
            " export them with their keywords, or name that column"
        )
    indexing = _better_indexing(read, given, found.indexing) if is_indexed else found.indexing
    if not has_keywords:
        return Glossary.assemble(*given.compile(indexing), x, y, start or found.model)
    keywords = pool.entries(min_documents)
    grown = extended(base, keywords) if base else compiled_with(given, keywords, indexing)
    del given, pool
    training = Training(read, grown, x, y, min_documents)
    totals = prior.totals() if prior else Totals()
    folds = training.count(most_phrases, totals, set(prior.papers if prior else ()))
    return training.glossary(totals, fit_rankers(folds, prior))


def _better_indexing(papers: Papers, given: Compiler, known: Indexing | None) -> Indexing | None:
    """Only this needs SciPy, which takes as long to import as a thousand papers to count."""
    try:
        from kipfast.training.indexing.steps import better_indexing
    except ImportError as error:
        raise MissingExtraError("Training", "train") from error
    return better_indexing(papers, given, known)
