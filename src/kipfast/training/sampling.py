"""Papers that can be read again, and even samples of them."""

import random
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from kipfast.document import Document

Papers = Callable[[], Iterable[Document]]
Item = TypeVar("Item")


class Reservoir(Generic[Item]):
    """An even sample of at most `size`, taken as the items stream by."""

    def __init__(self, size: int, chance: random.Random) -> None:
        self.kept: list[Item] = []
        self.seen = 0
        self._size, self._chance = size, chance

    def offer(self, item: Item) -> None:
        self.seen += 1
        if self.seen <= self._size:
            self.kept.append(item)
        elif (place := self._chance.randrange(self.seen)) < self._size:
            self.kept[place] = item
