"""PubMed XML: NLM's baseline and update files, and what E-utilities returns.

`kipfast.read` gives a document for each citation. A corpus run must also apply versions and
deletions, so `read_changes` gives everything that a file says, in file order:

    for change in read_changes("pubmed26n1335.xml.gz"):
        if isinstance(change, Deletion):
            ...  # change.pmid, change.version
        else:
            ...  # change.pmid, change.version, change.document (with its year)
"""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from kipfast.account import Account
from kipfast.document import Document, NlmHeading
from kipfast.readers.cuts import Cut
from kipfast.readers.formats import detect_format
from kipfast.readers.headings import CACHED_HEADINGS
from kipfast.readers.missing import lack_of
from kipfast.readers.notices import nlm_abstract, plain_title
from kipfast.readers.options import Options
from kipfast.readers.source import Progress, Source, StrPath, open_source
from kipfast.readers.values import (
    NO_DETAILS,
    doi_in,
    keywords,
    new_document,
    one_line,
    paragraphs,
    year_in,
)
from kipfast.readers.xml_runs import Fields, Node, cut_records, first, read_records, select, strings


class Citation(NamedTuple):
    """A new or revised version of a citation."""

    pmid: int
    version: int
    document: Document


class Deletion(NamedTuple):
    """The withdrawal of one version of a citation."""

    pmid: int
    version: int


_RECORD_TAGS = ("PubmedArticle", "PubmedBookArticle")
_DELETION_TAGS = ("DeleteCitation", "DeleteDocument")
_FIRST_VERSION = 1
_LONGEST_QUOTE = 200
_DELETION = "deletion{s} not applied, which only `kipfast corpus` does"
_OWN_TEXT = Fields(".")
_DELETED = Fields(".", "@Version")

# Paths from a record. Each is spelled out, so that a PMID or a DOI of a cited paper never matches.
# "[1]" ends a search at the only such child, which halves its time.
_CITATION = "MedlineCitation[1]"
_PAPER = f"{_CITATION}/Article[1]"
_ARTICLE = {
    "pmid": f"{_CITATION}/PMID[1]",
    "title": f"{_PAPER}/ArticleTitle",
    "sections": f"{_PAPER}/Abstract[1]/AbstractText",
    # Other owners' keywords are indexers' terms.
    "keyphrases": f"{_CITATION}/KeywordList[@Owner='NOTNLM' or not(@Owner)]/Keyword",
    "year": f"{_PAPER}/Journal[1]/JournalIssue[1]/PubDate[1]/*",
    "journal": f"{_PAPER}/Journal[1]/Title",
    "doi": "PubmedData[1]/ArticleIdList[1]/ArticleId[@IdType='doi']"
    f"|{_PAPER}/ELocationID[@EIdType='doi'][not(@ValidYN='N')]",
    "language": f"{_PAPER}/Language",
}
# It serves only where there is no abstract.
_OTHER_SECTIONS = f"{_CITATION}/OtherAbstract[@Language='eng' or not(@Language)][1]/AbstractText"
_OTHER_COUNT = Fields(f"count({_OTHER_SECTIONS})")
_BOOK = {
    "pmid": "BookDocument/PMID",
    "title": "BookDocument/ArticleTitle[normalize-space()]"
    "|BookDocument[not(normalize-space(ArticleTitle))]/Book/BookTitle",
    "sections": "BookDocument/Abstract/AbstractText",
    "keyphrases": "BookDocument/KeywordList/Keyword",
    "year": "BookDocument/Book/PubDate/*",
    "journal": "BookDocument/Book/BookTitle",
    "doi": "*/ArticleIdList/ArticleId[@IdType='doi']",
    "language": "BookDocument/Language",
}
# What can hold markup. A book is rare, and all of it is taken for that.
_TEXTS = (_ARTICLE["title"], _ARTICLE["sections"], _OTHER_SECTIONS, "BookDocument")
_HEADING_LIST = "MedlineCitation/MeshHeadingList"
_HEADINGS_A_CALL = 32


@lru_cache(maxsize=256)
def _headings_query(start: int, end: int) -> Fields:
    return Fields(
        *(
            f"concat(*[{at}]/*/@MajorTopicYN='Y',' ',*[{at}]/*[1]/@UI,' ',*[{at}]/*[1])"
            for at in range(start + 1, end + 1)
        )
    )


@lru_cache(maxsize=CACHED_HEADINGS)
def _heading(text: str) -> NlmHeading:
    major, concept, name = text.split(" ", 2)
    return NlmHeading(concept or None, name.strip() or None, major == "true")


def _headings(record: Node, count: int) -> tuple[NlmHeading, ...]:
    """A heading's first child is its descriptor, and the others are qualifiers."""
    node, texts = first(record, _HEADING_LIST), []
    for start in range(0, count, _HEADINGS_A_CALL):
        texts += _headings_query(start, min(count, start + _HEADINGS_A_CALL))(node)
    return tuple(map(_heading, texts))


def _text_query(paths: dict[str, str]) -> Fields:
    return Fields(
        "name()",
        paths["pmid"],
        f"{paths['pmid']}/@Version",
        paths["title"],
        f"count({paths['sections']})",
        # Several sections are fetched together later.
        f"{paths['sections']}[1][not(following-sibling::AbstractText)]",
    )


def _details_reader(
    paths: dict[str, str], fields: Collection[str]
) -> Callable[[Node, str], tuple[object, ...]]:
    """A function from a record and its PMID to the values of `OPTIONAL_FIELDS`."""
    query = Fields(
        f"count({paths['keyphrases']})" if "keyphrases" in fields else "'0'",
        *(
            paths[name] if name in fields else "''"
            for name in ("year", "journal", "doi", "language")
        ),
        f"count({_HEADING_LIST}[1]/*)" if "nlm_headings" in fields else "'0'",
    )

    def details(record: Node, pmid: str) -> tuple[object, ...]:
        terms, date, journal, doi, language, headings = query(record)
        return (
            () if terms == "0" else keywords(strings(record, paths["keyphrases"], terms)),
            year_in(date) if date else None,
            journal.strip() or None,
            doi_in(doi) if doi else None,
            language.strip() or None,
            pmid,
            () if headings == "0" else _headings(record, int(headings)),
        )

    return details


def _records(
    source: Source, fields: Collection[str]
) -> Iterator[tuple[str, Document] | list[Deletion]]:
    """Each citation's version and document, and each list of deletions."""
    article, book = (
        (_text_query(paths), paths["sections"], _details_reader(paths, fields))
        for paths in (_ARTICLE, _BOOK)
    )

    def convert(record: Node) -> tuple[str, Document] | list[Deletion]:
        query, section_path, details = article
        tag, pmid, version, title, sections, body = query(record)
        if tag == "PubmedBookArticle":
            query, section_path, details = book
            tag, pmid, version, title, sections, body = query(record)
        elif tag in _DELETION_TAGS:
            pmids = select(record, "PMID")
            return [Deletion(*_numbers(source, *_DELETED(pmid))) for pmid in pmids]
        elif tag != "PubmedArticle":
            words = one_line(_OWN_TEXT(record)[0])[:_LONGEST_QUOTE]
            raise source.error(f"<{tag}> is no PubMed record ({words!r}); download the file again")
        if not pmid.isdecimal():
            pmid = str(_numbers(source, pmid, version)[0])
        if sections == "1":
            body = nlm_abstract(body.strip())
        elif sections != "0":
            body = nlm_abstract(paragraphs(strings(record, section_path, sections)))
        if not body and (others := _OTHER_COUNT(record)[0]) != "0":
            body = nlm_abstract(paragraphs(strings(record, _OTHER_SECTIONS, others)))
        rest = details(record, pmid) if fields else NO_DETAILS
        return version, new_document((pmid, plain_title(title.strip()), body, *rest))

    texts = (*_TEXTS, _ARTICLE["keyphrases"]) if "keyphrases" in fields else _TEXTS
    return read_records(source, _RECORD_TAGS, convert, texts=texts)


def _numbers(source: Source, pmid: str, version: str) -> tuple[int, int]:
    try:
        return int(pmid), int(version or _FIRST_VERSION)
    except ValueError:
        raise source.error(
            f"a record's PMID ({pmid!r}, version {version!r}) is missing or not a number; "
            "download the file again"
        ) from None


def read_changes(
    path: StrPath,
    *,
    fields: Collection[str] = ("year",),
    progress: Progress | None = None,
    account: Account | None = None,
) -> Iterator[Citation | Deletion]:
    """The citations and deletions of a PubMed XML file, plain or gzip, in file order.

    `fields` and `progress` are those of `read`, and `account` counts the citations without an
    abstract. Any other kind of file, and a damaged or cut-off one, raises `ReadError`, possibly
    after some changes: apply none until the iterator has ended.
    """
    with open_source(path, progress=progress) as source:
        if detect_format(source) != "pubmed":
            raise source.error("not PubMed XML; download the file again")
        yield from changes_in(source, fields, account)


def changes_in(
    source: Source, fields: Collection[str], account: Account | None
) -> Iterator[Citation | Deletion]:
    for record in _records(source, fields):
        if isinstance(record, list):
            yield from record
        else:
            version, document = record
            if account is not None and not document.body:
                account.note(lack_of(document), document.id)
            yield Citation(*_numbers(source, document.id, version), document)


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    for record in _records(source, options.fields):
        if type(record) is tuple:
            yield record[1]
        elif isinstance(record, list):
            source.account.note(_DELETION, *(str(each.pmid) for each in record), count=len(record))


def cut(source: Source, options: Options) -> Iterator[Cut] | None:
    return cut_records(source, _RECORD_TAGS, read_documents)
