"""A glossary with authors' keywords added, which lose every key that it has already."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from marisa_trie import BinaryTrie

from kipfast._core.table import build_table
from kipfast.glossary.compiler import Compiler, line_of
from kipfast.glossary.entry import Entry
from kipfast.glossary.glossary import Glossary
from kipfast.glossary.tables import OF_LONGER_PHRASES, PHRASE
from kipfast.glossary.weights import stored_groups
from kipfast.scoring.indexing import Indexing


class Grown(NamedTuple):
    metadata: dict[str, Any]
    sections: dict[str, bytes | memoryview]
    joined: set[str]
    """The keys that are new."""


def compiled_with(
    compiler: Compiler, keywords: Iterable[Entry], indexing: Indexing | None = None
) -> Grown:
    given = set(compiler.claims)
    return Grown(*compiler.add(keywords).compile(indexing), compiler.claims.keys() - given)


def extended(base: Glossary, keywords: Iterable[Entry]) -> Grown:
    """Keywords have no concepts, so only two sections change. Compiling MeSH takes far longer."""
    weights, (metadata, sections) = base.weights, base.parts
    claims = Compiler().add(keywords).claims
    claims = {key: claim for key, claim in claims.items() if not weights.row(key)[0] & PHRASE}
    changed = {}
    for key, claim in claims.items():
        flags, _, _, n, _ = weights.row(key)
        changed[key] = claim.flags | (flags & OF_LONGER_PHRASES), 0, 0, n, ""
    metadata["word_groups"] = stored_groups(weights.follow(changed, claims, ()))
    metadata["phrases"] += len(claims)
    metadata["sources"] = Counter(base.sources) + Counter(each.source for each in claims.values())
    rows = weights.base.entries() | changed
    sections["glossary.table"] = build_table((key, rows[key]) for key in sorted(rows))
    lines = BinaryTrie().map(sections["phrases.trie"]).keys()
    lines += (line_of(key, claim).encode(errors="replace") for key, claim in claims.items())
    sections["phrases.trie"] = BinaryTrie(lines).tobytes()
    return Grown(metadata, sections, set(claims))
