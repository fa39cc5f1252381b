"""An input file as a stream: opened, inflated, decoded and metered in one place."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from gzip import BadGzipFile
from typing import IO, cast

from isal import igzip, isal_zlib

from kipfast.errors import ReadError

StrPath = str | os.PathLike[str]
Progress = Callable[[int], object]
"""Called with the number of bytes on disk consumed since its last call, like `tqdm.update`."""

STDIN = "-"
MEGABYTE = 1 << 20
MAX_RECORD_SIZE = 64 * MEGABYTE
"""The most that one record, line or text file may hold; a long book is a tenth of it."""
MAX_LOADED_SIZE = 1024 * MEGABYTE
"""The most that is held in memory of a format that cannot be streamed."""

_HEAD_SIZE = 1 << 16
_PROGRESS_STEP = 1 << 18
_GZIP_MAGIC = b"\x1f\x8b"
_SAMPLE_SIZE = 8 * MEGABYTE
_ANY_TEXT = 1000.0  # a threshold of untidiness that nothing reaches
_FIRST_NON_ASCII = 0x80
_ERROR_CONTEXT = 30


class _Tap(io.BufferedIOBase):
    """A stream whose first bytes can be looked at before they are read, even on a pipe."""

    def __init__(self, stream: IO[bytes], progress: Progress | None = None) -> None:
        self._replay = io.BytesIO()
        self._stream = stream
        self._progress = progress
        self._consumed = self._reported = 0

    def readable(self) -> bool:
        return True

    def peek(self, size: int) -> bytes:
        """The first `size` bytes. Nothing may have been read yet."""
        seen = self._replay.getvalue()
        self._replay = io.BytesIO(seen + self._stream.read(max(0, size - len(seen))))
        return self._replay.getvalue()[:size]

    def read(self, size: int | None = -1) -> bytes:
        size = -1 if size is None else size
        data = self._replay.read(size)
        if len(data) != size:
            data += self._stream.read(size - len(data) if size > 0 else -1)
        self._consumed += len(data)
        if self._consumed - self._reported >= _PROGRESS_STEP:
            self.report(self._consumed)
        return data

    read1 = read

    def report(self, position: int = 0) -> None:
        """Report progress up to `position`, or up to what has been read if that is further."""
        position = max(position, self._consumed)
        if self._progress and position > self._reported:
            self._progress(position - self._reported)
        self._reported = max(position, self._reported)


class Source:
    """One open input. Its content can be read once, by one of the methods below."""

    def __init__(
        self, path: str, file: IO[bytes], encoding: str | None, progress: Progress | None
    ) -> None:
        self.name = _name(path)
        self.suffix = suffix_of(path)
        self.given_encoding = encoding
        self._path = path
        self._disk = self.stream = _Tap(file, progress)
        self._size = os.path.getsize(path) if path != STDIN and os.path.isfile(path) else 0
        magic = self._disk.peek(len(_GZIP_MAGIC))
        if magic == _GZIP_MAGIC:
            self.stream = _Tap(igzip.open(self._disk))  # type: ignore[no-untyped-call]
        elif path.lower().endswith(".gz") and len(magic) < len(_GZIP_MAGIC):
            raise EOFError
        self.head = self.stream.peek(_HEAD_SIZE)

    def error(self, problem: str, place: str | None = None) -> ReadError:
        return ReadError(f"{self.name}, {place}: {problem}" if place else f"{self.name}: {problem}")

    def too_large(self, what: str, limit: int, place: str | None = None) -> ReadError:
        return self.error(f"{what} is over the limit of {limit // MEGABYTE} MB; split it", place)

    def report(self, share: float) -> None:
        """Report progress for a reader that seeks in the file instead of streaming it."""
        self._disk.report(round(share * self._size))

    @cached_property
    def unicode_form(self) -> str:
        """UTF-8, or the UTF-16 or UTF-32 that a byte order mark or zero bytes announce."""
        return json.detect_encoding(self.head)

    @cached_property
    def preview(self) -> str:
        """The first characters: enough to tell the format, with only ASCII certain to be right."""
        text = self.head.decode(self.unicode_form, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def text(self, encoding: str | None = None) -> io.TextIOWrapper:
        """The content decoded, with every kind of line ending read as a line feed."""
        encoding = self.given_encoding or encoding or self._detect_encoding()
        try:
            return io.TextIOWrapper(cast("IO[bytes]", self.stream), encoding)
        except LookupError:
            raise self.error(f"unknown encoding {encoding!r}; save the file as UTF-8") from None

    def lines(self) -> Iterator[str]:
        """The decoded lines, with their ends."""
        next_line = partial(self.text().readline, MAX_RECORD_SIZE)
        for number, line in enumerate(iter(next_line, ""), 1):
            if len(line) == MAX_RECORD_SIZE:
                raise self.too_large("the line", MAX_RECORD_SIZE, f"line {number}")
            # Files that were joined with `cat` have byte order marks in the middle too.
            yield line.removeprefix("\ufeff")

    def whole_text(self, limit: int) -> str:
        text = self.text().read(limit + 1)
        if len(text) > limit:
            raise self.too_large("the text", limit)
        return text.removeprefix("\ufeff")

    def seekable(self) -> str | io.BytesIO:
        """The path, or a copy in memory of piped or compressed input, for a library that seeks."""
        if self._size and self.stream is self._disk:
            return self._path
        copy = io.BytesIO()
        while block := self.stream.read(MEGABYTE):
            if copy.tell() + copy.write(block) > MAX_LOADED_SIZE:
                raise self.too_large("piped or compressed input of this format", MAX_LOADED_SIZE)
        copy.seek(0)
        return copy

    def _detect_encoding(self) -> str:
        from charset_normalizer import from_bytes

        sample = self.stream.peek(_SAMPLE_SIZE)
        end = len(sample)
        if end == _SAMPLE_SIZE:
            # The sample must not end inside a character.
            while end and max(sample[end - 2 : end]) >= _FIRST_NON_ASCII:
                end -= 2
        # The library ranks by how tidy the text looks, and thin spaces look untidy: so the
        # candidates are few, and their order decides.
        candidates = [self.unicode_form.removesuffix("-sig").replace("-", "_"), "cp1252"]
        matches = from_bytes(sample[:end], cp_isolation=candidates, threshold=_ANY_TEXT)
        if not matches:
            raise self.error("not text in UTF-8, UTF-16 or Windows-1252; name its encoding")
        return min((match.encoding for match in matches), key=candidates.index)


def _name(path: str) -> str:
    return "standard input" if path == STDIN else path


def suffix_of(path: str) -> str:
    """The lower-case ending that names a file's format: ".xml" for "A.XML.gz"."""
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


@contextmanager
def open_source(
    path: StrPath, encoding: str | None = None, progress: Progress | None = None
) -> Iterator[Source]:
    """Open a file or "-". Faults of compression and encoding leave the block as `ReadError`."""
    path = os.fspath(path)
    name = _name(path)
    with ExitStack() as stack:
        file = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
        try:
            source = Source(path, file, encoding, progress)
            yield source
        except (EOFError, BadGzipFile, isal_zlib.IsalError) as error:  # type: ignore[misc]
            raise ReadError(
                f"{name}: the gzip data is cut off or damaged; download the file again"
            ) from error
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - _ERROR_CONTEXT) : error.end]
            raise ReadError(
                f"{name}: not valid {error.encoding} at {near!r}; "
                "save the file as UTF-8 or name its encoding"
            ) from error
        source.report(1)
