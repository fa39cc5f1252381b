"""An input file as a stream: opened, inflated, decoded and metered in one place."""

import io
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from gzip import BadGzipFile
from itertools import chain
from typing import IO, Any, NamedTuple

from isal import igzip, isal_zlib

from kipfast._core.spacing import line_feeds, without_returns
from kipfast.account import Account
from kipfast.errors import ReadError
from kipfast.readers.decoding import decoder
from kipfast.readers.refusals import refusal

StrPath = str | os.PathLike[str]
Progress = Callable[[int], object]
"""Called with the number of bytes on disk consumed since its last call, like `tqdm.update`."""
Faults = tuple[type[Exception], ...]

STDIN = "-"
MEGABYTE = 1 << 20
MAX_RECORD_SIZE = 64 * MEGABYTE
"""The most that one record, line or text file may hold; a long book is a tenth of it."""
MAX_LOADED_SIZE = 1024 * MEGABYTE
"""The most that is held in memory of a format that cannot be streamed."""

_HEAD_SIZE = 1 << 16
_BLOCK_SIZE = 1 << 16
_PROGRESS_STEP = 1 << 18
_COMPRESSED = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh\d1AY&SY)|(?P<xz>\xfd7zXZ\0)|(?P<Zstandard>\x28\xb5\x2f\xfd)"
)
_MAGIC_SIZE = 10
_COMPRESSED_ENDING = re.compile(r"\.(?:gz|bz2|xz|zst)$")
_ERROR_CONTEXT = 30
_BYTE_ORDER_MARK = "\ufeff"


class Damage(NamedTuple):
    """The faults by which a stream shows that it is damaged, and what to tell the user then."""

    faults: Faults = ()
    message: str = ""


class Extent(NamedTuple):
    """Bytes of a file, for another process to read."""

    path: str
    start: int
    end: int


class Tap(io.BufferedIOBase):
    """A stream whose first bytes can be looked at before they are read, even on a pipe."""

    def __init__(
        self, stream: IO[bytes], damage: Damage | None = None, progress: Progress | None = None
    ) -> None:
        self._replay = io.BytesIO()
        self._stream, self._damage, self._progress = stream, damage or Damage(), progress
        self._consumed = self._reported = 0

    def readable(self) -> bool:
        return True

    def peek(self, size: int) -> bytes:
        """The first `size` bytes. Nothing may have been read yet."""
        seen = self._replay.getvalue()
        self._replay = io.BytesIO(seen + self._take(max(0, size - len(seen))))
        return self._replay.getvalue()[:size]

    def read(self, size: int | None = -1) -> bytes:
        size = -1 if size is None else size
        data = self._replay.read(size)
        if len(data) != size:
            data += self._take(size - len(data) if size > 0 else -1)
        self._consumed += len(data)
        if self._consumed - self._reported >= _PROGRESS_STEP:
            self.report(self._consumed)
        return data

    read1 = read

    def skip(self, size: int, end: int) -> tuple[int, int]:
        """From where to where, in a stream that can seek and has this end."""
        start, self._consumed = self._consumed, min(self._consumed + size, end)
        self._replay = io.BytesIO()
        self._stream.seek(self._consumed)
        return start, self._consumed

    def report(self, position: int = 0) -> None:
        """Report progress up to `position`, or up to what has been read if that is further."""
        position = max(position, self._consumed)
        if self._progress and position > self._reported:
            self._progress(position - self._reported)
        self._reported = max(position, self._reported)

    def _take(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except self._damage.faults as error:
            raise ReadError(self._damage.message) from error


class Source:
    """One open input. Its content can be read once, by one of the methods below."""

    def __init__(
        self, name: str, stream: Tap, encoding: str | None, account: Account, size: int = 0
    ) -> None:
        """`size` is given only if `name` is the path of a regular file."""
        self.name, self.suffix = name, suffix_of(name)
        self.given_encoding, self.account = encoding, account
        self._disk = self.stream = stream
        self._size = size
        self.is_cut = False
        """Whether this is a stretch of a file, whose reader does not know what came before."""
        self.noted: list[tuple[str, str]] = []
        magic = stream.peek(_MAGIC_SIZE)
        if compressed := _COMPRESSED.match(magic):
            kind = str(compressed.lastgroup)
            inflated, faults = _inflated(name, kind, stream)
            problem = f"{name}: the {kind} data is cut off or damaged; download the file again"
            self.stream = Tap(inflated, Damage((EOFError, *faults), problem))
        elif len(magic) <= 1 and _COMPRESSED_ENDING.search(name.lower()):
            raise self.error("the compressed data is cut off; download the file again")
        self.head = self.stream.peek(_HEAD_SIZE)

    def error(self, problem: str, place: str | None = None) -> ReadError:
        return ReadError(f"{self.name}, {place}: {problem}" if place else f"{self.name}: {problem}")

    def note_once(self, reason: str, example: str) -> None:
        if (reason, example) not in self.noted:
            self.noted.append((reason, example))
            self.account.note(reason, example, count=not self.is_cut)

    def too_large(self, what: str, limit: int, place: str | None = None) -> ReadError:
        return self.error(f"{what} is over the limit of {limit // MEGABYTE} MB; split it", place)

    def undecodable(self, error: UnicodeDecodeError, place: str | None = None) -> ReadError:
        near = error.object[max(0, error.start - _ERROR_CONTEXT) : error.end]
        return self.error(
            f"not valid {error.encoding} at {near!r}; save the file as UTF-8, or name its encoding",
            place,
        )

    def report(self, share: float) -> None:
        """Report progress for a reader that seeks in the file instead of streaming it."""
        self._disk.report(round(share * self._size))

    def skip(self, size: int) -> Extent | None:
        """Pass over the next bytes unread, if they lie on the disk as they are."""
        if self._size and self.stream is self._disk:
            return Extent(self.name, *self.stream.skip(size, self._size))
        return None

    @cached_property
    def unicode_form(self) -> str:
        """UTF-8, or the UTF-16 or UTF-32 that a byte order mark or zero bytes announce."""
        return json.detect_encoding(self.head)

    @cached_property
    def preview(self) -> str:
        """The first characters: enough to tell the format, with only ASCII certain to be right."""
        text = self.head.decode(self.unicode_form, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def pieces(self, encoding: str | None = None) -> Iterator[tuple[int, str]]:
        """The decoded content, cut anywhere, and the line on which each piece begins."""
        stated = self.given_encoding or encoding
        try:
            decode = decoder(stated or self.unicode_form, is_stated=bool(stated))
        except LookupError:
            raise self.error(f"unknown encoding {stated!r}; save the file as UTF-8") from None
        line, is_utf8 = 1, not stated and self.unicode_form.startswith("utf-8")
        for data in chain(iter(lambda: self.stream.read(_BLOCK_SIZE), b""), [b""]):
            try:
                text = decode(without_returns(data) if is_utf8 else data, not data)
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                raise self.undecodable(error, f"line {line}") from error
            except UnicodeError as error:  # as for UTF-16 that lacks its byte order mark
                raise self.error(f"not {stated} ({error}); name another encoding") from error
            yield line, text
            line += line_feeds(text)

    def blocks(self, longest_line: int | None = None) -> Iterator[tuple[int, str]]:
        """Runs of whole decoded lines, and the number of each run's first line."""
        limit = longest_line or MAX_RECORD_SIZE
        held: list[str] = []
        size, line = 0, 1
        for line, piece in self.pieces():
            if end := piece.rfind("\n") + 1:
                yield line, _unmarked("".join([*held, piece[:end]]))
                held, size = [], 0
            held.append(piece[end:])
            size += len(piece) - end
            if size >= limit:
                raise self.too_large("the line", limit, f"line {line}")
        if size:
            yield line, _unmarked("".join(held))

    def lines(self) -> Iterator[str]:
        """The decoded lines, with their ends."""
        return chain.from_iterable(io.StringIO(block, "\n") for _, block in self.blocks())

    def whole_text(self, limit: int) -> str:
        return self.joined((piece for _, piece in self.pieces()), limit)

    def joined(self, parts: Iterator[str], limit: int) -> str:
        held, size = [], 0
        for part in parts:
            held.append(part)
            size += len(part)
            if size > limit:
                raise self.too_large("the text", limit)
        return "".join(held).removeprefix(_BYTE_ORDER_MARK)

    @cached_property
    def seekable(self) -> str | io.BytesIO:
        """The path, or a copy in memory of piped or packed input, for a library that seeks."""
        if self._size and self.stream is self._disk:
            return self.name
        copy = io.BytesIO()
        while block := self.stream.read(MEGABYTE):
            if copy.tell() + copy.write(block) > MAX_LOADED_SIZE:
                raise self.too_large("piped or packed input of this format", MAX_LOADED_SIZE)
        copy.seek(0)
        return copy


def _inflated(name: str, kind: str, stream: Any) -> tuple[Any, Faults]:
    if kind == "gzip":
        return igzip.open(stream), (BadGzipFile, isal_zlib.IsalError)  # type: ignore
    if kind == "bzip2":
        import bz2

        return bz2.open(stream), (OSError,)
    if kind == "Zstandard":
        try:
            from compression import zstd
        except ImportError:
            raise refusal(
                name, "Zstandard data", "unpack it, or use Python 3.14 or later"
            ) from None
        return zstd.open(stream), (zstd.ZstdError,)
    import lzma

    return lzma.open(stream), (lzma.LZMAError,)


def _unmarked(block: str) -> str:
    """Files that were joined with `cat` have byte order marks in the middle too."""
    if _BYTE_ORDER_MARK not in block:
        return block
    return block.removeprefix(_BYTE_ORDER_MARK).replace(f"\n{_BYTE_ORDER_MARK}", "\n")


def suffix_of(path: str) -> str:
    """The lower-case ending that names a file's format: ".xml" for "A.XML.gz"."""
    return os.path.splitext(_COMPRESSED_ENDING.sub("", path.lower()))[1]


def regular_size(path: str) -> int | None:
    """None for a pipe, and for whatever else is no regular file."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_size if stat.S_ISREG(found.st_mode) and path != STDIN else None


@contextmanager
def open_source(
    path: StrPath,
    encoding: str | None = None,
    progress: Progress | None = None,
    account: Account | None = None,
) -> Iterator[Source]:
    """Open a file or "-". What its reader passes over is noted in `account`."""
    path = os.fspath(path)
    with ExitStack() as stack:
        file = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
        source = Source(
            "standard input" if path == STDIN else path,
            Tap(file, progress=progress),
            encoding,
            Account() if account is None else account,
            regular_size(path) or 0,
        )
        yield source
        source.report(1)
