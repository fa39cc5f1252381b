"""PubMed's text format (MEDLINE, .nbib), as PubMed and PMC export it."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from kipfast._core.tagged_lines import Tagging, first_value, grouped
from kipfast.document import Document
from kipfast.readers.citations.tagged import records, refuse_other_records
from kipfast.readers.cuts import Cut, after, cuts, is_utf8
from kipfast.readers.headings import from_medline
from kipfast.readers.notices import nlm_abstract, plain_title
from kipfast.readers.options import Options
from kipfast.readers.source import Source
from kipfast.readers.values import doi_in, keywords, paragraphs, year_in

_TEXT_TAGS = ("PMID", "TI", "BTI", "AB", "OAB", "OABL")
_OPTIONAL_TAGS = {
    "keyphrases": ("OTO", "OT"),
    "year": ("DP",),
    "journal": ("JT", "TA"),
    "doi": ("LID", "AID"),
    "language": ("LA",),
    "nlm_headings": ("MH",),
}
# Files that were joined may have no line break between one's end and the next one's start.
_PUBMED_START = re.compile(r"PMID-(?:(?<![^\n]PMID-)|(?= \d+\n[A-Z]{2}[A-Z ]{2}-))")
_PMC_START = re.compile(r"PMC -(?<![^\n]PMC -)")
_OPENING = re.compile("([A-Z]{2}[A-Z ]{2})-")
_AUTHORS = "NOTNLM"
_DOI_MARK = "[doi]"
_LONGEST_OPENING = 100
_OWN_LINE = re.compile(r"(?!ER)[A-Z]{2}[A-Z ]{2}-| {6}")
_OWNER = re.compile(r"^(?:Publisher|PIP|KIE|NASA|AIDS): ")


def _is_from_pmc(source: Source) -> bool:
    """PMC's records open with their own id, and some have no PMID."""
    first_tag = re.search("^(PMID|PMC )-", source.preview, re.MULTILINE)
    return bool(first_tag and first_tag[1] == "PMC ")


def cut(source: Source, options: Options) -> Iterator[Cut] | None:
    from_pmc = _is_from_pmc(source)
    boundary = after(rb"\n(?=PMC -)" if from_pmc else rb"\n(?=PMID-)")
    read = partial(_documents, from_pmc)
    return cuts(source, boundary, read, read) if is_utf8(source) else None


def read_documents(source: Source, options: Options) -> Iterator[Document]:
    return _documents(_is_from_pmc(source), source, options)


def _documents(from_pmc: bool, source: Source, options: Options) -> Iterator[Document]:
    asked = (tag for name in options.fields for tag in _OPTIONAL_TAGS.get(name, ()))
    tagging = Tagging(_OPENING, len("PMID- "), (f"{tag:4}" for tag in (*_TEXT_TAGS, *asked)))
    start = _PMC_START if from_pmc else _PUBMED_START
    for record in records(source, start, "\n(?:TI|AB)  -"):
        pairs = tagging.pairs(record.text)
        fields = grouped(pairs)
        opening = record.text[len("PMID-") : _LONGEST_OPENING].partition("\n")[0].strip()
        pmid = first_value(fields, "PMID") if from_pmc else opening
        if len(fields.get("PMID", ())) > 1:
            raise source.error(
                "PubMed's and PMC's exports are mixed; save them apart", record.place
            )
        if not opening or len(fields.get("TI  ", ())) > 1:
            problem = "the record is cut off, or it or the next has no PMID"
            raise source.error(f"{problem}; export it again", record.place)
        if not _OWN_LINE.match(record.text, record.text.rfind("\n", 0, -2) + 1):  # its last
            refuse_other_records(source, record.text, record.line, but="nbib")
        title = plain_title(first_value(fields, "TI  ", "BTI ") or "")
        body = _abstract(fields.get("AB  ", ())) or _abstract(_other_abstracts(pairs)[:1])
        if not options.fields:
            yield Document(pmid or opening, title, body)
            continue
        links = (*fields.get("LID ", ()), *fields.get("AID ", ()))
        yield Document(
            pmid or opening,
            title,
            body,
            _keywords(pairs) if "OT  " in fields else (),
            year_in(first_value(fields, "DP  ") or ""),
            first_value(fields, "JT  ", "BTI ", "TA  "),
            next((doi_in(link) for link in links if _DOI_MARK in link), None),
            first_value(fields, "LA  "),
            pmid,
            from_medline(fields["MH  "]) if "MH  " in fields else (),
        )


def _abstract(values: Iterable[str]) -> str:
    unwrapped = [" ".join(map(str.strip, value.split("\n"))) for value in values]
    return nlm_abstract(paragraphs(unwrapped))


def _other_abstracts(pairs: list[tuple[str, str]]) -> list[str]:
    """Those in English. Each may be followed by its language."""
    found: list[str] = []
    for tag, value in pairs:
        if tag == "OAB ":
            found.append(_OWNER.sub("", value.lstrip()))
        elif tag == "OABL" and found and not value.strip().lower().startswith("en"):
            found.pop()
    return found


def _keywords(pairs: list[tuple[str, str]]) -> tuple[str, ...]:
    """The authors' own, since other owners' are indexers' terms. A star marks a major one."""
    owner, terms = _AUTHORS, []
    for tag, value in pairs:
        if tag == "OTO ":
            owner = value.strip()
        elif tag == "OT  " and owner == _AUTHORS:
            terms.append(value.strip().removeprefix("*"))
    return keywords(terms)
