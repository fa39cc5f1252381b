"""The keywords that authors chose, pooled over any number of files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from kipfast.document import Document
from kipfast.terms import KEYWORDS, Entry


class KeywordPool:
    """Counts the papers that use each keyword. Spellings with one `key` count together."""

    def __init__(self, key: Callable[[str], str]) -> None:
        self._key = key
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._seen: set[int] = set()

    def add(self, documents: Iterable[Document]) -> bool:
        """Count these documents, and say whether any of them had keywords."""
        found = False
        for document in documents:
            if not document.keyphrases:
                continue
            found = True
            # Overlapping exports hold the same paper twice.
            paper = hash((document.id, document.title, document.body, document.keyphrases))
            if paper not in self._seen:
                self._seen.add(paper)
                for key, spelling in {
                    self._key(term): term for term in document.keyphrases
                }.items():
                    self._spellings[key][spelling] += 1
        return found

    def entries(self, min_documents: int) -> Iterator[Entry]:
        """Each keyword of enough papers, in its commonest spelling, in the order of the keys."""
        for key, spellings in sorted(self._spellings.items()):
            if key and spellings.total() >= min_documents:
                # Among equals the last in code point order wins, which favours lower case.
                yield Entry(max(spellings, key=lambda s: (spellings[s], s)), source=KEYWORDS)
