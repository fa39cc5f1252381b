"""A progress bar on standard error, for work that a person is waiting for."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_DELAY_SECONDS = 0.5


@contextmanager
def progress_bar(
    total: int | None, unit: str = "B", label: str = "", *, wanted: bool = True
) -> Iterator[Callable[[int], object]]:
    """Yields a function to call with each amount done. Only long work on a terminal shows a bar."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(
        desc=label, total=total, unit=unit, unit_scale=True, leave=False, delay=_DELAY_SECONDS
    ) as bar:
        yield bar.update
