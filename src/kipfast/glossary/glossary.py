"""One immutable glossary file, mapped into memory."""

import heapq
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from kipfast._core.table import TableView
from kipfast._support.atomic import PathLike, replacing
from kipfast._support.cached import cached_property
from kipfast._support.container import Container, bundled_path, pack
from kipfast.account import Account
from kipfast.errors import GlossaryError
from kipfast.glossary.entry import Entry
from kipfast.glossary.trees import Trees
from kipfast.glossary.weights import Weights
from kipfast.language.english import normal_form
from kipfast.scoring.indexing import BALLOTS, Indexing
from kipfast.scoring.model import GENERAL, Model

BUNDLED = ("mesh", "is", GENERAL)
MOST_WEIGHT = 10
COMPLETIONS = 20


class Term(NamedTuple):
    """A row of the keyphrase table."""

    key: str
    text: str
    concept: str | None
    source: str
    is_synonym: bool


class Concept(NamedTuple):
    id: str
    name: str
    tree_numbers: tuple[str, ...]


def check_weights(x: float, y: float) -> tuple[float, float]:
    if not (1 <= x <= MOST_WEIGHT and 0 <= y <= MOST_WEIGHT):
        raise ValueError(f"x must be from 1 to 10 and y from 0 to 10, not {x} and {y}")
    return float(x), float(y)


def _check_model_name(name: str) -> None:
    if name not in BUNDLED:
        raise ValueError(f"the bundled models are 'general', 'mesh' and 'is', not {name!r}")


class Glossary:
    """Keyphrases, the weights of their words, and the model that trained scoring uses with them.

    Get one from `Glossary.open` or `Glossary.build`.
    """

    def __init__(self, container: Container) -> None:
        self._container = container
        metadata = container.metadata
        if metadata.get("kind") != "glossary":
            raise GlossaryError(f"{container.name} is a kipfast file, but not a glossary")
        with container.reading():
            self.x, self.y = check_weights(metadata["x"], metadata["y"])
            table = container.sections["glossary.table"]
            self.weights = Weights.stored(self.x, self.y, metadata, table)
            self.senses, self.topics = (
                TableView(container.sections[name]) if name in container.sections else None
                for name in ("senses.table", "topics.table")
            )
            self.default_unknown_weight = self.weights.default_unknown_weight
            self.sources: dict[str, int] = dict(metadata["sources"])
            self._size = int(metadata["phrases"])
            if metadata["model"] is not None:
                _check_model_name(metadata["model"])
            self.model_name: str | None = metadata["model"]
            """The bundled model that it borrows, or None if it has its own."""

    @staticmethod
    def open(name_or_path: "PathLike | Glossary") -> "Glossary":
        """Open "mesh", "is", "general" or a file, and check it."""
        if isinstance(name_or_path, Glossary):
            return name_or_path
        if isinstance(name_or_path, str) and name_or_path in BUNDLED:
            return _open_bundled(name_or_path)
        return Glossary(Container.open(name_or_path))

    @staticmethod
    def from_bytes(data: bytes, name: str = "the glossary") -> "Glossary":
        return Glossary(Container(data, name))

    @staticmethod
    def build(
        phrases: Iterable[str | Entry],
        x: float = 10,
        y: float = 2,
        *,
        model: str | Model = GENERAL,
        indexing: Indexing | None = None,
        account: Account | None = None,
    ) -> "Glossary":
        """Compile phrases, or entries with synonyms and concept ids.

        `model` is what trained scoring uses with it: "general", "mesh", "is", or a `Model`.
        `indexing` is another glossary's, to take the place of the bundled one.
        An `account` takes the place of the warning about terms that cannot be used.
        """
        from kipfast.glossary.compiler import Compiler

        if isinstance(phrases, str | bytes | os.PathLike):
            raise TypeError("phrases must be a collection of phrases, not one string or a path")
        check_weights(x, y)
        compiler = Compiler().add(phrases)
        if account is None:
            compiler.account.warn(stacklevel=2)
        else:
            account += compiler.account
        return Glossary.assemble(*compiler.compile(indexing), x, y, model)

    @staticmethod
    def assemble(
        metadata: Mapping[str, Any],
        sections: Mapping[str, bytes | memoryview],
        x: float,
        y: float,
        model: str | Model,
    ) -> "Glossary":
        if isinstance(model, Model):
            sections = {**sections, **model.sections}
        else:
            _check_model_name(model)
        own = {"kind": "glossary", "x": float(x), "y": float(y)}
        own["model"] = None if isinstance(model, Model) else model
        return Glossary.from_bytes(pack({**metadata, **own}, sections))

    @property
    def parts(self) -> tuple[dict[str, Any], dict[str, bytes | memoryview]]:
        """The metadata and the sections, as `assemble` takes them."""
        return dict(self._container.metadata), dict(self._container.sections)

    def to_bytes(self) -> bytes:
        return bytes(self._container.data)

    def save(self, path: PathLike) -> None:
        with replacing(path) as file:
            file.write(self._container.data)

    @property
    def name(self) -> str:
        """A bundled glossary's name, or the path that it was opened from."""
        names = (name for name in BUNDLED if self._container.name == bundled_path(name))
        return next(names, self._container.name)

    @property
    def fingerprint(self) -> str:
        """Equal for files with equal contents."""
        return f"{len(self._container.data):x}-{self._container.checksum:08x}"

    @property
    def format(self) -> int:
        return self._container.version

    @cached_property
    def indexing(self) -> Indexing | None:
        """What `train` learned from papers' headings, or None if it borrows the bundled one."""
        return Indexing(self._container) if BALLOTS in self._container.sections else None

    @property
    def indexer_owner(self) -> "Glossary":
        """The glossary whose concepts are this one's headings."""
        return self if self.indexing else Glossary.open("mesh")

    @cached_property
    def model(self) -> Model:
        if self.model_name is None:
            return Model(self._container)
        return bundled_model(self.model_name)

    def keyword_weight(self, word: str) -> float | None:
        return self.weights.keyword_weight(word)

    def keyphrase_weight(self, phrase: str) -> float | None:
        return self.weights.keyphrase_weight(phrase)

    def terms(self, key_prefix: str = "") -> Iterator[Term]:
        """The rows whose keys start with the prefix, in no order."""
        return self._terms_in("phrases.trie", key_prefix)

    def rivals(self, key_prefix: str = "") -> Iterator[Term]:
        """Further terms with a key that concepts share, as "Xanthines" is."""
        return self._terms_in("rivals.trie", key_prefix) if self.format > 1 else iter(())

    def _terms_in(self, section: str, key_prefix: str) -> Iterator[Term]:
        for key, text, concept, source, marks in self._container.rows(section, key_prefix):
            yield Term(key, text or key, concept or None, source, marks[1] == "1")

    def lookup(self, phrase: str) -> Term | None:
        """The row that the phrase matches, in any spelling with the same key."""
        start = normal_form(phrase) + "\t"
        terms = [*self.terms(start), *self.rivals(start)]
        for fold in (str, str.casefold):
            for term in terms:
                if fold(term.text) == fold(phrase):
                    return term
        return next(iter(terms), None)

    def complete(self, prefix: str, limit: int = COMPLETIONS) -> list[Term]:
        """The rows whose keys begin as the prefix does, shortest first."""
        key = normal_form(prefix)
        if prefix[-1:].isspace():
            beginnings = {key + " "}
        else:
            # An unfinished word may only look like a plural: "metas" must not become "meta".
            *whole, last = re.split(r"[\s-]+", prefix)
            as_typed = f"{normal_form(' '.join(whole))} {last.lower()}".lstrip()
            beginnings = {as_typed, key + " ", key + "\t"}
            if not as_typed.startswith(key):
                beginnings.add(key)
        found = {term for beginning in beginnings for term in self.terms(beginning)}
        return heapq.nsmallest(limit, found, key=lambda term: (len(term.key), term.key))

    def concepts(self, id_prefix: str = "") -> Iterator[Concept]:
        for concept, name, *trees in self._container.rows("concepts.trie", id_prefix):
            yield Concept(concept, name, tuple(trees))

    def concept(self, concept_id: str) -> Concept | None:
        return next(self.concepts(concept_id + "\t"), None)

    @cached_property
    def trees(self) -> Trees:
        rows = self._container.rows("mapped.trie") if self.format > 1 else ()
        numbers = {each.id: each.tree_numbers for each in self.concepts() if each.tree_numbers}
        return Trees(numbers, {record: descriptors for record, *descriptors in rows})

    def narrower(self, concept: str, supplementary: bool = False) -> list[str]:
        """The ids under a concept in MeSH's trees, at any depth, in order and without its own.

        `concept` is an id or a term. `supplementary` adds the supplementary records that are
        indexed under any of these descriptors, which mentions and keyphrases may be linked to.
        """
        if self.concept(concept) is None:
            term = self.lookup(concept)
            if term is None or term.concept is None:
                raise ValueError(f"{concept!r} is no concept of the glossary {self.name}")
            concept = term.concept
        under = self.trees.under(concept)
        return sorted(under | self.trees.records_of({concept, *under} if supplementary else ()))

    def __len__(self) -> int:
        return self._size

    def __contains__(self, phrase: str) -> bool:
        return self.keyphrase_weight(phrase) is not None

    def __reduce__(self) -> tuple[Any, ...]:
        """A file's contents travel with it, since its path may mean nothing elsewhere."""
        if self._container.name in map(bundled_path, BUNDLED):
            return Glossary.open, (self.name,)
        return Glossary.from_bytes, (self.to_bytes(), self.name)

    def __repr__(self) -> str:
        return f"<Glossary {self.name!r}: {len(self):,} keyphrases>"


@cache
def _open_bundled(name: str) -> Glossary:
    return Glossary(Container.bundled(name))


def bundled_model(name: str) -> Model:
    _check_model_name(name)
    return _open_bundled(name).model
