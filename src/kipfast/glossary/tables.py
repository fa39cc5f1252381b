"""From keyphrases to the keyword table, and to the rows of the core's look-up table."""

from collections import Counter
from collections.abc import Iterable, Mapping

from kipfast._core.settings import EntryFlag

PHRASE, PREFIX, CONTAINED = map(int, (EntryFlag.PHRASE, EntryFlag.PREFIX, EntryFlag.CONTAINED))
OF_LONGER_PHRASES = PREFIX | CONTAINED

TableRow = tuple[int, int, int, int, str]  # flags, branch, sorts, N, concept id
ABSENT: TableRow = (0, 0, 0, 0, "")


def containing_counts(keys: Iterable[str]) -> Counter[str]:
    """N for each word: the number of multi-word keyphrases that contain it."""
    return Counter(word for key in keys if " " in key for word in set(key.split(" ")))


def prefixes(keys: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for key in keys:
        prefix = key.rpartition(" ")[0]
        while prefix and prefix not in found:
            found.add(prefix)
            prefix = prefix.rpartition(" ")[0]
    return found


def with_words_and_prefixes(
    phrases: Mapping[str, TableRow], counts: Mapping[str, int]
) -> dict[str, TableRow]:
    rows = dict(phrases)
    for key in prefixes(phrases):
        flags, branch, sorts, n, concept = rows.get(key, ABSENT)
        rows[key] = flags | PREFIX, branch, sorts, n, concept
    for word, n in counts.items():
        flags, branch, sorts, _, concept = rows.get(word, ABSENT)
        rows[word] = flags | CONTAINED, branch, sorts, n, concept
    return rows
