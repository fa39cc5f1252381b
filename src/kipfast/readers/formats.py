"""Which format a file is in. Content decides, since exports are often saved under a wrong name."""

import re

from kipfast.readers import refusals
from kipfast.readers.options import Options
from kipfast.readers.source import Source

FORMATS = {
    "pubmed": "pubmed",
    "jats": "jats",
    "nbib": "citations.nbib",
    "ris": "citations.ris",
    "bibtex": "citations.bibtex",
    "endnote": "citations.endnote",
    "csv": "tables.delimited",
    "excel": "tables.excel",
    "jsonl": "tables.json_records",
    "parquet": "tables.parquet",
    "pdf": "pdf",
    "text": "plain",
}
"""Each format's name, and the module whose `read_documents` reads it."""

SUFFIXES = {
    ".xml": "pubmed",
    ".nxml": "jats",
    **dict.fromkeys((".nbib", ".medline"), "nbib"),
    **dict.fromkeys((".ris", ".enw", ".ciw"), "ris"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    ".parquet": "parquet",
    ".pdf": "pdf",
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".tar", ".tgz", ".zip"), "archive"),
}
OTHER_SUFFIXES = frozenset(
    ".bak .ipynb .js .log .old .orig .partial .py .r .rmd .sh .tex .tmp .kip .jar .whl .npz".split()
)
"""In a folder these are copies and programs, even if their content looks like records."""

_XML_ROOTS = {
    **dict.fromkeys(("PubmedArticleSet", "PubmedBookArticleSet"), "pubmed"),
    **dict.fromkeys(("PubmedArticle", "PubmedBookArticle"), "pubmed"),
    **dict.fromkeys(("article", "pmc-articleset", "articles"), "jats"),
    **dict.fromkeys(("xml", "records"), "endnote"),
    **dict.fromkeys(("DescriptorRecordSet", "SupplementalRecordSet"), "mesh"),
}
_NEVER_PLAIN_TEXT = ("pubmed", "jats", "excel", "parquet", "pdf", "archive")
_CONTROL = re.compile("[\x01-\x08]")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_TAR_MARK, _TAR_MARK_AT = (b"ustar\0", b"ustar  \0"), 257
_PROLOG_OR_ROOT = re.compile(
    r"<!--.*?(?:-->|\Z)|<\?[^>]*|\"[^\"]*\"|<([A-Za-z_][\w:.-]*)", re.DOTALL
)

# Patterns that most files never need are compiled when they are first used. One that begins
# with a literal, and then looks behind for the line's start, is found ten times as fast.
WEB_OF_SCIENCE = r"FN .*\nVR \d|PT [A-Z]\n[A-Z]{2} "
ENDNOTE_TAGGED = r"%0 (?<![^\n]%0 ).*+\s*\n%\S "
MESH_ASCII = "*NEWRECORD"
_XML_PROLOG = r"(?i)<\?xml|<!DOCTYPE|<html|<[\w:.-]+\s[^>]*xmlns|<e[A-Z]\w+Result>"
_JSON = r'(?:\[\s*(?:null\s*,\s*)*)?\{\s*"[^"\n]*"\s*:|\[[\s\[]*"(?:[^"\\\n]|\\.)*"\s*,\s*["\d]'
_TAGGED = (
    ("nbib", r"PM(?<![^\n]PM)(?:ID- ?\d+|C - PMC\d+)\s*\n[A-Z][A-Z ]{3}-"),
    ("ris", r"TY(?<![^\n]TY)\s{1,2}[-–]\s.*+\s*\n[A-Z][A-Z0-9]\s{1,2}[-–]"),
    ("ris", ENDNOTE_TAGGED),
)
_BIBTEX_ENTRY = r"(?m)^[ \t]*@[A-Za-z]+[ \t]*[{(][^\n,]*,\s*[\w-]+\s*="
OPENINGS = (*_TAGGED, ("ris", r"PT (?<![^\n]PT )[A-Z]\nAU "), ("bibtex", _BIBTEX_ENTRY))
"""How a record begins, in each tagged format."""
_MOST_BANNER_LINES = 3


def xml_root(preview: str) -> str | None:
    """The name of the first element, if the text begins as XML does."""
    if not preview.lstrip().startswith("<"):
        return None
    return next((match[1] for match in _PROLOG_OR_ROOT.finditer(preview) if match[1]), None)


def archive_kind(source: Source) -> str | None:
    """Whether a file is a "tar" or a "zip" of other files, as opposed to an office document."""
    if source.head.startswith(_TAR_MARK, _TAR_MARK_AT):
        return "tar"
    if source.head.startswith(_ZIP) and SUFFIXES.get(source.suffix) != "excel":
        return None if _is_office_package(_zip_names(source)) else "zip"
    return None


def _zip_names(source: Source) -> list[str]:
    from kipfast.readers.archives import zip_names

    return zip_names(source)


def _is_office_package(names: list[str]) -> bool:
    return "[Content_Types].xml" in names or "mimetype" in names


def detect_format(source: Source, options: Options | None = None) -> str:
    """A key of `FORMATS`, or "mesh". Anything unreadable raises `ReadError`."""
    named = SUFFIXES.get(source.suffix)
    if format := _binary_format(source, named):
        return format
    start = source.preview.lstrip()
    root = xml_root(start)
    if root in _XML_ROOTS:
        return _XML_ROOTS[root]
    if root and (named in ("pubmed", "jats") or re.match(_XML_PROLOG, start)):
        raise _other_xml(source, root)
    if "\0" in start and _CONTROL.search(start):  # exports do hold a stray zero byte
        raise refusals.UnreadFormatError(
            f"{source.name}: not in a format that kipfast reads ({', '.join(FORMATS)})"
        )
    if format := _text_format(source, start, named, options or Options()):
        return format
    if named in _NEVER_PLAIN_TEXT:
        raise source.error(f"empty, or not the {source.suffix} that its name says; get it again")
    return named or "text"


def _binary_format(source: Source, named: str | None) -> str | None:
    head = source.head
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PAR1") and (named == "parquet" or b"\0" in head):
        return "parquet"
    if head.startswith((*_ZIP, _OLD_OFFICE)):
        if named in ("excel", "csv") or (head.startswith(_OLD_OFFICE) and not source.suffix):
            return "excel"
        is_zip = head.startswith(_ZIP)
        if is_zip and (b"spreadsheet" in head[:100] or "xl/workbook.xml" in _zip_names(source)):
            return "excel"
        raise refusals.refusal(source.name, *refusals.OFFICE_DOCUMENT)
    refusals.refuse_start(source.name, head)
    return None


def _text_format(source: Source, start: str, named: str | None, options: Options) -> str | None:
    if start.startswith(MESH_ASCII):
        return "mesh"
    if start.startswith(("{", "[")) and re.match(_JSON, start):
        if not options.text_columns:
            refusals.refuse_json(source.name, start)
        return "jsonl"
    # A table's cell may quote a record, so in a table it counts only at the very start.
    find = re.match if named == "csv" else re.search
    for format, pattern in _TAGGED:
        if find(pattern, start):
            return format
    if re.match(WEB_OF_SCIENCE, start):
        return "ris"
    if "@" in start and (entry := find(_BIBTEX_ENTRY, start)):
        # Prose, such as a README, may quote an entry.
        banner = re.findall(r"(?m)^[ \t]*[^%@\s]", start[: entry.start()].partition("@")[0])
        if named != "text" or (len(banner) <= _MOST_BANNER_LINES and "```" not in start):
            return "bibtex"
    if named == "csv" and _looks_like_table(start, options):
        return "csv"
    refusals.refuse_start(source.name, start)
    # Some databases export tab-separated text under Excel's ending.
    if named in (None, "text", "excel", "nbib", "ris"):
        return "csv" if _looks_like_table(start, options) else None
    return None


def _looks_like_table(start: str, options: Options) -> bool:
    from kipfast.readers.tables.delimited import looks_like_table

    return looks_like_table(start, options)


def _other_xml(source: Source, root: str) -> Exception:
    if answer := re.search(r"(?i)<error\b[^>]*>\s*([^<\s][^<]{0,300})", source.preview):
        words = " ".join(answer[1].split())
        return source.error(f"the server answered {words!r} in <{root}>; fetch the records again")
    what, remedy = refusals.XML.get(
        root.lower() if root.lower() == "html" else root.rpartition(":")[2],
        ("XML, but not PubMed's, JATS or EndNote's", "export the records as RIS or CSV"),
    )
    return refusals.refusal(source.name, f"{what} (its root is <{root}>)", remedy)
