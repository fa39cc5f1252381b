"""The `kipfast` command. Each subcommand is a module here that defines `command`.

`--help` imports every such module, so each imports what is heavy inside its function.
"""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from kipfast import __version__
from kipfast._support.spreading import allow_forks
from kipfast.cli.closing import closing_line
from kipfast.cli.errors import reported

# Each name is a module of this package, in the order of the help page.
COMMANDS: list[str] = [
    # Results
    "extract",
    "phrases",
    "topics",
    "corpus",
    #
    # Glossaries and models
    "glossary",
    "train",
    "evaluate",
    #
    # Profiles
    "learn",
    "profile",
    "review",
]


_KEPT_MEMORY = 16 << 20
# Between collections of garbage.
_STREAM_ALLOCATIONS = 20_000  # more than a run of documents makes, and then frees (2% faster)
_KEEPING_ALLOCATIONS = 200_000  # for commands that keep nearly all that they make


class _WithoutDataFrames:
    """Arrow imports NumPy and pandas wherever they are, in the time of 15,000 abstracts."""

    def __init__(self, *names: str) -> None:
        self._names = names

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._names:
            raise ModuleNotFoundError(f"this command does without {name}", name=name)


def _own_process(arguments: Sequence[str]) -> None:
    allow_forks()
    # An allocator that Arrow is not to use would start a thread, and so make a fork unsafe.
    os.environ.setdefault("JE_ARROW_MALLOC_CONF", "background_thread:false")
    # Once it has freed a block this large, glibc keeps memory between pieces of input (3% faster).
    bytes(_KEPT_MEMORY)
    atexit.register(gc.freeze)  # Python would look for garbage as it ends (a tenth of a short run)
    if set(arguments[:1]) <= {"extract", "phrases", "corpus"} and "--spark" not in str(arguments):
        sys.meta_path.insert(0, _WithoutDataFrames("numpy", "pandas"))
        gc.set_threshold(_STREAM_ALLOCATIONS)
    elif arguments[0] == "topics":
        sys.meta_path.insert(0, _WithoutDataFrames("pandas"))
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads take longer to start
        gc.set_threshold(_KEEPING_ALLOCATIONS)
    elif arguments[0] in ("train", "evaluate", "glossary", "learn"):
        gc.set_threshold(_KEEPING_ALLOCATIONS)


class _LazyGroup(click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **named: Any) -> Any:
        if args is None:  # the program is ours, as against a caller's that invokes a command
            _own_process(sys.argv[1:])
        return super().main(args, *more, **named)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with reported(), closing_line():
            return super().invoke(ctx)


@click.group(
    "kipfast",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="kipfast")
def main() -> None:
    """Find the keyphrases of papers, from one abstract to all of MEDLINE."""
    # Arrow's own allocator holds on to about 50 MB more in each process, and is no faster for us.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
