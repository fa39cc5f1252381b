"""Lets papers that can be read only once, such as those of a pipe, be read again."""

import pickle
import tempfile
import weakref
from collections.abc import Iterator
from itertools import islice

from kipfast.document import Document, keywords_of

_PAPERS_AT_ONCE = 64


class Spool:
    """The papers with keywords or headings, in a nameless temporary file. One pass at a time."""

    def __init__(self, papers: Iterator[Document]) -> None:
        self._unread = (paper for paper in papers if keywords_of(paper) or paper.nlm_headings)
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def __iter__(self) -> Iterator[Document]:
        self._file.seek(0)
        while self._file.peek(1):
            yield from map(Document._make, pickle.load(self._file))
        while papers := list(islice(self._unread, _PAPERS_AT_ONCE)):
            pickle.dump(list(map(tuple, papers)), self._file)
            yield from papers
