"""JATS, the XML of full articles in PubMed Central: one article, or a set from E-utilities."""

import re
from collections.abc import Iterator
from itertools import count

from pugixml import pugi  # type: ignore[import-untyped]

from kipfast.document import Document
from kipfast.readers.options import Options
from kipfast.readers.source import Source
from kipfast.readers.values import DECLARATIONS, keywords, one_line, paragraphs, year_in
from kipfast.readers.xml_runs import Fields, Node, read_records, select, strings

MAX_DEPTH = 200

_META = "front/article-meta"
_TOO_DEEP = "/".join("*" * MAX_DEPTH)
_TITLE = f"{_META}/title-group/article-title|{_META}/title-group/subtitle"
_TEXT = (
    f"{_META}/abstract[not(@abstract-type='graphical' or @abstract-type='toc')]"
    "|body|floats-group|floats-wrap"
)
_KEYWORDS = (
    f"{_META}/kwd-group[not(@kwd-group-type) or contains(@kwd-group-type,'uthor')"
    " or contains(@kwd-group-type,'eyword')][not(@xml:lang) or starts-with(@xml:lang,'en')"
    " or starts-with(@xml:lang,'EN')]//kwd"
)
_DETAILS = Fields(
    "name()",
    f"{_META}/article-id[@pub-id-type='pmid']",
    f"{_META}/article-id[@pub-id-type='pmc' or @pub-id-type='pmcid']",
    f"{_META}/article-id[@pub-id-type='doi']",
    f"{_META}/pub-date/year",
    "front/journal-meta//journal-title",
    "@xml:lang",
    f"boolean({_META})",
    f"boolean({_TOO_DEEP})",
)


def _any_of(names: str, *others: str) -> str:
    """A path to the descendants that have one of `names` or meet one of the other conditions."""
    return f"descendant::*[{' or '.join([*(f'self::{name}' for name in names.split()), *others])}]"


_NOT_PROSE = _any_of(
    "ref-list kwd-group table table-wrap-foot array label object-id alt-text tex-math disp-formula"
    " supplementary-material permissions attrib ack glossary fn fn-group code",
    "local-name()='annotation'",
    # The labels of a structured abstract.
    "self::title[ancestor::abstract]",
    # A raised citation or note mark would stick to the word before it.
    "self::sup[xref]",
    "self::xref[sup or @ref-type='fn']",
    "self::sec[@sec-type='ref-list' or @sec-type='supplementary-material']",
    "self::p[starts-with(normalize-space(),'Keywords:')]",
    "self::p[starts-with(normalize-space(),'Key words:')]",
)
_BLOCKS = _any_of("p title list-item term def disp-formula fig table-wrap boxed-text break")
_HEADING = Fields("title")
_BACK_MATTER = re.compile(f"{DECLARATIONS}|references", re.IGNORECASE)
_BREAK = "\x1e"  # XML forbids this character, so no text holds it


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    numbers = count(1)

    def convert(article: Node) -> Document:
        number = next(numbers)
        tag, pmid, pmcid, doi, year, journal, language, has_front, too_deep = map(
            one_line, _DETAILS(article)
        )
        place = f"article {number}"
        if has_front == "false":
            raise source.error(f"<{tag}> is not a JATS article; download the file again", place)
        if too_deep == "true":
            raise source.error(f"elements are nested over the limit of {MAX_DEPTH} deep", place)
        terms = keywords(strings(article, _KEYWORDS))
        _mark_prose(article)
        text = _BREAK.join(strings(article, _TEXT))
        return Document(
            pmid
            or (f"PMC{pmcid}" if pmcid.isdigit() else pmcid)
            or doi
            or options.numbered(number),
            ": ".join(filter(None, map(one_line, strings(article, _TITLE)))),
            paragraphs(map(one_line, text.split(_BREAK))),
            terms,
            year_in(year),
            journal or None,
            doi or None,
            language or None,
        )

    return read_records(source, ("article",), convert, named_entities=True)


def _mark_prose(article: Node) -> None:
    """Put breaks around each block and remove all but prose, so that pugixml can join the text."""
    for found in reversed(select(article, "body/sec")):
        if _BACK_MATTER.fullmatch(one_line(_HEADING(found)[0])):
            found.node().parent().remove_child(found.node())
    for found in select(article, _BLOCKS):
        block = found.node()
        parent = block.parent()
        parent.insert_child_before(pugi.NODE_PCDATA, block).set_value(_BREAK)
        parent.insert_child_after(pugi.NODE_PCDATA, block).set_value(_BREAK)
    # Descendants go first, since a node is freed with its ancestor.
    for found in reversed(select(article, _NOT_PROSE)):
        found.node().parent().remove_child(found.node())
