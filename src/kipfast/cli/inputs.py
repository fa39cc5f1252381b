"""The files that a command reads."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from kipfast.cli.options import OPTION_FILES
from kipfast.cli.progress import progress_bar

if TYPE_CHECKING:
    from kipfast.document import Document
    from kipfast.readers.parallel import Apply


def total_size(paths: Sequence[str]) -> int | None:
    """The bytes on disk, or None if any of them is a pipe."""
    from kipfast.readers.files import input_size, total_of

    return total_of(list(map(input_size, paths)))


def _labels(paths: Sequence[str]) -> Sequence[str | None]:
    """What keeps apart the made-up ids of several inputs: their names, or else their paths."""
    if len(paths) == 1:
        return [None]
    names = ["stdin" if path == "-" else os.path.basename(os.path.abspath(path)) for path in paths]
    return names if len(set(names)) == len(names) else [os.path.normpath(path) for path in paths]


@contextmanager
def documents(
    paths: Sequence[str], *, show_progress: bool = True, **reader_args: Any
) -> Iterator[Iterator["Document"]]:
    """The documents of files, folders and "-" as one lazy stream, under a progress bar."""
    from kipfast.readers import read

    with progress_bar(total_size(paths), wanted=show_progress) as advance:
        yield chain.from_iterable(
            [
                read(path, label=label, progress=advance, **reader_args)
                for path, label in zip(paths, _labels(paths), strict=True)
            ]
        )


@contextmanager
def on_workers(
    paths: Sequence[str],
    workers: int | None,
    *,
    show_progress: bool = True,
    keeps: bool = False,
    output: str | None = None,
    **reader_args: Any,
) -> Iterator["Apply"]:
    """The same input, for work on several cores. If it `keeps`, runs have their originals.

    An `output` that is among the input is refused, without listing a folder again.
    """
    from kipfast._support.threads import worker_count
    from kipfast.readers import opener_for
    from kipfast.readers.files import total_of
    from kipfast.readers.parallel import Parallel
    from kipfast.readers.pieces import size_of
    from kipfast.readers.source import regular_size

    opener = opener_for(**reader_args)
    files = list(chain.from_iterable(map(opener.files, paths, _labels(paths))))
    sizes = list(map(size_of, files))
    written = regular_size(output) if output else None
    alike = (file.path for file, size in zip(files, sizes, strict=True) if size == written)
    refuse_overwriting(output, paths, alike)
    with progress_bar(total_of(sizes), wanted=show_progress) as advance, ExitStack() as stack:
        opener = opener._replace(progress=advance)
        yield lambda work: stack.enter_context(
            closing(Parallel(files, sizes, opener, work, worker_count(workers), keeps).results())
        )
    opener.account.warn()


def refuse_overwriting(
    output: str | None, paths: Sequence[str], suspects: Iterable[str] | None = None
) -> None:
    """Refuse an output that is one of the inputs under any name, or lies among a folder's.

    `suspects` are the only files in the folders that could be it.
    """
    from kipfast.readers import input_files
    from kipfast.readers.formats import OTHER_SUFFIXES
    from kipfast.readers.source import suffix_of

    if output is None or not os.path.isfile(output):
        return
    written = os.stat(output)
    named = click.get_current_context().meta.get(OPTION_FILES, [])
    is_ever_read = suffix_of(output) not in OTHER_SUFFIXES  # as a glossary in a folder is not
    inside = chain.from_iterable(map(input_files, paths)) if suspects is None else suspects
    for file in chain(named, paths, inside if is_ever_read else ()):
        if os.path.samestat(written, os.fstat(0) if file == "-" else os.stat(file)):
            raise click.UsageError(f"{output!r} is also an input; write to another file.")
