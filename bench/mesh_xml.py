"""Write a descriptor file of the size and layout of NLM's, from a table of MeSH descriptors.

    python bench/mesh_xml.py ../shared/data/mesh/descriptors-2024.tsv.gz desc.xml

The ids, names, terms and tree numbers are real. Dates, notes and qualifiers are filler.
"""

import argparse
from pathlib import Path
from xml.sax.saxutils import escape

from kipfast.sources import read_entries

QUALIFIERS = 27  # for each record; this brings 30,764 records to about 300 MB
TERMS_IN_A_CONCEPT = 4
NOTE = "A note on the scope of this concept, of about the usual length. " * 4


def element(tag, *children, attributes=""):
    inner = "".join(f" {line}\n" for child in children for line in child.splitlines())
    return f"<{tag}{attributes}>\n{inner}</{tag}>"


def leaf(tag, text):
    return f"<{tag}>{escape(text)}</{tag}>"


def named(tag, name):
    return element(tag, leaf("String", name))


def date(tag):
    return element(tag, leaf("Year", "2026"), leaf("Month", "01"), leaf("Day", "01"))


def qualifier(number):
    referred = element(
        "QualifierReferredTo",
        leaf("QualifierUI", f"Q{number:06}"),
        named("QualifierName", "administration & dosage"),
    )
    return element("AllowableQualifier", referred, leaf("Abbreviation", "AD"))


def term(text):
    return element(
        "Term",
        leaf("TermUI", "T000001"),
        leaf("String", text),
        date("DateCreated"),
        element("ThesaurusIDlist", leaf("ThesaurusID", "NLM (2026)")),
        attributes=' ConceptPreferredTermYN="N" IsPermutedTermYN="N" LexicalTag="NON"',
    )


def concept(terms, preferred):
    return element(
        "Concept",
        leaf("ConceptUI", "M0000001"),
        named("ConceptName", terms[0]),
        leaf("ScopeNote", NOTE),
        element("TermList", *map(term, terms)),
        attributes=f' PreferredConceptYN="{"Y" if preferred else "N"}"',
    )


def record(entry, qualifiers):
    terms = (entry.name, *entry.synonyms)
    starts = range(0, len(terms), TERMS_IN_A_CONCEPT)
    other = element(
        "DescriptorReferredTo", leaf("DescriptorUI", "D000000"), named("DescriptorName", "Other")
    )
    return element(
        "DescriptorRecord",
        leaf("DescriptorUI", entry.id),
        named("DescriptorName", entry.name),
        date("LastUpdated"),
        date("DateIntroduced"),
        qualifiers,
        element("PharmacologicalActionList", element("PharmacologicalAction", other)),
        element("TreeNumberList", *(leaf("TreeNumber", tree) for tree in entry.tree_numbers)),
        element(
            "ConceptList",
            *(concept(terms[at : at + TERMS_IN_A_CONCEPT], preferred=at == 0) for at in starts),
        ),
        attributes=' DescriptorClass="1"',
    )


def write_descriptors(entries, path):
    qualifiers = element("AllowableQualifiersList", *map(qualifier, range(QUALIFIERS)))
    with open(path, "w", encoding="utf-8") as file:
        file.write('<?xml version="1.0"?>\n<DescriptorRecordSet LanguageCode="eng">\n')
        file.writelines(record(entry, qualifiers) + "\n" for entry in entries)
        file.write("</DescriptorRecordSet>\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("descriptors", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    write_descriptors(read_entries(arguments.descriptors), arguments.output)
