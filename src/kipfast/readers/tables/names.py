"""The names that databases, APIs and people give to the fields of a record."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

LOOSE_TEXT = (
    "(?!original|has|graphical|meeting).*abstract(?!url|link|inverted|lang|copyright).*"
    "|(?!funding|has|is|series|open).*(?<!con)text"
)
FULL_TEXT = "abstracts?|abstractnote|abstracttext|ab|text|body|fulltext|contents?"

# Patterns for folded names, most telling first. Two-letter names are Web of Science's and Ovid's.
USUAL_NAMES = {
    "id": (
        "ut",  # whose "ID" holds index terms
        "id",
        "(doc|document|paper|article|record|reference|publication|lens|central)id|uid|identifier",
        "nct(number|id)|protocolsectionidentificationmodulenctid|corpusid|corduid|applicationid",
        "eid|utuniquewosid|key",
        "pmid|pubmedid|medlinepmid",
        "pui|embaseaccessionid|accessionnumber|pmcid",
        "doi",
    ),
    "title": (
        "title",
        "(article|document|paper|primary|item|study|brief|project|dc)title|titleprimary|ti",
        "protocolsectionidentificationmodulebrieftitle|officialtitle",
        "displayname",
    ),
    "subtitle": ("subtitle",),
    "text": (
        FULL_TEXT,
        "briefsummary|protocolsectiondescriptionmodulebriefsummary|dcdescription",
        "summary|description|document",
        LOOSE_TEXT,
    ),
    "inverted": ("abstractinvertedindex|indexedabstract",),
    "keyphrases": (
        "auth(ors?)?keywords?|de",
        "keywords?|keywordlistkeyword|protocolsectionconditionsmodulekeywords",
        "keyphrases?",
        "manualtags",
    ),
    "year": (
        "year|publicationyear|pubyear|yearpublished|publishedyear|py|yr",
        "issueddateparts",
        "date|publicationdate|dateofpublication|pubdate|datepublished|publishtime|prismcoverdate",
    ),
    "journal": (
        "journalname|journalinfojournaltitle|primarylocationsourcedisplayname|hostvenuedisplayname",
        "journal|journalbook|journaltitle|sourcetitle|publicationtitle|so|containertitle"
        "|periodicalfull|prismpublicationname",
        "venue",
    ),
    "doi": ("doi|di|externalidsdoi|prismdoi", "do"),
    "language": ("language|articlelanguage|languageoforiginaldocument|lang|la",),
    "pmid": ("pmid|pubmedid|medlinepmid|idspmid|externalidspubmed|pm",),
    "nlm_headings": (
        "nlmheadings",
        "mesh(terms|headings|subjectheadings)?|meshheadinglistmeshheading",
        "meshdescriptorui",
        "meshdescriptorname",
    ),
    # Lists that go with the last: ids alone, the major ones among them, and OpenAlex's columns.
    "heading_ids": ("headings",),
    "major_ids": ("major",),
    "heading_names": ("meshdescriptorname",),
    "heading_marks": ("meshismajortopic",),
}

NESTED_NAMES = (
    # OpenAlex
    "ids.pmid",
    "primary_location.source.display_name",
    "host_venue.display_name",
    # Crossref and CSL
    "issued.date-parts",
    # Semantic Scholar
    "externalIds.DOI",
    "externalIds.PubMed",
    "journal.name",
    # Europe PMC
    "journalInfo.journal.title",
    "keywordList.keyword",
    "meshHeadingList.meshHeading",
    # ClinicalTrials.gov
    "protocolSection.identificationModule.nctId",
    "protocolSection.identificationModule.briefTitle",
    "protocolSection.descriptionModule.briefSummary",
    "protocolSection.descriptionModule.detailedDescription",
    "protocolSection.conditionsModule.keywords",
)
"""Paths into an object's members, which count as columns of their own."""

EXPORT_NAMES = frozenset(
    "sourcetitle abstractnote eid ut embaseaccessionid accessionnumber periodicalfull lensid"
    " abstractinvertedindex displayname paperid dcdescription authors author".split()
)
"""A table with one of these is a database's export, whose abstracts may end in a copyright."""

LISTS_OF_RECORDS = frozenset(
    "items results result data papers records documents docs articles works studies entries"
    " entry hits rows collection publications recommendedpapers".split()
)
"""Members that hold the records of an API's page or a dump."""

PARTS_OF_A_RECORD = frozenset(
    "reference references citations bibentries refentries author authors authorships concepts"
    " topics keywords locations grants funder funders sections paragraphs bodytext figures tables"
    " link links metadata".split()
)
"""A record's members whose objects are no records, though they may have a title or a text."""

PARTS_OF_A_PAGE = frozenset("meta schema facets request query".split())
"""The same beside a list of records."""

OTHER_TEXT = re.compile(f"(plainlanguage)?summary|description|.*detaileddescription|{LOOSE_TEXT}")
"""Columns of prose that the user is told of, if another holds the text."""

MISSING = frozenset(
    "NA N/A n/a <NA> NaN nan NULL null None - #N/A #NAME? #VALUE! #REF! #DIV/0!".split()
)
"""How R, pandas, Excel and databases write an empty cell."""

SURE_NAME = re.compile(
    "|".join(
        pattern
        for field in "id title text inverted keyphrases year journal doi language".split()
        for pattern in USUAL_NAMES[field]
        if pattern != LOOSE_TEXT
    )
)

_LONGEST_FOLDED = 200


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def fold(name: str) -> str:
    """A column's name without letter case, spaces and punctuation."""
    return _folded(name[:_LONGEST_FOLDED])


@lru_cache(maxsize=512)
def _matching(folded: tuple[str, ...], pattern: str) -> tuple[int, ...]:
    """A folder's files and a file's cuts repeat a header, and a wide one takes a millisecond."""
    matcher = re.compile(pattern).fullmatch
    return tuple(index for index, name in enumerate(folded) if matcher(name))


def matches(folded: Sequence[str], patterns: Iterable[str]) -> list[list[int]]:
    """The positions that match each pattern, leaving out patterns that nothing matches."""
    header = tuple(folded)
    return [list(found) for pattern in patterns if (found := _matching(header, pattern))]
