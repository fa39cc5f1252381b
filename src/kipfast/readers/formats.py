"""Which format a file is in. Content decides, since exports are often saved under a wrong name."""

import re

from kipfast.readers.options import Options
from kipfast.readers.source import Source

FORMATS = {
    "pubmed": "pubmed",
    "jats": "jats",
    "nbib": "nbib",
    "ris": "ris",
    "csv": "delimited",
    "excel": "excel",
    "jsonl": "json_lines",
    "parquet": "parquet",
    "pdf": "pdf",
    "text": "plain",
}
"""Each format's name, and the module whose `read_documents` reads it."""

SUFFIXES = {
    ".xml": "pubmed",
    ".nxml": "jats",
    ".nbib": "nbib",
    ".medline": "nbib",
    ".ris": "ris",
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    ".parquet": "parquet",
    ".pdf": "pdf",
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
}

_XML_ROOTS = {
    "PubmedArticleSet": "pubmed",
    "PubmedBookArticleSet": "pubmed",
    "PubmedArticle": "pubmed",
    "PubmedBookArticle": "pubmed",
    "article": "jats",
    "pmc-articleset": "jats",
    "DescriptorRecordSet": "mesh",
    "SupplementalRecordSet": "mesh",
}
_CONTROL = re.compile("[\x01-\x08]")
_HEADER_LINES = 8
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Office's containers, new and old
_PROLOG_OR_ROOT = re.compile(
    r"<!--.*?(?:-->|\Z)|<\?[^>]*|\"[^\"]*\"|<([A-Za-z_][\w:.-]*)", re.DOTALL
)
_XML_PROLOG = re.compile(r"<\?xml|<!DOCTYPE|<html", re.IGNORECASE)
_NBIB = re.compile(r"^(?:PMID- ?\d+|PMC - PMC\d+)\s*\n[A-Z][A-Z ]{3}-", re.MULTILINE)
_RIS = re.compile(r"^TY\s{1,2}-\s.*\s*\n[A-Z][A-Z0-9]\s{1,2}-", re.MULTILINE)
WEB_OF_SCIENCE = re.compile(r"FN .*\nVR \d")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def xml_root(preview: str) -> str | None:
    """The name of the first element, if the text begins as XML does."""
    if not preview.lstrip().startswith("<"):
        return None
    return next((match[1] for match in _PROLOG_OR_ROOT.finditer(preview) if match[1]), None)


def detect_format(source: Source) -> str:
    """A key of `FORMATS`, or "mesh" for MeSH's XML. Anything unreadable raises `ReadError`."""
    named = SUFFIXES.get(source.suffix)
    if source.head.startswith(b"%PDF-"):
        return "pdf"
    if source.head.startswith(b"PAR1") and (named == "parquet" or b"\0" in source.head):
        return "parquet"
    if source.head.startswith(_ARCHIVES) and (named in ("excel", "csv") or not source.suffix):
        return "excel"
    start = source.preview.lstrip()
    root = xml_root(start)
    if root in _XML_ROOTS:
        return _XML_ROOTS[root]
    if root and (_XML_PROLOG.match(start) or named in ("pubmed", "jats")):
        if root.lower() == "html":
            raise source.error("this is a web page, perhaps an error page; download the file again")
        raise source.error(f"XML with the root <{root}> is neither PubMed's nor JATS")
    if "\0" in start and _CONTROL.search(start):  # exports do hold a stray zero byte
        raise source.error(f"not in a format that kipfast reads ({', '.join(FORMATS)})")
    if _JSON.match(start):
        return "jsonl"
    if named != "csv" or _NBIB.match(start) or _RIS.match(start):
        if _NBIB.search(start):
            return "nbib"
        if _RIS.search(start) or WEB_OF_SCIENCE.match(start):
            return "ris"
    # Some databases export tab-separated text under Excel's ending.
    if named in (None, "text", "excel") and _has_header(start):
        return "csv"
    if named in ("pubmed", "jats", "excel", "parquet", "pdf"):
        raise source.error(f"empty, or not the {source.suffix} that its name says; get it again")
    return named or "text"


def _has_header(text: str) -> bool:
    """Whether one of the first lines is clearly a table's header, as in Excel's "Unicode text"."""
    from kipfast.readers.columns import recogniser

    recognise = recogniser(Options())
    for line in text.split("\n", _HEADER_LINES)[:_HEADER_LINES]:
        # Prose puts a space after its commas.
        cells = re.split(r"\t|[,;](?! )", line)
        if sum(recognise(cell) == 1 for cell in cells) > 1:
            return True
    return False
