"""A large file cut between its records, so that several workers can read it.

A place to cut is only guessed, from the bytes near it. That is safe, because a cut inside a record
leaves the stretch before it unfinished, which its parser refuses; the file is then read uncut.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, NamedTuple, cast

from kipfast.account import Account
from kipfast.document import Document
from kipfast.errors import ReadError
from kipfast.readers.options import Options
from kipfast.readers.source import MEGABYTE, Extent, Source, Tap

Reader = Callable[[Source, Options], Iterator[Document]]
Boundary = Callable[[bytes], int | None]
"""Where in some bytes a record seems to begin."""

CUT_SIZE = MEGABYTE
_BLOCK_SIZE = 1 << 18
_WINDOW = 1 << 15
_WIDEST_WINDOW = 16 * MEGABYTE


class _Blocks(io.RawIOBase):
    """Gives no more than one block at a time, so that blocks are never joined."""

    def __init__(self, blocks: Iterable[bytes | Extent]) -> None:
        self._blocks, self._block = _loaded(blocks), io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        while not (data := self._block.read(size)) and size:
            if (block := next(self._blocks, None)) is None:
                break
            self._block = io.BytesIO(block)
        return data


def _loaded(blocks: Iterable[bytes | Extent]) -> Iterator[bytes]:
    for block in blocks:
        if isinstance(block, bytes):
            yield block
            continue
        with open(block.path, "rb") as file:
            for start in range(file.seek(block.start), block.end, _BLOCK_SIZE):
                size = min(_BLOCK_SIZE, block.end - start)
                if len(data := file.read(size)) != size:
                    raise ReadError(f"{block.path}: it has changed while it was being read")
                yield data


class Cut(NamedTuple):
    """Some whole records, with what makes them a file of their own."""

    read: Reader
    blocks: list[bytes | Extent]

    def source(self, name: str, account: Account) -> Source:
        source = Source(name, Tap(cast("IO[bytes]", _Blocks(self.blocks))), None, account)
        source.is_cut = True
        return source


def is_utf8(source: Source) -> bool:
    return source.unicode_form.startswith("utf-8") and not source.given_encoding


def after(pattern: bytes) -> Boundary:
    search = re.compile(pattern).search
    return lambda window: match.end() if (match := search(window)) else None


def cuts(
    source: Source,
    boundary: Boundary,
    read_first: Reader,
    read_later: Reader,
    around: tuple[bytes, bytes] = (b"", b""),
    weight: int = 1,
) -> Iterator[Cut]:
    """`around` reopens and closes the file at a cut. A greater `weight` makes longer cuts."""
    read, reader, start = source.stream.read, read_first, b""
    size = weight * CUT_SIZE
    while True:
        blocks: list[bytes | Extent] = [start, source.skip(size) or read(size)]
        window = read(_WINDOW)
        while (at := boundary(window)) is None:
            if len(window) >= _WIDEST_WINDOW:
                raise source.error("there is no place to cut it")
            if not (more := read(len(window))):
                yield Cut(reader, [*blocks, window])
                return
            window += more
        yield Cut(reader, [*blocks, window[:at] + around[1]])
        reader, start = read_later, around[0] + window[at:]
