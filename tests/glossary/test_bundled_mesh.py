import pytest

import kipfast
from kipfast import Glossary
from kipfast.glossary.mesh_terms import readings
from kipfast.sources import read_entries


@pytest.fixture(scope="module")
def descriptors(shared_data):
    return shared_data / "mesh" / "descriptors-2024.tsv.gz"


def test_every_descriptor_is_there(descriptors):
    glossary, entries = Glossary.open("mesh"), list(read_entries(descriptors))
    assert len(entries) == 30_764
    assert {entry.id for entry in entries} <= {concept.id for concept in glossary.concepts()}
    reachable = {term.concept for term in glossary.terms()}
    outranked = [entry for entry in entries if entry.id not in reachable]
    assert len(outranked) < len(entries) / 400
    for entry in outranked:  # each shares its name's key with another descriptor
        text, _ = readings(entry.name, entry.source)[-1]
        assert glossary.lookup(text).concept not in (None, entry.id)


def test_a_new_build_ranks_as_well(descriptors, shared_data):
    built = kipfast.build_glossary(descriptors)
    assert built.model_name == "mesh"
    papers = list(kipfast.read(shared_data / "gold" / "bio-abstracts.dev.jsonl.gz"))
    for scoring in ("trained", "paper"):
        new, bundled = (kipfast.Extractor(glossary, scoring) for glossary in (built, "mesh"))
        result = kipfast.evaluate(papers, new, against=bundled, at=[5])
        assert result.differences[5].f1.mean > -0.005
