"""The one place where a failure becomes a line on standard error and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kipfast.errors import KipfastError
from kipfast.terminal import printable

FAILED = 1
BAD_USAGE = 2
# As a shell reports these signals: 128 and the signal's number.
INTERRUPTED = 130
BROKEN_PIPE = 141


def tell(message: str) -> None:
    """Say something to the user, apart from the results."""
    click.echo(printable(message), err=True)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def _discard_output() -> None:
    """Python flushes standard output at exit, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def reported() -> Iterator[None]:
    """The library refuses a bad argument with a plain `ValueError`, which is thus bad usage."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        sys.exit(BROKEN_PIPE)
    except KeyboardInterrupt:
        tell("Interrupted.")
        sys.exit(INTERRUPTED)
    except (KipfastError, OSError, MemoryError, ValueError) as error:
        if os.environ.get("KIPFAST_TRACEBACK"):
            raise
        _discard_output()
        tell(f"Error: {_describe(error)}")
        usage = isinstance(error, ValueError) and not isinstance(error, KipfastError)
        sys.exit(BAD_USAGE if usage else FAILED)
