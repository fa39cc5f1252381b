"""MeSH as NLM publishes it: descriptors and supplementary records, in XML or ASCII."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kipfast._core.tagged_lines import first_value
from kipfast.glossary.entry import DESCRIPTORS, SUPPLEMENTARY, Entry
from kipfast.readers.citations.tagged import records
from kipfast.readers.formats import MESH_ASCII
from kipfast.readers.headings import MESH_ID
from kipfast.readers.source import Source
from kipfast.readers.xml_runs import Fields, Node, read_records, strings

_ASCII_START = re.compile(re.escape(MESH_ASCII))
_ASCII_ID = re.compile(r"\nUI = ")

# Paths from a record. Each is spelled out, so that a descriptor that it refers to never matches.
_TERMS = "ConceptList/Concept/TermList/Term/String"
_TREES = "TreeNumberList/TreeNumber"
_MAPPED = "HeadingMappedToList/HeadingMappedTo/DescriptorReferredTo/DescriptorUI"
_VALUES = Fields(
    "name()",
    "DescriptorUI|SupplementalRecordUI",
    "DescriptorName/String|SupplementalRecordName/String",
    *(f"count({path})" for path in (_TERMS, _TREES, _MAPPED)),
)
_SOURCES = {"DescriptorRecord": DESCRIPTORS, "SupplementalRecord": SUPPLEMENTARY}
_MAJOR_MARK = "*"


def mesh_entry(
    source: str, identifier: str, name: str, terms: list[str], trees: list[str], mapped: list[str]
) -> Entry:
    """An entry without blank or repeated values."""
    name = name.strip()
    return Entry(
        name,
        tuple(term for term in _distinct(terms) if term != name),
        identifier.strip(),
        _distinct(trees),
        source,
        _distinct([heading.strip().removeprefix(_MAJOR_MARK) for heading in mapped]),
    )


def _distinct(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, values))))


def entries(source: Source) -> Iterator[Entry]:
    is_ascii = source.preview.lstrip().startswith(MESH_ASCII)
    return _ascii_entries(source) if is_ascii else _xml_entries(source)


def _xml_entries(source: Source) -> Iterator[Entry]:
    def convert(record: Node) -> Entry:
        tag, identifier, name, terms, trees, mapped = _VALUES(record)
        if tag not in _SOURCES or not identifier or not name:
            raise source.error(f"a <{tag}> has no MeSH id or name; download the file again")
        return mesh_entry(
            _SOURCES[tag],
            identifier,
            name,
            strings(record, _TERMS, terms),
            strings(record, _TREES, trees),
            strings(record, _MAPPED, mapped),
        )

    return read_records(source, tuple(_SOURCES), convert)


def _ascii_entries(source: Source) -> Iterator[Entry]:
    for record in records(source, _ASCII_START, _ASCII_ID):
        fields: dict[str, list[str]] = defaultdict(list)
        for line in record.text.split("\n"):
            tag, _, value = line.partition(" = ")
            fields[tag].append(value)
        # The id is a record's last field, so a record that has it is whole.
        identifier, name = first_value(fields, "UI"), first_value(fields, "MH", "NM")
        if not (identifier and name and MESH_ID.fullmatch(identifier)) or len(fields["UI"]) > 1:
            raise source.error(
                "the record is cut off, or neither a descriptor nor a supplementary record; "
                "download the file again",
                record.place,
            )
        # A term's own fields follow it after "|", and a heading's qualifier after "/".
        terms = fields["PRINT ENTRY"] + fields["ENTRY"] + fields["SY"]
        yield mesh_entry(
            DESCRIPTORS if fields["MH"] else SUPPLEMENTARY,
            identifier,
            name,
            [term.partition("|")[0] for term in terms],
            fields["MN"],
            [heading.partition("/")[0] for heading in fields["HM"]],
        )
