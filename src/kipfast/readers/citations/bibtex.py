"""BibTeX and BibLaTeX, an entry at a time."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from kipfast._core.tagged_lines import grouped
from kipfast.document import Document
from kipfast.readers.citations.fields import Tags, document_of
from kipfast.readers.citations.tagged import records, refuse_other_records
from kipfast.readers.options import Options
from kipfast.readers.source import Source
from kipfast.readers.values import one_line, split_keywords

MAX_EXPANSION = 100_000

_TAGS = Tags(
    id=(),
    title=("title", "booktitle"),
    abstract=("abstract", "abstractnote"),
    keyphrases=("author_keywords", "keywords", "keyword"),
    year=("year", "date"),
    journal=("journal", "journaltitle", "booktitle"),
    doi=("doi",),
    language=("language", "langid"),
    pmid=("pmid", "pubmed_id", "pubmed-id", "pubmedid"),
    address=("url",),
    database=("eprinttype",),
    pmid_by_database=(("(?i)pubmed|pmid", "eprint"),),
)
_TEXT_TAGS = (*_TAGS.title, "subtitle", *_TAGS.abstract)
_START = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(]", re.MULTILINE)
_STRAY_FIELD = re.compile(r"(?im)^[ \t,]*(?:title|abstract)\s*=\s*[{\"]")
_SWALLOWED_FIELD = re.compile(r"(?i)\s(?:title|abstract)\s*=\s*[{\"]")
_VALUE_MARK = re.compile(r'\\.|[{}"#]', re.DOTALL)
_BARE_VALUE = re.compile(r'[^\s{}"=]*')
# Formulas and escapes are stepped over. A brace after a macro, "^" or "_" opens its argument.
_TEX_MARK = re.compile(
    r"\$[^$\n]{1,200}\$"
    r"|(?P<argument>(?:\\[A-Za-z]+\*?|\\[^A-Za-z{}&%$#_\\]|[\^_])(?:\[[^\]{}]{0,100}\])?\{)"
    r"|\\.|(?P<group>\{)|(?P<end>\})",
    re.DOTALL,
)

# Failures are reported as errors here; with no handler, the library would print them too.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    wanted = {*_TAGS.wanted(options.fields), "subtitle"}
    keys: set[str] = set()
    for key, pairs in _entries(source, wanted):
        fields = grouped([(tag, _plain(tag, value)) for tag, value in pairs])
        if "subtitle" in fields and "title" in fields:
            fields["title"] = [f"{fields['title'][0]}: {fields['subtitle'][0]}"]
        if "booktitle" in fields:
            fields.setdefault(
                "journal", fields.get("journaltitle") or list(map(_decoded, fields["booktitle"]))
            )
        document = document_of(fields, _TAGS, options)
        # Databases make keys from an author and a year, so they repeat.
        yield document._replace(id=key) if key and key not in keys else document
        keys.add(key)


def _entries(source: Source, wanted: set[str]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    macros: dict[str, str] = {}
    for record in records(source, _START, _STRAY_FIELD):
        for block in parse_string(record.text, parse_stack=[]).blocks:
            try:
                # A repeated key or field is no damage.
                while isinstance(block, model.ParsingFailedBlock):
                    if block.ignore_error_block is None:
                        raise ValueError(getattr(block.error, "abort_reason", block.error))
                    block = block.ignore_error_block
                if isinstance(block, model.String):
                    macros[block.key.lower()] = _value(block.value, macros)
                elif isinstance(block, model.Entry):
                    yield block.key, list(_fields(block, wanted, macros))
                elif isinstance(block, model.ImplicitComment):
                    if _STRAY_FIELD.search(block.comment):
                        raise ValueError("a field stands outside any entry")
                    refuse_other_records(
                        source, block.comment, record.line + (block.start_line or 0)
                    )
            except ValueError as error:
                raise source.error(
                    f"the entry is cut off, or its braces or commas do not match "
                    f"({one_line(str(error)).rstrip('.')}); mend it, or export RIS",
                    f"line {record.line + (block.start_line or 0)}",
                ) from None


def _fields(
    entry: model.Entry, wanted: set[str], macros: dict[str, str]
) -> Iterator[tuple[str, str]]:
    for field in entry.fields:
        # People comment a field out with "%", and may leave a comment above another.
        tag = field.key.rpartition("\n")[2].strip().lower()
        if tag in wanted or ("=" in field.value and _SWALLOWED_FIELD.search(field.value)):
            value = _value(field.value, macros)
            if tag in wanted:
                yield tag, value


def _value(written: str, macros: dict[str, str]) -> str:
    """The text of a value: parts in braces or quotes, numbers and macros, joined by "#"."""
    parts, depth, start, is_quoted = [], 0, 0, False
    expanded = 0
    for mark in _VALUE_MARK.finditer(f"{written}#"):
        was_outside = not (depth or is_quoted)
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_quoted ^= mark[0] == '"' and not depth
        if was_outside and mark[0] in '{"#':
            bare = written[start : mark.start()].strip()
            if not _BARE_VALUE.fullmatch(bare):
                raise ValueError(f"a comma is missing before {bare[:40]!r}")
            parts.append(macros.get(bare.lower(), bare))
            expanded += len(parts[-1])
            if expanded > MAX_EXPANSION:
                raise ValueError(f"its macros expand to over {MAX_EXPANSION:,} characters")
            start = mark.end()
        elif not (was_outside or depth or is_quoted):
            parts.append(written[start : mark.start()])
            start = mark.end()
    if depth or is_quoted:
        raise ValueError(f"{written[:40]!r} is not closed")
    return "".join(parts)


def _plain(tag: str, value: str) -> str:
    if tag in _TEXT_TAGS:
        return _unprotected(value)
    if tag in _TAGS.keyphrases:
        # A long list is wrapped anywhere.
        return ";".join(split_keywords(_decoded(one_line(value))))
    if tag in (*_TAGS.doi, *_TAGS.address):
        return re.sub(r"[{}\\]", "", value)
    return _decoded(value)


def _unprotected(text: str) -> str:
    """Without the braces that only protect capitals. The rest of TeX is the extractor's to read."""
    if "{" not in text:
        return text
    opened: list[bool] = []
    kept_end = -1

    def kept(mark: re.Match[str]) -> str:
        nonlocal kept_end
        if mark["argument"]:
            opened.append(True)
        elif mark["group"]:  # kept if it is an accent's or a font's scope, or a second argument
            opened.append(text.startswith("\\", mark.end()) or kept_end == mark.start())
            return mark[0] * opened[-1]
        elif mark["end"] and opened:
            if not opened.pop():
                return ""
            kept_end = (
                mark.end() if text.endswith("frac", 0, text.rfind("{", 0, mark.start())) else -1
            )
        return mark[0]

    return _TEX_MARK.sub(kept, text)


@lru_cache(maxsize=1024)
def _decoded(text: str) -> str:
    """TeX as plain characters. Databases do not escape "%" and "&", which are thus literal."""
    if "\\" in text or "$" in text:
        from pylatexenc.latex2text import LatexNodes2Text

        # The library fails in many ways on TeX that is broken, which then stays as it is.
        with suppress(Exception):
            return str(LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", text)))
    return text.replace("{", "").replace("}", "").replace("~", " ")
