"""The files behind a path, through folders and archives, each opened and with its format."""

import os
import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from kipfast.account import Account
from kipfast.errors import ReadError
from kipfast.readers.formats import OTHER_SUFFIXES, SUFFIXES, archive_kind, detect_format
from kipfast.readers.options import Options
from kipfast.readers.refusals import UnreadFormatError
from kipfast.readers.source import (
    STDIN,
    Progress,
    Source,
    StrPath,
    open_source,
    regular_size,
    suffix_of,
)

MAX_ARCHIVE_DEPTH = 3

# What macOS, Git, Excel and Spark keep for themselves: never a user's text.
_LITTER = ("._", ".DS_Store", "__MACOSX", ".git", "~$", "_SUCCESS", "._SUCCESS", ".part-")
_UNSEEN = (".", "_temporary", *_LITTER)
_ENDINGS = tuple(SUFFIXES)
_UNKNOWN_KIND = "file{s} of another kind not read"
_HIDDEN_FILE = "hidden file{s} or folder{s} not read"
_LINK = "link{s} in an archive not followed"


class File(NamedTuple):
    path: str
    file_id: str
    is_alone: bool
    is_named: bool
    """By the user, as against found in a folder."""


class Input(NamedTuple):
    source: Source
    format: str
    options: Options
    """With this file's own ids."""


def input_files(path: StrPath, account: Account | None = None) -> list[str]:
    """The files that `read(path)` looks at, in order."""
    path, account = os.fspath(path), Account() if account is None else account
    if path == STDIN or not os.path.isdir(path):
        return [path]
    files: list[str] = []
    seen: set[str] = set()
    for folder, folders, names in os.walk(path, onerror=_raise, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = (name for name in sorted(folders) if _is_shown(name, account))
        above = os.path.join(folder, "")
        for file in (above + name for name in sorted(names) if _is_shown(name, account)):
            if file.endswith(_ENDINGS) or os.path.isfile(file) or suffix_of(file) in SUFFIXES:
                files.append(file)
            else:
                account.note(_UNKNOWN_KIND, file)
    return files


def input_size(path: StrPath) -> int | None:
    """The bytes on disk that `read(path)` will consume, or None for a pipe."""
    return total_of(list(map(regular_size, input_files(path))))


def total_of(sizes: list[int | None]) -> int | None:
    return None if None in sizes else sum(filter(None, sizes))


def _is_shown(path: str, account: Account) -> bool:
    odd = [name for name in path.split("/") if name.startswith(_UNSEEN) and name != ".."]
    if odd and not any(name.startswith(_LITTER) for name in odd):
        account.note(_HIDDEN_FILE, path)
    return not odd


def _raise(error: OSError) -> None:
    raise error


def _nothing_in(path: str) -> ReadError:
    return ReadError(
        f"{path}: no file in this folder or archive is in a format that kipfast reads; "
        f"their usual endings are {' '.join(SUFFIXES)}"
    )


class Opener(NamedTuple):
    options: Options
    account: Account
    format: str | None = None
    encoding: str | None = None
    progress: Progress | None = None
    takes_mesh: bool = False

    def files(self, path: StrPath, label: str | None = None) -> list[File]:
        """None is opened, unless it takes that to tell whether a folder has anything to read."""
        path, files = os.fspath(path), []
        alone = "stdin" if path == STDIN else os.path.basename(path)
        above = os.path.join(label or "", "")
        for file in input_files(path, self.account):
            name = None
            if file != path or label is not None:
                name = os.path.normpath(above + file[len(path) :].lstrip(os.sep))
                name = name.replace(os.sep, "/")
            files.append(File(file, name or alone, not name, file == path))
        if not any(
            f.is_named or SUFFIXES.get(suffix_of(f.path), "archive") != "archive" for f in files
        ):
            aside = self._replace(account=Account(), progress=None)
            if not any(True for file in files for _ in aside.opened(file)):
                raise _nothing_in(path)
        return files

    def opened(self, file: File) -> Iterator[Input]:
        """Each must be read before the next is asked for."""
        options = self.options._replace(file_id=file.file_id, is_alone=file.is_alone)
        is_empty = True
        with open_source(file.path, self.encoding, self.progress, self.account) as source:
            for found in self._inside(source, options, file.is_named):
                is_empty = False
                yield found
        if is_empty and file.is_named:
            raise _nothing_in(file.path)

    def inputs(self, path: StrPath, label: str | None = None) -> Iterator[Input]:
        """`label` is as in `read`."""
        for file in self.files(path, label):
            yield from self.opened(file)

    def _inside(
        self, source: Source, options: Options, is_named: bool, depth: int = 0
    ) -> Iterator[Input]:
        """The source itself, or its members. Only a named file need be of a known kind."""
        is_expected = is_named or source.suffix in SUFFIXES
        if not is_expected and source.suffix in OTHER_SUFFIXES:
            format = None
        elif not (format := archive_kind(source)):
            if is_expected:
                format = self.format or detect_format(source, options)
            else:
                format = self._told_by_content(source)
        if format in ("tar", "zip"):
            yield from self._members(source, format, options, depth + 1)
        elif format:
            yield Input(source, format, options)
        else:
            self.account.note(_UNKNOWN_KIND, options.file_id)

    def _told_by_content(self, source: Source) -> str | None:
        try:
            format = detect_format(source, self.options)
        except UnreadFormatError:
            return None
        if self.format:
            return format if format == self.format else None
        return None if format == "text" or (format == "mesh" and not self.takes_mesh) else format

    def _members(self, archive: Source, kind: str, options: Options, depth: int) -> Iterator[Input]:
        from kipfast.readers.archives import tar_members, zip_members

        if depth > MAX_ARCHIVE_DEPTH:
            raise archive.error(
                f"archives are nested over the limit of {MAX_ARCHIVE_DEPTH} deep; unpack them"
            )
        for path, content in tar_members(archive) if kind == "tar" else zip_members(archive):
            path = posixpath.normpath(path).encode(errors="replace").decode()
            if not _is_shown(path, self.account):
                continue
            if content is None:
                self.account.note(_LINK, path)
                continue
            member = Source(f"{archive.name}/{path}", content, self.encoding, self.account)
            named = options._replace(
                file_id=path if options.is_alone else f"{options.file_id}/{path}", is_alone=False
            )
            yield from self._inside(member, named, False, depth)
