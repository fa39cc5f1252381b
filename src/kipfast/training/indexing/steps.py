"""From papers with headings to an `Indexing`, in two passes over them.

The network must learn from papers that the votes and vectors have not seen, on subjects that they
may lack. So whole stretches of papers are held out of a first fit, and a second takes them all.
"""

import random
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from pyroaring import BitMap

from kipfast._core.engine import Engine
from kipfast._core.indexer import NOMINEES
from kipfast._core.inspection import read_nominees
from kipfast._core.statistics import FIXED_UNIT
from kipfast._core.table import TableView
from kipfast.extractor import Extractor
from kipfast.glossary import Glossary
from kipfast.glossary.compiler import Compiler
from kipfast.pipeline.engines import Options, build_engine, engine_for
from kipfast.scoring.indexing import CLUES, Indexing, bundled_indexing
from kipfast.scoring.linker import linker_sections
from kipfast.scoring.model import GENERAL
from kipfast.training.descent import SEED, Descent, Pace, blank_parameters
from kipfast.training.examples import Lists
from kipfast.training.heading_scores import HeadingIds, score_headings
from kipfast.training.indexing import FEWEST_PAPERS, packing, records, topics
from kipfast.training.indexing.blocks import Block, Census, Headed, Shelf
from kipfast.training.indexing.packing import Thesaurus
from kipfast.training.indexing.vectors import era_of, fit_vectors
from kipfast.training.indexing.votes import count_votes
from kipfast.training.sampling import Papers, Reservoir

_LINKER_SAMPLE = 150_000
_LARGEST_BLOCK, _FEWEST_BLOCKS = 2000, 32
_HELD_EVERY, _MOST_HELD = 4, 20_000
_MOST_VOTERS, _MOST_EMBEDDED = 300_000, 150_000
_LEAST_PAPERS_TO_EMBED = {False: 5, True: 3}  # a word, and a concept
_PACE = Pace(0.01, 3, 20)
_MIDDLE_ERA, _LEAST_ERA_SHARE = 1, 0.1


class Fitted(NamedTuple):
    indexing: Indexing
    trial: Indexing
    """The same without the papers that are `held`."""
    held: list[Headed]


def _glossary(compiler: Compiler, indexing: Indexing | None) -> Glossary:
    compiled = compiler.compile(indexing, is_credulous=indexing is None)
    return Glossary.assemble(*compiled, 10, 2, GENERAL)


def _headed(papers: Papers, glossary: Glossary) -> Iterator[Headed]:
    """Each text once, as update files repeat citations."""
    seen, ids_of = BitMap(), HeadingIds(glossary)
    for paper in papers():
        if paper.text and (headings := frozenset(ids_of(paper.nlm_headings)) & ids_of.known):
            mark = zlib.crc32(paper.text.encode(errors="replace"))
            if mark not in seen:
                seen.add(mark)
                yield Headed(paper.text, paper.year, headings)


class _Survey:
    def __init__(self, papers: Iterable[Headed]) -> None:
        reservoir = Reservoir[Headed](_LINKER_SAMPLE, random.Random(SEED))
        self.given: Counter[str] = Counter()
        for paper in papers:
            self.given.update(paper.headings)
            reservoir.offer(paper)
        self.sample, self.count = reservoir.kept, reservoir.seen

    def era(self) -> int:
        """The one to imitate: that of NLM's staff, if there are papers enough from it."""
        counts = np.bincount(era_of(np.array([p.year or 0 for p in self.sample])), minlength=2)
        is_known = counts[_MIDDLE_ERA] >= _LEAST_ERA_SHARE * counts.sum()
        return _MIDDLE_ERA if is_known else int(counts.argmax())


def _fit_linker(
    papers: Sequence[Headed],
    marked: Sequence[Headed],
    credulous: Glossary,
    fields: Mapping[int, int],
) -> dict[str, bytes]:
    engine = engine_for(credulous, None, Options())
    words = topics.word_vectors(papers, engine, credulous, fields)
    table = TableView(linker_sections(words, {}, {})["topics.table"])
    # With no rankers it finds no definitions, so it takes each abbreviation as the glossary does.
    engine = build_engine(credulous.weights, None, None, senses=credulous.senses, topics=table)
    return linker_sections(words, *records.fit_records(papers, marked, engine, credulous))


def _fit_tables(
    shelf: Shelf, numbers: Sequence[int], thesaurus: Thesaurus, era: int
) -> dict[str, bytes]:
    census = Census.of(shelf.read(numbers))
    voters = census.where(census.papers > 1, _MOST_VOTERS)
    least = np.where(census.is_concept, _LEAST_PAPERS_TO_EMBED[True], _LEAST_PAPERS_TO_EMBED[False])
    embedded = census.where(census.papers >= least, _MOST_EMBEDDED)
    votes = count_votes(shelf.read(numbers), voters, thesaurus.names(voters))
    vectors = fit_vectors(shelf, numbers, embedded, votes.given, votes.papers)
    return packing.table_sections(thesaurus, voters, votes, embedded, vectors, era)


def _fit_network(
    held: Sequence[Headed], engine: Engine, tables: Mapping[str, bytes], thesaurus: Thesaurus
) -> dict[str, bytes]:
    blank = blank_parameters(len(CLUES), 1)
    indexer = Indexing.of({**tables, **packing.network_section(blank)}).indexer
    shape = len(held), NOMINEES
    lists = Lists(
        np.zeros((*shape, len(CLUES)), np.float32),
        np.zeros((*shape, 1), np.uint8),
        np.zeros(shape, np.float32),
        np.zeros(shape, np.float32),
    )
    for i, paper in enumerate(held):
        nominees, clues = read_nominees(engine, indexer, paper.text)
        wanted, count = {thesaurus.numbers[each] for each in paper.headings}, len(nominees)
        lists.features[i, :count].flat[:] = np.frombuffer(clues, np.int32) / FIXED_UNIT
        lists.categories[i, :count, 0] = thesaurus.groups[nominees]
        lists.labels[i, :count] = [nominee in wanted for nominee in nominees]
        lists.present[i, :count] = 1
    descent = Descent(lists, blank)
    return packing.network_section(descent.parameters(descent.fit(_PACE)))


def fit_indexing(
    papers: Papers,
    compiler: Compiler,
    fields: Mapping[int, int] | None = None,
    marked: Sequence[Headed] = (),
) -> Fitted | None:
    """None if too few papers have headings that are among the compiler's concepts.

    `fields` says of each word's hash how biomedical it is; by default as the bundled linker does.
    `marked` are texts with the concepts that annotators found in them.
    """
    credulous = _glossary(compiler, None)
    survey = _Survey(_headed(papers, credulous))
    if survey.count < FEWEST_PAPERS:
        return None
    if fields is None:
        fields = topics.fields_of(TableView(bundled_indexing().linker.topics).rows())
    linker, era = _fit_linker(survey.sample, marked, credulous, fields), survey.era()
    survey.sample.clear()
    glossary = _glossary(compiler, Indexing.of(linker))
    engine, thesaurus = engine_for(glossary, None, Options()), Thesaurus.of(glossary, survey.given)
    size = min(_LARGEST_BLOCK, survey.count // _FEWEST_BLOCKS)
    every = max(_HELD_EVERY, survey.count // _MOST_HELD)
    shelf, held, stream = Shelf(), list[Headed](), _headed(papers, credulous)
    while block := list(islice(stream, size)):
        held += block if len(shelf) % every == 1 else ()
        shelf.append(Block.of(block, engine, thesaurus.numbers))
    held = [paper for paper in held if era_of(paper.year or 0) == era] or held
    numbers = range(len(shelf))
    trial = linker | _fit_tables(shelf, [n for n in numbers if n % every != 1], thesaurus, era)
    network = _fit_network(held, engine, trial, thesaurus)
    whole = linker | _fit_tables(shelf, numbers, thesaurus, era)
    return Fitted(Indexing.of(whole | network), Indexing.of(trial | network), held)


def better_indexing(papers: Papers, compiler: Compiler, known: Indexing | None) -> Indexing | None:
    """One fitted to the papers, unless the `known` one does better; None is the bundled one."""
    fitted = fit_indexing(papers, compiler)
    if fitted is None:
        return known
    texts, wanted = [p.text for p in fitted.held], [p.headings for p in fitted.held]
    own, rival = (
        score_headings(
            wanted, Extractor(_glossary(compiler, each) if each else "mesh").headings_many(texts)
        )
        for each in (fitted.trial, known)
    )
    return fitted.indexing if own.f1 > rival.f1 else known
