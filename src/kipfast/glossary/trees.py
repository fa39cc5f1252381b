"""MeSH's trees: which concepts lie under which."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import methodcaller


class Trees:
    """`mapped` gives the descriptors that index each supplementary record."""

    def __init__(
        self, numbers: Mapping[str, Sequence[str]], mapped: Mapping[str, Sequence[str]]
    ) -> None:
        self.numbers, self.mapped = numbers, mapped
        self._at = {number: concept for concept, own in numbers.items() for number in own}
        self._in_order = sorted(self._at)
        self._records: dict[str, list[str]] = defaultdict(list)
        for record, descriptors in mapped.items():
            for descriptor in descriptors:
                self._records[descriptor].append(record)

    def under(self, concept: str) -> set[str]:
        found: set[str] = set()
        for number in self.numbers.get(concept, ()):
            # "/" is the character after ".".
            first, end = (bisect_left(self._in_order, number + mark) for mark in "./")
            found.update(map(self._at.__getitem__, self._in_order[first:end]))
        return found - {concept}

    def records_of(self, descriptors: Iterable[str]) -> set[str]:
        return {record for each in descriptors for record in self._records.get(each, ())}

    def parents(self, concept: str) -> set[str]:
        above = (number.rpartition(".")[0] for number in self.numbers.get(concept, ()))
        return {self._at[n] for n in above if n in self._at}.union(self.mapped.get(concept, ()))

    def above(self, concept: str) -> set[str]:
        found = set()
        for number in self.numbers_of(concept):
            while number:
                found.add(self._at.get(number, concept))
                number = number.rpartition(".")[0]
        return found - {concept}

    def lineage(self, concept: str) -> Iterator[str]:
        """The concept, its parents, theirs, and so on."""
        level, seen = {concept}, set[str]()
        while level:
            yield from sorted(level)
            seen |= level
            level = {parent for each in level for parent in self.parents(each)} - seen

    def places_of(self, concept: str) -> tuple[str, ...]:
        """The descriptors that give it a place: itself, or those of a supplementary record."""
        mapped = self.mapped.get(concept, ())
        return (concept, *mapped) if concept in self.numbers else tuple(mapped)

    def numbers_of(self, concept: str) -> Sequence[str]:
        if concept not in self.mapped:
            return self.numbers.get(concept, ())
        return [n for each in self.places_of(concept) for n in self.numbers.get(each, ())]

    def is_in(self, branches: str | tuple[str, ...], concept: str) -> bool:
        return any(map(methodcaller("startswith", branches), self.numbers_of(concept)))
