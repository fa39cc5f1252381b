"""Training: two passes over the papers, and then fitting on a sample of them.

The ranker must learn from papers that the statistics and the glossary have not seen, as users'
papers will be. So the sample is cut into folds, and each is scored by a model that lacks it.
"""

import math
import os
import random
import zlib
from collections.abc import Iterable, Iterator, Mapping

from kipfast._core.counting import Tallies
from kipfast._core.engine import Engine
from kipfast._core.inspection import is_long
from kipfast._core.statistics import build_statistics_table
from kipfast._core.table import TableView
from kipfast._support.atomic import PathLike
from kipfast.document import Document, keywords_of
from kipfast.errors import KipfastError, MissingExtraError
from kipfast.glossary import Glossary
from kipfast.glossary.compiler import Compiler
from kipfast.glossary.entry import Entry
from kipfast.glossary.glossary import bundled_model, check_weights
from kipfast.language.english import normal_form
from kipfast.pipeline.engines import build_engine
from kipfast.scoring.model import GENERAL, LENGTHS, Counts, CountsByKey, Model, compiled
from kipfast.sources.keywords import KeywordPool
from kipfast.training import counts
from kipfast.training.building import Gathered, gather
from kipfast.training.sampling import Papers, Reservoir
from kipfast.training.spool import Spool

try:
    from kipfast.training import fitting
    from kipfast.training.indexing.steps import FEWEST_PAPERS, better_indexing
    from kipfast.training.rankers import Fold, fit_rankers
except ImportError as error:
    raise MissingExtraError("Training", "train") from error

MOST_PHRASES = 300_000
_SAMPLE = {"short": 30_000, "long": 2_000}
_FOLDS_IN_ALL_PAPERS = 10


def _marks(paper: Document) -> tuple[int, int]:
    """By its title and keywords, which differ least between one copy of a paper and another; and
    by its title alone, as models of format 1 have it."""
    title = zlib.crc32(normal_form(paper.title or paper.body).encode())
    return zlib.crc32("\t".join(sorted(counts.keyword_keys(paper))).encode(), title), title


class Sample:
    """An even sample of each length of paper, taken as they stream by."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self._random = random.Random(fitting.SEED)
        self._samples = [Reservoir[Document](sizes[length], self._random) for length in LENGTHS]

    def offer(self, paper: Document, engine: Engine) -> None:
        self._samples[is_long(engine, paper.text)].offer(paper)

    def folds(self) -> list[list[tuple[Document, bool]]]:
        chosen = [(p, bool(long)) for long, each in enumerate(self._samples) for p in each.kept]
        self._random.shuffle(chosen)
        count = math.ceil(_FOLDS_IN_ALL_PAPERS * len(chosen) / sum(s.seen for s in self._samples))
        return [chosen[i::count] for i in range(min(count, len(chosen)))]


def labelled(papers: Papers) -> Iterator[Document]:
    """Overlapping exports hold the same paper twice, which would then predict itself."""
    seen = set()
    for paper in papers():
        if keywords_of(paper) and paper.text and (text := hash(paper.text)) not in seen:
            seen.add(text)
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
        self,
        papers: Papers,
        given: Compiler,
        pool: KeywordPool,
        x: float,
        y: float,
        min_documents: int,
    ) -> None:
        self.papers, self.x, self.y, self.min_documents = papers, x, y, min_documents
        self.marks: set[int] = set()
        self.given = given
        self.keywords = {normal_form(entry.name): entry for entry in pool.entries(min_documents)}
        self.compiler = self.given.copy().add(self.keywords.values())
        blank = compiled(fitting.blank_ranker(1, 1))
        self.weights = self.compiler.weights(x, y)
        self.engine = build_engine(self.weights, None, [blank] * len(LENGTHS))

    def count(
        self,
        most_phrases: int,
        prior: CountsByKey,
        counted: set[int],
        sizes: Mapping[str, int] = _SAMPLE,
    ) -> tuple[CountsByKey, list[Fold]]:
        """`prior` is added, less what it has of these papers: it has counted those so marked."""
        sample = Sample(sizes)
        tallies, again = Tallies(), Tallies()
        for paper in labelled(self.papers):
            keywords = counts.keyword_keys(paper)
            tallies.add(self.engine, paper.text, keywords)
            sample.offer(paper, self.engine)
            marks = _marks(paper)
            self.marks.add(marks[0])
            if not counted.isdisjoint(marks):
                again.add(self.engine, paper.text, keywords)
        if not tallies.papers:
            raise KipfastError(
                "training reads the papers twice, and the second time there were none"
            )
        table, least = counts.prune(tallies.rows(counts.LEAST_EVIDENCE), most_phrases)
        self.marks |= counted
        prior = counts.without(prior, again, 1)
        del tallies, again
        folds = []
        for members in sample.folds():
            papers = [paper for paper, _ in members]
            rest = counts.without(table, counts.tally(self.engine, papers), least)
            used = {key for paper in papers for key in counts.keyword_keys(paper)}
            entries = [
                entry
                for key, entry in self.keywords.items()
                if key not in used or Counts(*rest.get(key, ())).keyword >= self.min_documents
            ]
            weights = self.given.copy().add(entries).weights(self.x, self.y)
            statistics = TableView(build_statistics_table(counts.added(rest, prior).items()))
            folds.append(Fold(weights, statistics, papers, [long for _, long in members]))
        return counts.added(table, prior), folds

    def uncounted(self, papers: list[Document], table: CountsByKey) -> Fold:
        """Papers that shape the ranker, and leave the glossary and the counts as they are."""
        statistics = TableView(build_statistics_table(table.items()))
        lengths = [is_long(self.engine, paper.text) for paper in papers]
        return Fold(self.weights, statistics, papers, lengths)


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
        phrases = gather(phrases)
    found = phrases if isinstance(phrases, Gathered) else Gathered([], GENERAL)
    start = found.model if start == "auto" else start
    prior = bundled_model(start) if isinstance(start, str) else start
    read = papers if callable(papers) else papers.__iter__
    given = Compiler().add(found.entries if isinstance(phrases, Gathered) else phrases)
    given.account.warn(stacklevel=2)
    pool, headed = KeywordPool(normal_form), _HeadedCount(read)
    has_keywords = pool.add(labelled(headed))
    is_indexed = headings and headed.count >= FEWEST_PAPERS and bool(given.trees().numbers)
    if not has_keywords and not is_indexed:
        raise KipfastError(
            "none of the papers has both text and its authors' keywords;"
            " export them with their keywords, or name that column"
        )
    indexing = better_indexing(read, given, found.indexing) if is_indexed else found.indexing
    if not has_keywords:
        return Glossary.assemble(*given.compile(indexing), x, y, start or found.model)
    training = Training(read, given, pool, x, y, min_documents)
    known: CountsByKey = dict(prior.all_counts()) if prior else {}
    table, folds = training.count(most_phrases, known, set(prior.papers if prior else ()))
    model = Model.build(table, fit_rankers(folds, prior), training.marks)
    return Glossary.assemble(*training.compiler.compile(indexing), x, y, model)
