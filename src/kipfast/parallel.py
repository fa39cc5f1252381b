"""Streams of texts, cut into batches and spread over threads without losing their order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from ._core.tokenizer import length_of

Item = TypeVar("Item")
Result = TypeVar("Result")

# Long enough that taking the GIL between batches costs little, short enough to stay lazy.
_BATCH_CHARACTERS = 100_000
_BATCH_TEXTS = 512
_BATCHES_AHEAD_PER_WORKER = 2


def worker_count(workers: int | None) -> int:
    """None is every core that this process may use."""
    if workers is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if workers < 1:
        raise ValueError(f"workers must be at least 1, or None for every core, not {workers}")
    return workers


def refuse_tables(texts: object) -> None:
    """Iterating a data frame or a mapping gives its names, which would pass for texts."""
    if isinstance(texts, Mapping) or hasattr(type(texts), "columns"):
        raise TypeError(
            f"texts must be a collection of texts, not a {type(texts).__name__};"
            " pass one of its columns, or its values"
        )


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """If the source fails or a text is refused, the texts before it still come out first."""
    batch: list[str] = []
    size = 0
    try:
        for text in texts:
            size += length_of(text)
            batch.append(text)
            if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_TEXTS:
                full, batch, size = batch, [], 0
                yield full
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Like `map`, a bounded way ahead on threads. The items are read on the caller's thread."""
    if workers == 1:
        yield from map(function, items)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: deque[Future[Result]] = deque()
    source = iter(items)
    pool = ThreadPoolExecutor(workers, "kipfast")
    try:
        while True:
            try:
                pending.append(pool.submit(function, next(source)))
            except Exception as error:
                while pending:
                    yield pending.popleft().result()
                if isinstance(error, StopIteration):
                    return
                raise
            if len(pending) > workers * _BATCHES_AHEAD_PER_WORKER:
                yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
