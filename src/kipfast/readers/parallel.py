"""A function of documents, applied to a command's input on several cores.

Workers read pieces on trust. Should one meet anything wrong, its file is read again from the start
by the ordinary reader, which alone gives errors. So results, ids, errors and the account are the
same however many workers there are.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, filterfalse, groupby, islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from kipfast._support.spreading import DYING, spread
from kipfast.account import Account
from kipfast.document import Document
from kipfast.errors import KipfastError
from kipfast.readers import cuts
from kipfast.readers.documents import counted_documents
from kipfast.readers.files import File, Opener
from kipfast.readers.ids import made_ids
from kipfast.readers.missing import lack_of, note_file
from kipfast.readers.options import Options
from kipfast.readers.originals import Original
from kipfast.readers.pieces import Divider, Piece, Run, Stretch, Whole, runs

T = TypeVar("T")
Work = Callable[[Run, Account], T]
"""The ids of a run are final only if none is empty. What it notes goes into the closing line."""

_MOST_RUNS = 8
"""Of whole files, for each cut's worth of their size. More would be too much to hold."""


class Apply(Protocol):
    def __call__(self, work: Work[T], /) -> Iterable[tuple[list[str], T]]:
        """Does the work on an input, a run at a time, and gives each run's ids and result."""


class _Done(NamedTuple):
    ids: list[str]
    bodiless: dict[str, list[int]]
    """In a stretch, the places of the documents that have no body, by what they lack."""
    result: Any


class _Outcome(NamedTuple):
    runs: list[_Done]
    reading: Account
    working: Account
    noted: list[tuple[str, str]]


class _Doubt(Exception):
    """These files have to be read in the ordinary way."""

    def __init__(self, files: range) -> None:
        self.files = files


class _Worker(NamedTuple):
    opener: Opener
    keeps: bool
    work: Work[Any]

    def __call__(self, piece: Piece) -> _Outcome | None:
        content, outcome = piece.content, _Outcome([], Account(), Account(), [])
        if content is None:
            return None
        if isinstance(content, Run):
            if content.documents:
                outcome.runs.append(self._done(content, outcome, False))
            return outcome
        kept: deque[Original] = deque()
        try:
            for run in runs(self._read(content, outcome, kept), kept):
                outcome.runs.append(self._done(run, outcome, isinstance(content, Stretch)))
                if isinstance(content, Whole) and len(outcome.runs) > _MOST_RUNS * (
                    1 + content.size // cuts.CUT_SIZE
                ):
                    return None
        except (KipfastError, OSError):
            return None
        return outcome

    def _read(
        self, content: Whole | Stretch, outcome: _Outcome, kept: deque[Original]
    ) -> Iterator[Document]:
        keep = kept.append if self.keeps else None
        if isinstance(content, Stretch):
            source = content.cut.source(content.name, outcome.reading)
            source.noted = outcome.noted
            return content.cut.read(source, content.options._replace(keep=keep))
        options = self.opener.options._replace(keep=keep)
        opener = self.opener._replace(options=options, account=outcome.reading)
        inputs = chain.from_iterable(opened(opener) for opened in content.inputs)
        return chain.from_iterable(map(counted_documents, inputs))

    def _done(self, run: Run, outcome: _Outcome, is_stretch: bool) -> _Done:
        documents = run.documents
        bodiless: dict[str, list[int]] = {}
        for at, document in enumerate(documents if is_stretch else ()):
            if not document.body or document.body.isspace():
                bodiless.setdefault(lack_of(document), []).append(at)
        return _Done([each.id for each in documents], bodiless, self.work(run, outcome.working))


class Parallel(Generic[T]):
    def __init__(
        self,
        files: Sequence[File],
        sizes: Sequence[int | None],
        opener: Opener,
        work: Work[T],
        workers: int,
        keeps: bool,
    ) -> None:
        """Each of `sizes` is a file's `size_of`."""
        self._files, self._sizes, self._workers = files, sizes, workers
        self._account, self._progress = opener.account, opener.progress
        self._worker = _Worker(opener._replace(account=Account(), progress=None), keeps, work)
        self._position = 0
        self._working = Account()
        # Of the file in hand, in case it has to be read again.
        self._reading, self._delivered = Account(), 0

    def results(self) -> Generator[tuple[list[str], T], None, None]:
        """Each run's ids and result. When they end, the opener's account is complete."""
        plain, skipped = range(0), 0
        while True:
            opener, keeps, _ = self._worker
            divider = Divider(self._files, self._sizes, opener, keeps, plain, skipped)
            try:
                with closing(self._outcomes(divider)) as outcomes:
                    for _, of_file in groupby(outcomes, lambda pair: pair[0].files.start):
                        self._reading, self._delivered = Account(), 0
                        yield from self._of_file(of_file)
                        self._account += self._reading
            except _Doubt as doubt:
                plain, skipped = doubt.files, self._delivered
            else:
                self._account += self._working
                return

    def _outcomes(self, divider: Divider) -> Generator[tuple[Piece, _Outcome | None], None, None]:
        def lost(piece: Piece) -> _Outcome | None:
            raise KipfastError(f"{self._files[piece.files.start].path}: {DYING}")

        yield from spread(self._worker.__call__, divider, self._workers, lost)

    def _of_file(
        self, outcomes: Iterator[tuple[Piece, _Outcome | None]]
    ) -> Iterator[tuple[list[str], T]]:
        for key, group in groupby(outcomes, lambda pair: _input_of(pair[0])):
            trusted = map(_trusted, group)
            for piece, outcome in self._numbered(trusted, key[1]) if key else trusted:
                self._reading += piece.account + outcome.reading
                self._working += outcome.working
                for ids, _, result in outcome.runs:
                    yield ids, result
                    self._delivered += len(ids)
                if self._progress and piece.position > self._position:
                    self._progress(piece.position - self._position)
                    self._position = piece.position

    def _numbered(
        self, stretches: Iterator[tuple[Piece, _Outcome]], options: Options
    ) -> Iterator[tuple[Piece, _Outcome]]:
        """What `counted_documents` does for a whole file. Making ids may need a look ahead."""
        stretches, ahead = _twice(stretches)
        given = chain.from_iterable(done.ids for _, outcome in ahead for done in outcome.runs)
        account, ids = self._reading, made_ids(given, options, self._reading)
        noted: set[tuple[str, str]] = set()
        records = bodiless = 0
        for piece, outcome in stretches:
            for reason, example in filterfalse(noted.__contains__, outcome.noted):
                noted.add((reason, example))
                account.note(reason, example)
            made = [done._replace(ids=list(islice(ids, len(done.ids)))) for done in outcome.runs]
            for done, before in zip(made, outcome.runs, strict=True):
                if done.ids != before.ids and all(before.ids):  # one has been renamed
                    raise _Doubt(piece.files)
                records += len(done.ids)
                for reason, places in done.bodiless.items():
                    account.note(reason, *map(done.ids.__getitem__, places), count=len(places))
                    bodiless += len(places)
            yield piece, outcome._replace(runs=made)
        note_file(options.file_id, records, bodiless, account)


def _twice(items: Iterator[T]) -> tuple[Iterator[T], Iterator[T]]:
    """`itertools.tee` would hold on to dozens of items after both sides have had them."""
    queues = deque[T](), deque[T]()

    def side(own: deque[T]) -> Iterator[T]:
        while True:
            for item in islice(items, 0 if own else 1):
                for queue in queues:
                    queue.append(item)
            if not own:
                return
            yield own.popleft()

    return side(queues[0]), side(queues[1])


def _input_of(piece: Piece) -> tuple[int, Options] | None:
    return (
        (piece.content.serial, piece.content.options)
        if isinstance(piece.content, Stretch)
        else None
    )


def _trusted(pair: tuple[Piece, _Outcome | None]) -> tuple[Piece, _Outcome]:
    piece, outcome = pair
    if outcome is None:
        raise _Doubt(piece.files)
    return piece, outcome
