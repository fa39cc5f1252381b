"""The input of a command as pieces that any worker can read.

Small files go whole, several to a piece, and are not even opened here. Large ones are cut. What
can be neither, such as a pipe, is read here and goes as documents. How an input is divided never
depends on the number of workers.
"""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from kipfast.account import Account
from kipfast.document import Document
from kipfast.errors import KipfastError
from kipfast.readers import cuts
from kipfast.readers.documents import counted_documents, module_of
from kipfast.readers.files import File, Input, Opener
from kipfast.readers.formats import SUFFIXES
from kipfast.readers.options import Options
from kipfast.readers.originals import Original
from kipfast.readers.source import MEGABYTE, Source, Tap, regular_size, suffix_of

_RUN_DOCUMENTS = 4096
_LEAST_WEIGHT = 2048  # the bytes that take as long to read as a file does to open
_DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/")  # which a worker may not share
_NEVER_CUT = ("bibtex", "excel", "pdf", "text")
_LARGEST_WHOLE = 32 * MEGABYTE


class Run(NamedTuple):
    """Documents to work on in one go."""

    documents: list[Document]
    originals: list[Original]
    """One for each, if they are kept."""


def runs(documents: Iterable[Document], kept: deque[Original] | None = None) -> Iterator[Run]:
    """If reading fails, the documents before that still come out. A very long one is alone."""
    held: list[Document] = []
    size, most = 0, 2 * cuts.CUT_SIZE

    def run() -> Run:
        return Run(held, list(map(deque.popleft, repeat(kept, len(held)))) if kept else [])

    try:
        for document in documents:
            size += (length := len(document.title) + len(document.body))
            if (size > most and held) or len(held) == _RUN_DOCUMENTS:
                yield run()
                held, size = [], length
            held.append(document)
    except Exception:
        if held:
            yield run()
        raise
    if held:
        yield run()


class Whole(NamedTuple):
    """Files of which each is read from start to end, so that their ids are final."""

    inputs: list[Callable[[Opener], Iterable[Input]]]
    size: int


class Stretch(NamedTuple):
    """Part of a file. Ids are made up, and gaps told, once the parts before it have been read."""

    cut: cuts.Cut
    name: str
    options: Options
    serial: int
    """The same for all stretches of one file or member."""


class Piece(NamedTuple):
    files: range
    """Of the command's files, those that it is from."""
    content: Whole | Stretch | Run | None
    """None if they could not be divided."""
    account: Account
    """What was passed over in making it."""
    position: int
    """The bytes on disk that have been consumed."""


def _opened(files: list[tuple[Any, ...]], opener: Opener) -> Iterator[Input]:
    return chain.from_iterable(map(opener.opened, map(File._make, files)))


def _held(name: str, data: bytes, format: str, options: Options, opener: Opener) -> list[Input]:
    source = Source(name, Tap(io.BytesIO(data)), opener.encoding, opener.account)
    return [Input(source, format, options._replace(keep=opener.options.keep))]


def size_of(file: File) -> int | None:
    """None for what can be read only once."""
    return None if file.path.startswith(_DESCRIPTORS) else regular_size(file.path)


class Divider:
    """`plain` are files to read here, after the first `skipped` documents of the first."""

    def __init__(
        self,
        files: Sequence[File],
        sizes: Sequence[int | None],
        opener: Opener,
        keeps: bool,
        plain: range,
        skipped: int,
    ) -> None:
        self._files, self._sizes, self._plain, self._skipped = files, sizes, plain, skipped
        self._kept: deque[Original] = deque()
        self._keep = self._kept.append if keeps else None
        self._opener = opener._replace(account=Account(), progress=self._advance)
        self._position = sum(filter(None, sizes[: plain.start]))

    def _advance(self, amount: int) -> None:
        self._position += amount

    def _piece(self, start: int, stop: int, content: Whole | Stretch | Run | None) -> Piece:
        return Piece(range(start, stop), content, self._opener.account.taken(), self._position)

    def _whole(self, start: int, stop: int, weight: int) -> Piece:
        files = list(map(tuple, self._files[start:stop]))  # which pickle five times as fast
        return self._piece(start, stop, Whole([partial(_opened, files)], weight))

    def _goes_whole(self, file: File, size: int) -> bool:
        if size <= cuts.CUT_SIZE:
            return True
        suffix = suffix_of(file.path)
        is_never_cut = suffix == ".json" or SUFFIXES.get(suffix) in _NEVER_CUT
        return is_never_cut and size <= _LARGEST_WHOLE and len(self._files) > 1

    def __iter__(self) -> Iterator[Piece]:
        group = weight = 0
        for at in range(self._plain.start, len(self._files)):
            file = self._files[at]
            size = None if at in self._plain else self._sizes[at]
            goes_whole = size is not None and self._goes_whole(file, size)
            if group and not (goes_whole and weight + (size or 0) <= cuts.CUT_SIZE):
                yield self._whole(at - group, at, weight)
                group = weight = 0
            if size is not None and goes_whole:
                group += 1
                weight += max(size, _LEAST_WEIGHT)
                self._advance(size)
                continue
            try:
                for content in self._read_here(at) if size is None else self._divided(file):
                    yield self._piece(at, at + 1, content)
            except (KipfastError, OSError):
                if size is None:
                    raise
                yield self._piece(at, at + 1, None)
                return
            yield self._piece(at, at + 1, Run([], []))  # with the last notes and bytes
        if group:
            yield self._whole(len(self._files) - group, len(self._files), weight)

    def _documents(self, found: Input) -> Iterator[Document]:
        return counted_documents(found._replace(options=found.options._replace(keep=self._keep)))

    def _read_here(self, at: int) -> Iterator[Run]:
        inputs = self._opener.opened(self._files[at])
        documents = (document for found in inputs for document in self._documents(found))
        for _ in islice(documents, self._skipped if at == self._plain.start else 0):
            if self._kept:
                self._kept.popleft()
        return runs(documents, self._kept)

    def _divided(self, file: File) -> Iterator[Whole | Stretch | Run]:
        group: list[Callable[[Opener], Iterable[Input]]] = []
        weight = 0
        for serial, found in enumerate(self._opener.opened(file)):
            source, format, options = found
            data = _small_member(found) if source.name != file.path else None
            if group and (data is None or weight >= cuts.CUT_SIZE):
                yield Whole(group, weight)
                group, weight = [], 0
            if data is not None:
                group.append(partial(_held, source.name, data, format, options))
                weight += max(len(data), _LEAST_WEIGHT)
                continue
            cut = getattr(module_of(found._replace(options=self._keeping(options))), "cut", None)
            if stretches := cut and cut(source, self._keeping(options)):
                yield from (Stretch(each, source.name, options, serial) for each in stretches)
            else:
                yield from runs(self._documents(found), self._kept)
        if group:
            yield Whole(group, weight)

    def _keeping(self, options: Options) -> Options:
        return options._replace(keep=self._keep)


def _small_member(found: Input) -> bytes | None:
    limit = _LARGEST_WHOLE if found.format in _NEVER_CUT else cuts.CUT_SIZE
    if found.format == "excel":  # whose stream may have been read, to tell its format
        return None
    data = found.source.stream.peek(limit + 1)
    return data if len(data) <= limit else None
