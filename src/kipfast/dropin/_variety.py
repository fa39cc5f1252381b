"""Keeps phrases that share many words out of one result."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def varied(
    ranking: Iterable[tuple[str, Item]], count: int | None, most_overlap: float
) -> list[Item]:
    """The first `count` items whose keys overlap no earlier choice by more than `most_overlap`.

    The overlap of two keys is the share of their words that both have (Dice's coefficient).
    """
    chosen: list[Item] = []
    earlier: list[set[str]] = []
    for key, item in ranking:
        if len(chosen) == count:
            break
        words = set(key.split())
        for other in earlier:
            if not words.isdisjoint(other) and (
                2 * len(words & other) > most_overlap * (len(words) + len(other))
            ):
                break
        else:
            chosen.append(item)
            earlier.append(words)
    return chosen
