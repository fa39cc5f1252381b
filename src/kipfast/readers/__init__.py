"""`read`: the documents in a file, a folder or standard input, whatever the format."""

import os
from collections.abc import Collection, Iterator, Sequence
from importlib import import_module

from kipfast.document import OPTIONAL_FIELDS, Document
from kipfast.errors import ReadError
from kipfast.readers.formats import FORMATS, SUFFIXES, detect_format
from kipfast.readers.options import Options
from kipfast.readers.source import STDIN, Progress, Source, StrPath, open_source, suffix_of

__all__ = ["FORMATS", "input_files", "input_size", "read"]

# Hidden files, Excel's lock files, and Spark's and macOS's own files and folders.
_IGNORED_PREFIXES = (".", "~$", "_SUCCESS", "_temporary", "__MACOSX")


def read(
    path: StrPath,
    *,
    format: str | None = None,
    fields: Collection[str] = OPTIONAL_FIELDS,
    id_column: str | None = None,
    title_column: str | None = None,
    text_column: str | Sequence[str] | None = None,
    keywords_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    label: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Document]:
    """Lazily read the documents of a file, of every file under a folder, or of "-".

    Args:
        format: One of `FORMATS`. By default the content decides, then the file's name.
        fields: Which of a document's optional fields are needed. Fewer are quicker to read;
            the others may be left empty.
        id_column, title_column, text_column, keywords_column: Names of a table's columns or a
            JSON object's keys, where the usual ones do not do. Several text columns are joined.
        sheet: The sheet of a workbook.
        encoding: For text that is not UTF-8, UTF-16 or Windows-1252.
        label: Starts every id that is made up from a file's name or a record's number, to keep
            those of several paths apart.
        progress: Called with the number of bytes on disk consumed since its last call.
            The numbers add up to `input_size(path)`.

    Iterating raises `ReadError` for a damaged, ambiguous or unknown file, and `OSError` for one
    that cannot be opened.
    """
    if format is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    fields = (fields,) if isinstance(fields, str) else fields
    if unknown := set(fields).difference(OPTIONAL_FIELDS):
        raise ValueError(f"fields must be among {OPTIONAL_FIELDS}, not {sorted(unknown)}")
    texts = (text_column,) if isinstance(text_column, str) else tuple(text_column or ())
    options = Options(frozenset(fields), id_column, title_column, texts, keywords_column, sheet)
    return _read(os.fspath(path), format, options, encoding, label, progress)


def input_files(path: StrPath) -> list[str]:
    """The files that `read(path)` reads, in order: under a folder, those with a known ending."""
    path = os.fspath(path)
    if path == STDIN or not os.path.isdir(path):
        return [path]
    files: list[str] = []
    for folder, folders, names in os.walk(path, onerror=_raise):
        folders[:] = sorted(name for name in folders if not name.startswith(_IGNORED_PREFIXES))
        files += (
            os.path.join(folder, name)
            for name in sorted(names)
            if suffix_of(name) in SUFFIXES and not name.startswith(_IGNORED_PREFIXES)
        )
    if not files:
        raise ReadError(f"{path}: no file in this folder ends in any of {' '.join(SUFFIXES)}")
    return files


def input_size(path: StrPath) -> int | None:
    """The bytes on disk that `read(path)` will consume, or None for a pipe."""
    files = input_files(path)
    if files == [STDIN] or not all(map(os.path.isfile, files)):
        return None
    return sum(map(os.path.getsize, files))


def read_source(source: Source, format: str, options: Options) -> Iterator[Document]:
    """The documents of an open file. Its format's module and library are imported only now."""
    if format not in FORMATS:
        raise source.error("this is MeSH, which holds no documents; build a glossary from it")
    module = import_module(f"{__name__}.{FORMATS[format]}")
    documents: Iterator[Document] = module.read_documents(source, options)
    return documents


def _read(
    path: str,
    format: str | None,
    options: Options,
    encoding: str | None,
    label: str | None,
    progress: Progress | None,
) -> Iterator[Document]:
    for file in input_files(path):
        if file == path and label is None:
            named = options._replace(file_id="stdin" if path == STDIN else os.path.basename(path))
        else:
            relative = os.path.join(label or "", os.path.relpath(file, path))
            relative = os.path.normpath(relative).replace(os.sep, "/")
            named = options._replace(file_id=relative, id_prefix=f"{relative}:")
        with open_source(file, encoding, progress) as source:
            yield from read_source(source, format or detect_format(source), named)


def _raise(error: OSError) -> None:
    raise error
