"""From files of terms to a glossary: what `kipfast glossary build` and tools/build_mesh.py run."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from kipfast._support.atomic import PathLike
from kipfast._support.container import MAGIC, VERSION
from kipfast.errors import ReadError
from kipfast.glossary import BUNDLED, Glossary
from kipfast.glossary.decompiler import entries_of
from kipfast.glossary.entry import ADDITIONS, DESCRIPTORS, KEYWORDS, SUPPLEMENTARY, Entry
from kipfast.glossary.glossary import check_weights
from kipfast.language.english import normal_form
from kipfast.scoring.indexing import Indexing
from kipfast.scoring.model import GENERAL, Model
from kipfast.sources import MIN_DOCUMENTS, keep_branches, read_entries

# So many descriptors with entry terms are MeSH as a whole, not a selection from it. An exported
# glossary has none, with its one term to a row, so a keyword deleted from it does not come back.
WHOLE_MESH = 15_000

Sources = PathLike | Glossary | Iterable[PathLike | Glossary]


class Gathered(NamedTuple):
    """The entries of some sources, and the settings that suit them."""

    entries: list[Entry]
    model: str | Model
    x: float = 10
    y: float = 2
    indexing: Indexing | None = None
    base: Glossary | None = None
    """Stands for its entries, which are then left out."""

    @property
    def has_trees(self) -> bool:
        # MeSH's descriptors have them, and lie among many records that have none.
        concepts = chain(self.base.concepts("D"), self.base.concepts()) if self.base else ()
        return any(e.tree_numbers for e in self.entries) or any(c.tree_numbers for c in concepts)


def build_glossary(
    sources: Sources,
    x: float | None = None,
    y: float | None = None,
    *,
    model: PathLike | None = None,
    **options: Any,
) -> Glossary:
    """Merge MeSH files, lists, tables, papers' keywords and other glossaries into one glossary.

    sources: paths, "-", "mesh", "is", "general" or `Glossary` objects.
    x, y: by default those of the first glossary among the sources, or else 10 and 2.
    model: what trained scoring uses: "general", "mesh", "is" or a glossary file's own. By default
        that of the first glossary among the sources, or else "mesh" if they hold MeSH.
    options: those of `gather`.
    """
    check_weights(1 if x is None else x, 0 if y is None else y)  # before the long work
    chosen = None if model is None else model_of(model)
    found = gather(sources, **options)
    glossary = Glossary.build(
        (found.entries.pop() for _ in range(len(found.entries))),  # each is freed once compiled
        found.x if x is None else x,
        found.y if y is None else y,
        model=chosen or found.model,
        indexing=found.indexing,
        account=options.get("account"),
    )
    if not len(glossary):
        raise ReadError(
            "the sources give no phrase; if they are papers, lower the number of papers that must"
            " use a keyword (--min-documents)"
        )
    return glossary


def gather(
    sources: Sources,
    *,
    branches: Iterable[str] = (),
    bundled_keywords: bool | None = None,
    bundled_terms: bool = True,
    min_documents: int = MIN_DOCUMENTS,
    **reading: Any,
) -> Gathered:
    """Read and merge the sources.

    branches: MeSH tree numbers to keep, such as "C" or "D27.505".
    bundled_keywords: whether to add the author keywords of the bundled `mesh`. By default they
        are added to the whole of MeSH, which ranks better with them, but not to a part of it.
    bundled_terms: whether descriptors from NLM's files get the bundled `mesh`'s further terms
        for them, and the whole of MeSH also its supplementary records.
    min_documents: how many papers must use an author keyword.
    reading: the columns, sheet, encoding and progress of `kipfast.sources.read_entries`.
    """
    given = [sources] if isinstance(sources, str | os.PathLike | Glossary) else list(sources)
    branches = [branches] if isinstance(branches, str) else list(branches)
    glossaries = [Glossary.open(source) for source in given if is_glossary(source)]
    files = [s for s in given if not isinstance(s, Glossary) and not is_glossary(s)]
    entries = [entry for glossary in glossaries for entry in entries_of(glossary)]
    if branches:  # a glossary's author keywords are in no branch, and were not asked for by name
        entries = [entry for entry in entries if entry.source != KEYWORDS]
    entries += read_entries(files, min_documents=min_documents, key=normal_form, **reading)
    records = sum(e.source == DESCRIPTORS and bool(e.name and e.synonyms) for e in entries)
    if bundled_keywords is None:
        bundled_keywords = records >= WHOLE_MESH and not branches
    if bundled_terms and records:
        entries += _inherited({entry.id for entry in entries}, records >= WHOLE_MESH)
    entries = list(_one_name_each(keep_branches(entries, branches)))
    if bundled_keywords:
        terms = Glossary.open("mesh").terms()
        entries += (Entry(term.text, source=KEYWORDS) for term in terms if term.source == KEYWORDS)
    if glossaries:
        first = glossaries[0]
        return Gathered(entries, model_of(first), first.x, first.y, first.indexing)
    is_mesh = any(entry.source in (DESCRIPTORS, SUPPLEMENTARY) for entry in entries)
    return Gathered(entries, "mesh" if is_mesh else GENERAL)


def gather_to_extend(sources: Sequence[PathLike | Glossary]) -> Gathered:
    """As `gather`, but a glossary that is the only source is not taken apart."""
    if len(sources) != 1 or not is_glossary(sources[0]):
        return gather(sources)
    base = Glossary.open(sources[0])
    if base.format < VERSION:
        return gather([base])
    return Gathered([], model_of(base), base.x, base.y, base.indexing, base)


def _inherited(concepts: set[str | None], is_whole: bool) -> Iterator[Entry]:
    mesh = Glossary.open("mesh")
    if is_whole:
        for record, mapped in mesh.trees.mapped.items():
            if record not in concepts and (known := mesh.concept(record)):
                concepts.add(record)
                yield Entry(known.name, (), record, (), SUPPLEMENTARY, tuple(mapped))
    for term in chain(mesh.terms(), mesh.rivals()):
        if term.concept in concepts and term.source in (SUPPLEMENTARY, *ADDITIONS):
            yield Entry("", (term.text,), term.concept, source=term.source)


def is_glossary(source: PathLike | Glossary) -> bool:
    """Whether a source is a compiled glossary, rather than something to read terms from."""
    if isinstance(source, Glossary):
        return True
    if source in BUNDLED:
        if os.path.exists(source):
            raise ReadError(
                f"{source!r} is both a bundled glossary and a path here; write ./{source} for the"
                " path, or work in another folder for the glossary"
            )
        return True
    if not os.path.isfile(source):  # a pipe must not be read here
        return False
    with open(source, "rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def model_of(source: PathLike | Glossary) -> str | Model:
    """A bundled model by its name, so that it is borrowed and not copied; else a file's own."""
    if isinstance(source, str) and source in BUNDLED:
        return source
    glossary = Glossary.open(source)
    if glossary.model_name:
        return glossary.model_name
    return next((name for name in BUNDLED if Glossary.open(name) is glossary), glossary.model)


def _one_name_each(entries: list[Entry]) -> Iterator[Entry]:
    """Of several rows for one id, the first with tree numbers names it, or else the first."""
    naming: dict[str, Entry] = {}
    for entry in entries:
        if entry.id and entry.name:
            first = naming.setdefault(entry.id, entry)
            if entry.tree_numbers and not first.tree_numbers:
                naming[entry.id] = entry
    for entry in entries:
        if entry.id and entry.name and naming[entry.id] is not entry:
            yield entry._replace(name="", synonyms=(entry.name, *entry.synonyms))
        else:
            yield entry
