"""Large XML files parsed by pugixml, a run of whole records at a time.

pugixml is several times as fast as any streaming parser but needs a complete document. So the
stream is cut after a record's end tag, and each run is closed with the root's tag. Every byte is
still parsed, which is how a damaged or cut-off file is found out.

A call from Python into pugixml costs as much as parsing a kilobyte, so readers fetch many values
with one XPath expression: see `Fields`.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, TypeAlias, TypeVar

from pugixml import pugi  # type: ignore[import-untyped]

from kipfast._core.xml_text import named_references, normalize_space
from kipfast.errors import ReadError
from kipfast.readers.cuts import Cut, Reader, after, cuts
from kipfast.readers.formats import xml_root
from kipfast.readers.source import MAX_RECORD_SIZE, Source

Node: TypeAlias = pugi.XPathNode
T = TypeVar("T")

_RUN_SIZE = 1 << 18  # a run and its tree stay in the processor's second-level cache
_CUT_WEIGHT = 2  # most of the bytes are markup, and quickly passed
# Without PARSE_WS_PCDATA the space in "<i>a</i> <i>b</i>" is lost, and with PARSE_EMBED_PCDATA the
# text of nested elements.
_PARSE_OPTIONS = pugi.PARSE_CDATA | pugi.PARSE_ESCAPES | pugi.PARSE_EOL | pugi.PARSE_WS_PCDATA
_LEAN_OPTIONS = _PARSE_OPTIONS & ~pugi.PARSE_WS_PCDATA | pugi.PARSE_PI
# In a lean tree, the markup in a text that may have lost a space in it or after it.
_TOUCHING = (
    "node()[not(self::text())]"
    "[node()[2] or not(text()) or following-sibling::node()[1][not(self::text())]]"
)
_CUT_INSIDE_MARKUP = (pugi.STATUS_BAD_COMMENT, pugi.STATUS_BAD_CDATA, pugi.STATUS_BAD_PI)
_DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_ENTITY = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]*;)",
    re.DOTALL,
)
_PREDEFINED = (b"&amp;", b"&lt;", b"&gt;", b"&quot;", b"&apos;")
_SINGLE_PARENT = re.compile(r"(?:\w+\[1\]/)+\w+")
_SEPARATOR = "\x1f"  # XML forbids this character, so no value holds it
_LONGEST_JOINED_LIST = 24


class _ForbiddenCharacterError(Exception):
    """A value holds the separator."""


class Fields:
    """Several XPath expressions evaluated to strings in one call. A long one is best put last."""

    def __init__(self, *expressions: str) -> None:
        joined = f",'{_SEPARATOR}',".join(expressions)
        self._evaluate = pugi.XPathQuery(f"concat({joined},'')").evaluate_string
        self._cuts = len(expressions) - 1

    def __call__(self, node: Node) -> list[str]:
        values: list[str] = self._evaluate(node).split(_SEPARATOR, self._cuts)
        if _SEPARATOR in values[-1]:
            raise _ForbiddenCharacterError
        return values


_STRING_VALUE = pugi.XPathQuery("string()").evaluate_string


@lru_cache(maxsize=256)
def _list_query(path: str, count: int) -> Fields:
    # With a single parent, the search can stop at the child that it wants.
    step = path if _SINGLE_PARENT.fullmatch(path) else f"({path})"
    return Fields(*(f"{step}[{position}]" for position in range(1, count + 1)))


@lru_cache(maxsize=64)
def _node_query(path: str) -> pugi.XPathQuery:
    return pugi.XPathQuery(path)


def select(node: Node, path: str) -> list[Node]:
    """The nodes at `path`, in document order."""
    found = _node_query(path).evaluate_node_set(node)
    found.sort()
    nodes: list[Node] = found[:]  # iterating would end by throwing a C++ exception, which is slow
    return nodes


def first(node: Node, path: str) -> Node:
    return _node_query(path).evaluate_node(node)


def spaced_text(node: Node) -> str:
    """A node's text, with one space for each run of XML's white space."""
    return normalize_space(_STRING_VALUE(node))


def strings(node: Node, path: str, count: str | None = None) -> list[str]:
    """The text of each node at `path`. It is quicker given their `count`, from `Fields`."""
    if count == "0":
        return []
    if count and int(count) <= _LONGEST_JOINED_LIST:
        return _list_query(path, int(count))(node)
    return [_STRING_VALUE(found) for found in select(node, path)]


def read_records(
    source: Source,
    tags: tuple[str, ...],
    convert: Callable[[Node], T],
    *,
    parents: tuple[str, ...] = (),
    named_entities: bool = False,
    texts: tuple[str, ...] = (),
) -> Iterator[T]:
    """Convert each child of the root, or the root itself if it is one of the record `tags`.

    `parents` are the elements between the root and the records. A node is valid only during its
    call of `convert`. With `named_entities`, the standard character names such as "&alpha;" are
    understood. No other entity is ever expanded.

    `texts`, if given, are the paths from a record to every element in use that can hold markup.
    Indentation elsewhere then gets no nodes, which makes reading up to a tenth faster.
    """
    root = xml_root(source.preview) or ""
    root_start, root_end = around = _around(root, parents)
    whole = root in tags
    records = "/*" if whole else "/*/*" + "/*" * len(parents)
    doubtful = "|".join(f"{records}/{path}/{_TOUCHING}" for path in texts)
    end_tags = [] if whole else [f"</{tag}>".encode() for tag in tags]
    named_entities = named_entities or "<!ENTITY" in source.preview
    read = _utf8_reader(source)
    tree = pugi.XMLDocument()
    pending = b""
    done = 0
    while True:
        # Reads grow with a long record, so that it is searched and copied in linear time.
        block = read(max(_RUN_SIZE, min(len(pending), MAX_RECORD_SIZE - len(pending))))
        if len(pending) + len(block) > MAX_RECORD_SIZE + _RUN_SIZE:
            raise source.too_large("the record", MAX_RECORD_SIZE, f"record {done + 1}")
        cut = _last_end(block, end_tags)
        if block and not cut:
            pending += block
            continue
        run = b"".join((pending, memoryview(block)[:cut], root_end)) if block else pending
        if named_entities and not all(
            run.startswith(_PREDEFINED, at) for at in named_references(run)
        ):
            run = _ENTITY.sub(partial(_character_reference, source), run)
        has_zero = b"\0" in run  # which pugixml takes for the end
        # XPath cannot tell text from CDATA, nor see where a comment was. Both have a "!".
        is_lean = bool(texts) and not whole and b"!" not in run and _load(tree, run, _LEAN_OPTIONS)
        result = is_lean or _load(tree, run)
        if block and not result and result.status in _CUT_INSIDE_MARKUP:
            pending += block
            continue
        if not result or has_zero:
            done += sum(run.count(tag, 0, result.offset) for tag in end_tags)
            raise _damaged(source, done, "zero bytes" if result else result.description().lower())
        nodes = select(tree, records)
        marks = select(tree, doubtful) if is_lean else []
        for node in _with_spaces(nodes, marks, run, records, around) if marks else nodes:
            try:
                record = convert(node)
            except _ForbiddenCharacterError:
                raise _damaged(source, done, "a control character") from None
            except UnicodeDecodeError as error:
                raise source.undecodable(error, f"record {done + 1}") from None
            done += 1
            yield record
        if not block:
            return
        pending = root_start + block[cut:]


def _load(tree: pugi.XMLDocument, xml: bytes, options: int = _PARSE_OPTIONS) -> Any:
    return tree.load_buffer(xml, len(xml), options, pugi.ENCODING_UTF8)


def _with_spaces(
    nodes: list[Node], marks: list[Node], run: bytes, records: str, around: tuple[bytes, bytes]
) -> Iterator[Node]:
    """The records of a lean tree. Each that holds one of the `marks` is parsed again in full."""
    starts = [node.node().offset_debug() - len("<") for node in nodes]
    marked = {bisect(starts, mark.node().offset_debug()) - 1 for mark in marks}
    tree = pugi.XMLDocument()
    for at, node in enumerate(nodes):
        if at in marked:
            is_last = at + 1 == len(nodes)
            xml = run[starts[at] :] if is_last else run[starts[at] : starts[at + 1]] + around[1]
            _load(tree, around[0] + xml)
        yield first(tree, records) if at in marked else node


def _around(root: str, parents: tuple[str, ...]) -> tuple[bytes, bytes]:
    start = "".join(f"<{tag}>" for tag in (root, *parents))
    return start.encode(), "".join(f"</{tag}>" for tag in reversed((root, *parents))).encode()


def cut_records(
    source: Source, tags: tuple[str, ...], read: Reader, parents: tuple[str, ...] = ()
) -> Iterator[Cut] | None:
    root = xml_root(source.preview) or ""
    if root in tags or "<!ENTITY" in source.preview or _other_encoding(source):
        return None
    boundary = after(f"</(?:{'|'.join(tags)})>".encode())
    return cuts(source, boundary, read, read, _around(root, parents), _CUT_WEIGHT)


def _last_end(data: bytes, end_tags: list[bytes]) -> int:
    for tag in end_tags:
        if (start := data.rfind(tag)) >= 0:
            return start + len(tag)
    return 0


def _damaged(source: Source, records_read: int, cause: str) -> ReadError:
    return source.error(
        f"the XML is cut off or damaged ({cause}); download the file again",
        f"record {records_read + 1}",
    )


def _other_encoding(source: Source) -> str | None:
    """XML states its encoding: a byte order mark, else its declaration, else UTF-8."""
    encoding = source.unicode_form
    declared = _DECLARED_ENCODING.match(source.preview)
    if encoding == "utf-8" and declared and not declared[1].lower().startswith("utf"):
        encoding = declared[1]
    return source.given_encoding or (None if encoding.startswith("utf-8") else encoding)


def _utf8_reader(source: Source) -> Callable[[int], bytes]:
    if not (encoding := _other_encoding(source)):
        return source.stream.read
    pieces = source.pieces(encoding)

    def read(size: int) -> bytes:
        data = bytearray()
        while len(data) < size and (piece := next(pieces, None)):
            data += piece[1].encode()
        return bytes(data)

    return read


def _character_reference(source: Source, match: re.Match[bytes]) -> bytes:
    from html.entities import html5

    if not match[1]:
        return match[0]
    name = match[1].decode()
    if name not in html5:
        raise source.error(
            f"the entity &{name} is not a standard character, and others are never expanded; "
            "replace it with its text"
        )
    return b"".join(b"&#%d;" % ord(character) for character in html5[name])
