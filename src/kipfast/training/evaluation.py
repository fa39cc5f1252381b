"""Keyphrases measured against the authors' own keywords, as the KIP papers report them."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from operator import attrgetter, index, sub
from typing import NamedTuple

from kipfast._core.results import Keyphrase
from kipfast._core.stems import Stems
from kipfast.document import Document, keywords_of
from kipfast.errors import KipfastError
from kipfast.extractor import Extractor, default_extractor
from kipfast.training.heading_scores import HeadingScores, HeadingTrial

CUTOFFS = (5, 10, 15, 20)
_SPARE = 3  # times as many phrases are extracted, since those with equal stems count once
_LOG_OF_LEAST_FLOAT = -745
_SPARE_BITS = 192

Method = Extractor | Callable[[str], Iterable[str | Keyphrase]]
"""An extractor, or any function from a text to its phrases, best first."""


class Summary(NamedTuple):
    """Over papers. The standard deviation is the sample's, and None for a single paper."""

    mean: float
    sd: float | None


class Scores(NamedTuple):
    precision: Summary
    recall: Summary
    f1: Summary


class Difference(NamedTuple):
    """A two-sided paired t-test. With no spread among the differences there is no t or p."""

    mean: float
    t: float | None
    p: float | None


class Differences(NamedTuple):
    precision: Difference
    recall: Difference
    f1: Difference


class Evaluation(NamedTuple):
    papers: int
    skipped: int
    """Papers with no text or no keywords."""
    keywords: int
    present: float
    """The share of those keywords that occur in their paper's text."""
    scores: dict[int, Scores]
    """By the number of phrases taken."""
    against: dict[int, Scores]
    differences: dict[int, Differences]
    """`scores` minus `against`. Both are empty if nothing was compared."""
    headings: HeadingScores | None = None
    """Against NLM's, on the papers that have those."""
    headings_against: HeadingScores | None = None


def evaluate(
    papers: Iterable[Document],
    extractor: Method | None = None,
    *,
    against: Method | None = None,
    at: Iterable[int] = CUTOFFS,
    workers: int | None = None,
) -> Evaluation:
    """Precision, recall and F1 of the first k phrases for each k in `at`, averaged over papers.

    Phrases match when their case-folded, Porter-stemmed words are equal. A keyword that is not in
    the text counts as missed, and precision divides by k. The papers are read once, as a stream.
    Where they have NLM's headings, an extractor's are measured too.
    """
    cutoffs = sorted(set(map(index, at)))
    if not cutoffs or cutoffs[0] < 1:
        raise ValueError(f"the numbers of phrases to score must be 1 or more, not {cutoffs}")
    methods = [extractor or default_extractor(), *filter(None, [against])]
    trials = [HeadingTrial(m, workers) if isinstance(m, Extractor) else None for m in methods]
    for trial in filter(None, trials):
        papers = trial.watching(papers)
    gold = _Gold()
    cases, *copies = tee(gold.cases(papers), 1 + len(methods))
    rankings = [
        _rankings(method, (text for text, _ in copy), _SPARE * cutoffs[-1], workers)
        for method, copy in zip(methods, copies, strict=True)
    ]
    hits: list[dict[int, list[int]]] = [{k: [] for k in cutoffs} for _ in methods]
    for (_, wanted), *ranked in zip(cases, *rankings, strict=True):
        for by_cutoff, phrases in zip(hits, ranked, strict=True):
            places = gold.stems.places(wanted, phrases, cutoffs[-1])
            for k, counts in by_cutoff.items():
                counts.append(bisect(places, k))
    headings = [trial.scores() if trial else None for trial in trials]
    if not gold.sizes and not any(headings):
        raise KipfastError(
            "none of the papers has both text and its authors' keywords;"
            " export them with their keywords, or name that column"
        )
    keywords = sum(gold.sizes)
    result = Evaluation(
        len(gold.sizes),
        gold.skipped,
        keywords,
        gold.present / (keywords or 1),
        {},
        {},
        {},
        *headings,
    )
    for k in cutoffs if gold.sizes else ():
        first, *others = (_measures(by_cutoff[k], gold.sizes, k) for by_cutoff in hits)
        result.scores[k] = Scores._make(map(_summary, first))
        for second in others:
            result.against[k] = Scores._make(map(_summary, second))
            result.differences[k] = Differences._make(map(paired_t_test, first, second))
    return result


class _Gold:
    """The papers' keywords, counted as they stream by."""

    def __init__(self) -> None:
        self.stems = Stems()
        self.sizes: list[int] = []
        self.skipped = self.present = 0

    def cases(self, papers: Iterable[Document]) -> Iterator[tuple[str, set[bytes]]]:
        for paper in papers:
            wanted = set(map(self.stems, keywords_of(paper))) - {b""}
            if not (wanted and (text := paper.text)):
                self.skipped += 1
                continue
            self.present += self.stems.count_present(wanted, text)
            self.sizes.append(len(wanted))
            yield text, wanted


def _rankings(
    method: Method, texts: Iterable[str], count: int, workers: int | None
) -> Iterator[Iterable[str]]:
    if isinstance(method, Extractor):
        results = method.extract_many(texts, workers, top_n=count)
        return (map(attrgetter("one_line"), found) for found in results)
    return ([p.one_line if isinstance(p, Keyphrase) else p for p in method(t)] for t in texts)


def _measures(hits: list[int], sizes: list[int], k: int) -> list[list[float]]:
    """Each paper's precision, recall and F1."""
    return [
        [count / k for count in hits],
        [count / size for count, size in zip(hits, sizes, strict=True)],
        [2 * count / (k + size) for count, size in zip(hits, sizes, strict=True)],
    ]


def _summary(values: Sequence[float]) -> Summary:
    return Summary(math.fsum(values) / len(values), _stdev(values) if len(values) > 1 else None)


def _stdev(values: Sequence[float]) -> float:
    """Exact, as `statistics.stdev` is, but quick where few of the values differ."""
    ratios = [(*value.as_integer_ratio(), times) for value, times in Counter(values).items()]
    unit, count = max(below for _, below, _ in ratios) << _SPARE_BITS, len(values)
    total = sum(times * above * (unit // below) for above, below, times in ratios)
    squares = sum(times * (above * (unit // below)) ** 2 for above, below, times in ratios)
    return math.isqrt((count * squares - total * total) // (count * (count - 1))) / unit


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> Difference:
    from mpmath import betainc

    mean, spread = _summary(list(map(sub, first, second)))
    if not spread or math.isclose(mean + spread, mean):  # equal, but for rounding
        return Difference(mean, None, None)
    t, freedom = mean / spread * math.sqrt(len(first)), len(first) - 1
    x = freedom / (freedom + t * t)
    if freedom / 2 * math.log(x) < _LOG_OF_LEAST_FLOAT:  # where the series would not converge
        return Difference(mean, t, 0.0)
    # Both tails of Student's distribution are a regularised incomplete beta function.
    return Difference(mean, t, float(betainc(freedom / 2, 0.5, 0, x, regularized=True)))
