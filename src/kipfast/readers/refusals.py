"""Formats that kipfast recognises and does not read, each with the export to choose instead."""

import re
from functools import cache
from typing import Any

from kipfast.errors import ReadError

_RIS = "export the records as RIS"
_MESH = "download MeSH as XML, such as desc2026.xml"
_TERMS = "save its terms as a table with the columns id, term and synonyms"
_EFETCH = "fetch the records themselves with efetch, as XML"
_UNPACK = "unpack it, or pack it as tar.gz or zip"
_SAVE_AS_TEXT = "save it as plain text or PDF"

# What a file's first bytes match, what it then is, and the remedy.
BINARY = (
    (rb"7z\xbc\xaf|Rar!\x1a", "a 7z or RAR archive", _UNPACK),
    (rb"SQLite format 3\0", "a database, such as a reference manager's library", _RIS),
    (rb"ARROW1\0|FEA1", "an Arrow or Feather file", "save it as Parquet"),
    (rb"\x80[\x04\x05]\x95", "a Python pickle", "save it as Parquet or JSON Lines"),
    (rb"\{\\rtf1", "a document in RTF", _SAVE_AS_TEXT),
)
OFFICE_DOCUMENT = ("a word processor's or other program's document", _SAVE_AS_TEXT)

# The same for the start of its text.
TEXT = (
    (
        r"(?s)1\. (?>.{0,300}?\b(?:19|20)\d\d\b).*?\nPMID: \d|1: .{0,5000}?\bPMID:\s+\d"
        r"|(?>(?:[^\n]*+\n)+?PMID: \d+ +\[(?:Indexed|PubMed)){2}",
        'PubMed\'s "Abstract (text)" or "Summary (text)", which marks no fields',
        'save the search with the format "PubMed"',
    ),
    (r"(?:.*+\n){0,200}?<1\.? ?>\s*\n(?:[A-Z]{2}  - |[A-Z][\w ]+\n  )", "Ovid's text", _RIS),
    (r"RT [A-Z].*\n(?:[A-Z][A-Z0-9] .*\n){2}", "RefWorks' tagged format", _RIS),
    (r"Scopus\nEXPORT DATE", "Scopus's plain text", f"{_RIS} or CSV"),
    (r"Record #1 of \d+\n", "the Cochrane Library's plain text", _RIS),
    (r"(?:.*+\n){0,20}?RECORD 1\s*\n\s*TITLE\n", "Embase's plain text", f"{_RIS} or CSV"),
    (r"(?:.*+\n){0,20}?Record: 1\s*\n\s*Title:", "EBSCO's plain text", _RIS),
    (r"(?:.*+\n){0,200}?_{20,}\s*\nDocument 1 of \d", "ProQuest's plain text", _RIS),
    (r"\{Reference Type\}:", "NoteExpress's format", _RIS),
    (r"Reference Type: .*\n(?:.*+\n){0,5}?Record Number: ", 'EndNote\'s "Show All"', _RIS),
    (r"\d+\|t\|.*\n\d+\|a\|", "PubTator's format", "get the same PMIDs from PubMed"),
    (r"(?:<https?://id\.nlm\.nih\.gov/mesh|@prefix\b(?s:.*?)nih\.gov/mesh)", "MeSH as RDF", _MESH),
    (r"(?:[^;\n]+;[A-Z]\d\d(?:\.\d+)*(?:\n|\Z)){2}", "MeSH's trees, without ids or terms", _MESH),
    (r"(?:@prefix|@base|PREFIX) +\S*:? *<|<\w+:\S+> <\w+:\S+> ", "RDF", _TERMS),
    (r"format-version: \d|\[Term\]\nid: ", "an ontology in OBO", _TERMS),
    (r"C\d{7}\|[A-Z]{3}\|", "a table of the UMLS", _TERMS),
    (
        r"(?m)(?:(?>(?:.*+\n)*?^(?:(?:TI|T1|Title|TITLE) *[-:\n]|[- ]*+title:))"
        r"(?>(?:.*+\n)*?^(?:(?:AB|N2|Abstract|ABSTRACT) *[-:\n]|[- ]*+abstract:))){2}",
        "a list of records with labelled titles and abstracts",
        f"{_RIS} or CSV, or name the input format 'text' to read it as one document",
    ),
)

# By two keys. One paper is spread over several objects, which would pass for as many papers.
JSON = (
    (("infons", "passages"), "BioC", "get the papers as PubMed XML, JATS or RIS"),
    (("descriptionType", "titles"), "DataCite's JSON", f"{_RIS}, BibTeX or CSL JSON"),
)

# By the root element, without its namespace.
XML = {
    "html": ("a web page, perhaps an error page", "download the file again, or save its text"),
    "RDF": ("RDF", f"for papers, {_RIS}; for MeSH, {_MESH}; for an ontology, {_TERMS}"),
    "Ontology": ("an ontology in OWL", _TERMS),
    "QualifierRecordSet": ("MeSH's qualifiers, which are no concepts", _MESH),
    "PharmacologicalActionSet": ("MeSH's table of drug actions", _MESH),
    "eSearchResult": ("a list of ids from esearch", _EFETCH),
    "eSummaryResult": ("summaries from esummary, without abstracts", _EFETCH),
    "MedlineCitationSet": ("MEDLINE's XML from before 2017", "download NLM's current baseline"),
    "responseWrapper": ("a page of Europe PMC's search", "ask for format=json&resultType=core"),
    "clinical_study": ("ClinicalTrials.gov's old XML", "download the studies as CSV or JSON"),
    "OAI-PMH": ("an OAI-PMH response", _EFETCH),
    "collection": ("BioC or MARC", "get the papers as PubMed XML, JATS or RIS"),
    "modsCollection": ("MODS", _RIS),
    "Sources": ("Word's bibliography", _RIS),
    "ovidresults": ("Ovid's XML", _RIS),
    "feed": ("an Atom feed", f"{_RIS} or BibTeX"),
    "rss": ("an RSS feed", f"{_RIS} or BibTeX"),
    "TEI": ("TEI", "give the paper's PDF or JATS"),
    "Workbook": ("Excel 2003's XML", "save it as .xlsx or CSV"),
}


class UnreadFormatError(ReadError):
    """A file is of a kind that is not read, as opposed to a damaged one."""


def refusal(name: str, what: str, remedy: str) -> UnreadFormatError:
    return UnreadFormatError(f"{name}: this is {what}; {remedy}")


@cache
def _compiled(is_text: bool) -> list[tuple[re.Pattern[Any], str, str]]:
    table: Any = TEXT if is_text else BINARY
    return [(re.compile(pattern), what, remedy) for pattern, what, remedy in table]


def refuse_start(name: str, start: str | bytes) -> None:
    """Given a file's first bytes, or the start of its text."""
    for pattern, what, remedy in _compiled(isinstance(start, str)):
        if pattern.match(start):
            raise refusal(name, what, remedy)


def refuse_json(name: str, start: str) -> None:
    for keys, what, remedy in JSON:
        if all(f'"{key}":' in start for key in keys):
            raise refusal(name, what, remedy)
