"""JATS, the XML of full articles: one article, or a set from E-utilities or Europe PMC."""

import re
from collections.abc import Iterator
from itertools import count

from pugixml import pugi  # type: ignore[import-untyped]

from kipfast.document import Document
from kipfast.readers.cuts import Cut
from kipfast.readers.options import Options
from kipfast.readers.source import Source
from kipfast.readers.values import (
    DECLARATIONS,
    doi_in,
    keywords,
    one_line,
    paragraphs,
    pmid_in,
    year_in,
)
from kipfast.readers.xml_runs import (
    Fields,
    Node,
    cut_records,
    read_records,
    select,
    spaced_text,
    strings,
)

MAX_DEPTH = 200

_UNAVAILABLE = "article{s} that the server did not deliver"
_SUB_ARTICLE = "article{s} whose sub-articles, such as reviews and replies, were not read"
_META = "front/article-meta"
# Removing an element recurses. The references, a third of all elements, are never touched.
_TOO_DEEP = "/".join(["*[not(self::back)]", *"*" * (MAX_DEPTH - 1)])
_TITLE = f"{_META}/title-group/article-title|{_META}/title-group/subtitle"
_ABSTRACT = (
    f"{_META}/*[self::abstract or self::trans-abstract[starts-with(@xml:lang,'en')]]"
    "[not(@abstract-type='graphical' or @abstract-type='toc')]"
)
_TEXT = f"{_ABSTRACT}|body|floats-group|floats-wrap"
_KEYWORDS = (
    f"{_META}/kwd-group[not(@kwd-group-type) or contains(@kwd-group-type,'uthor')"
    " or contains(@kwd-group-type,'eyword')][not(@xml:lang) or starts-with(@xml:lang,'en')"
    " or starts-with(@xml:lang,'EN')]//kwd"
)
_OTHER_DATES = "submi release receiv accept retract correct updat archiv".split()
_IS_OTHER_DATE = " or ".join(
    f"contains(concat(@pub-type,@date-type),'{kind}')" for kind in _OTHER_DATES
)
_DETAILS = Fields(
    "name()",
    f"{_META}/article-id[@pub-id-type='pmid']",
    f"{_META}/article-id[@pub-id-type='pmc' or @pub-id-type='pmcid']",
    f"{_META}/article-id[@pub-id-type='doi']",
    f"{_META}/pub-date[not({_IS_OTHER_DATE})]/year",
    "front/journal-meta//journal-title",
    "@xml:lang",
    f"boolean({_META})",
    f"boolean({_TOO_DEEP})",
    "boolean(sub-article|response)",
)
_SERVER_ANSWERS = ("error", "ERROR", "Reply")
_SERVER_WORDS = Fields("concat(@error,.)")


_PARAGRAPHS = f"({_TEXT})/descendant::p"
_TABLES = f"({_TEXT})/descendant::table"
_HEADINGS = ("title", "term")
_DISPLAYED = frozenset(
    "list def-list disp-formula disp-quote fig table-wrap boxed-text preformat verse-line"
    " break".split()
)
_NOT_PROSE = frozenset(
    "ref-list kwd-group table-wrap-foot array label object-id alt-text tex-math disp-formula"
    " supplementary-material permissions attrib ack glossary fn fn-group code annotation"
    " mml:annotation".split()
)
# After the commonest names, one test is several times as fast as one for each.
_NAMES = " ".join(sorted({*_HEADINGS, *_DISPLAYED, *_NOT_PROSE}))
_NAMED = (
    f"({_TEXT})/descendant::*[not(self::xref or self::p or self::italic)]"
    f"[contains(' {_NAMES} ',concat(' ',name(),' '))]"
)
_ALSO_NOT_PROSE = "|".join(
    (
        # The labels of a structured abstract.
        f"{_ABSTRACT}/descendant::title",
        # A raised citation or note mark would stick to the word before it.
        f"({_TEXT}|{_TITLE})/descendant::sup[xref]",
        f"({_TEXT}|{_TITLE})/descendant::xref[sup or @ref-type='fn']",
        "body/descendant::sec[@sec-type='ref-list' or @sec-type='supplementary-material']",
        f"{_PARAGRAPHS}[contains(concat(substring(node(),1,30),*[1]),'Key')]"
        "[starts-with(normalize-space(),'Keywords:')"
        " or starts-with(normalize-space(),'Key words:')]",
    )
)
# Some journals raise their citations' numbers by a style sheet alone.
_CITATION_NUMBERS = (
    f"({_TEXT})/descendant::xref[@ref-type='bibr'][not(translate(.,'0123456789,-–',''))]"
)
_BEFORE = "preceding-sibling::node()[1]"
_HAS_GLUED_NUMBERS = Fields(
    f"boolean({_CITATION_NUMBERS}[{_BEFORE}"
    "[not(contains(' \n\xa0\u2009[(,;-–',substring(.,string-length())))]])"
)
_HEADING = Fields("title")
_BACK_MATTER = re.compile(f"{DECLARATIONS}|references", re.IGNORECASE)
# XML forbids these characters, so no text holds them.
_BREAK, _NUMBER = "\x1e", "\x1a"
_NUMBERS = re.compile(rf"{_NUMBER}(?:[ ,;–-]*{_NUMBER})*")
_BRACKETED_NUMBER = re.compile(rf" ?(?:[\[(]{_NUMBER}[\])]|{_NUMBER}(?!\w))|{_NUMBER}")


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    numbers, refusals = count(1), []

    def convert(article: Node) -> Document | None:
        tag, pmid, pmcid, doi, year, journal, language, has_front, too_deep, has_parts = map(
            one_line, _DETAILS(article)
        )
        if tag in _SERVER_ANSWERS:
            refusals.append(one_line(_SERVER_WORDS(article)[0]))
            source.account.note(_UNAVAILABLE, refusals[-1])
            return None
        number = next(numbers)
        place = f"article {number}"
        if has_front == "false":
            raise source.error(f"<{tag}> is not a JATS article; download the file again", place)
        if too_deep == "true":
            raise source.error(f"elements are nested over the limit of {MAX_DEPTH} deep", place)
        pmcid = f"PMC{pmcid}" if pmcid.isdigit() else pmcid
        identifier = (options.by_pmcid and pmcid) or pmid or pmcid or doi
        if has_parts == "true":
            source.account.note(_SUB_ARTICLE, identifier or options.file_id)
        terms = keywords(strings(article, _KEYWORDS)) if "keyphrases" in options.fields else ()
        body = _prose(article)
        return Document(
            identifier,
            ": ".join(filter(None, map(one_line, strings(article, _TITLE)))),
            body,
            terms,
            year_in(year),
            journal or None,
            doi_in(doi),
            language or None,
            pmid_in(pmid),
        )

    yield from filter(None, read_records(source, ("article",), convert, named_entities=True))
    if refusals and next(numbers) == 1:
        raise source.error(f"the server answered {refusals[0]!r}; fetch the articles again")


def cut(source: Source, options: Options) -> Iterator[Cut] | None:
    return cut_records(source, ("article",), read_documents)


def _prose(article: Node) -> str:
    """Put breaks between blocks and remove all but prose, so that pugixml can join the text."""
    # Copying a node takes one call, and making one takes two.
    mark = article.node().append_child(pugi.NODE_PCDATA)
    mark.set_value(_BREAK)
    for found in reversed(select(article, "body/sec")):
        if _BACK_MATTER.fullmatch(one_line(_HEADING(found)[0])):
            _remove(found)
    # Tables hold most of an article's elements, which the later searches are thus spared.
    for found in reversed(select(article, _TABLES)):
        _remove(found)
    # Descendants go first, since a node is freed with its ancestor.
    for found in reversed(select(article, _ALSO_NOT_PROSE)):
        _remove(found)
    for found in reversed(select(article, _NAMED)):
        node = found.node()
        name = node.name()
        if name in _DISPLAYED:
            node.parent().insert_copy_before(mark, node)
        if name in _NOT_PROSE:
            node.parent().remove_child(node)
        elif name in _HEADINGS:
            node.append_copy(mark)
    for found in select(article, _PARAGRAPHS):
        found.node().append_copy(mark)
    if has_numbers := _HAS_GLUED_NUMBERS(article) == ["true"]:
        for found in reversed(select(article, _CITATION_NUMBERS)):
            found.node().remove_children()
            found.node().text().set(_NUMBER)
    text = _BREAK.join(map(spaced_text, select(article, _TEXT)))
    if has_numbers:
        text = _BRACKETED_NUMBER.sub("", _NUMBERS.sub(_NUMBER, text))
    return paragraphs(text.split(_BREAK))


def _remove(found: Node) -> None:
    node = found.node()
    node.parent().remove_child(node)
