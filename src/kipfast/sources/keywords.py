"""The keywords that authors chose, pooled over any number of files."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from kipfast.account import Account
from kipfast.document import Document
from kipfast.glossary.entry import KEYWORDS, LONGEST_TERM, Entry

NO_KEYWORDS = "paper{s} without authors' keywords"
_RARE = "keyword{{s}} of fewer than {} papers left out"
_TOO_LONG = "keyword{s} too long for a term"


class KeywordPool:
    """Counts the papers that use each keyword. Spellings with one `key` count together."""

    def __init__(self, key: Callable[[str], str]) -> None:
        self._key = key
        # Keys are not kept: a million papers have about as many distinct keywords.
        self._spellings: Counter[str] = Counter()
        self._seen: set[int] = set()

    def add(self, documents: Iterable[Document], account: Account | None = None) -> bool:
        """Count these documents, and say whether any of them had keywords."""
        found = False
        for document in documents:
            if not document.keyphrases:
                if account is not None:
                    account.note(NO_KEYWORDS, document.id)
                continue
            found = True
            # Overlapping exports hold the same paper twice.
            paper = hash((document.id, document.title, document.body, *document.keyphrases))
            if paper not in self._seen:
                self._seen.add(paper)
                distinct = {self._key(term): term for term in document.keyphrases}
                self._spellings.update(distinct.values())
        return found

    def entries(self, min_documents: int, account: Account | None = None) -> Iterator[Entry]:
        """Each keyword of enough papers, in its commonest spelling, in the order of the keys."""
        totals: Counter[str] = Counter()
        commonest: dict[str, str] = {}
        for spelling, count in self._spellings.items():
            if len(spelling) <= LONGEST_TERM and (key := self._key(spelling)):
                totals[key] += count
                rival = commonest.setdefault(key, spelling)
                # Among equals the last in code point order wins, which favours lower case.
                if (count, spelling) > (self._spellings[rival], rival):
                    commonest[key] = spelling
        if account is not None:
            rare = [commonest[key] for key, total in totals.items() if total < min_documents]
            account.note(_RARE.format(min_documents), *rare, count=len(rare))
            long = [spelling for spelling in self._spellings if len(spelling) > LONGEST_TERM]
            account.note(_TOO_LONG, *long, count=len(long))
        for key in sorted(key for key, total in totals.items() if total >= min_documents):
            yield Entry(commonest[key], source=KEYWORDS)
