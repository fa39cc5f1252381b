from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import kip
from reference.tokens import Scanner

import kipfast
from kipfast._core import inspection
from kipfast.language.english import shared_engine

WORDS = """the a A of in and to is we were not Acute acute kidney injury KIDNEY INJURY IN cell cells
    Cells stem T T-cell receptor non-small lung cancer drug-induced drug increased binding shows
    study results vitamin type 2 2004 diabetes AIDS HEARING aids IL-6 p53 CD4+ HER2- TGF-β tumour
    haemoxylisation Crohn's Graves' disease E. coli e.g. et al. Lopez Fig. METHODS: Background 5 mg
    10-year p < 0.05 95% CI ( ) , . ; / https://example.org/a) a@b.org Sjögren SNPs mice""".split()
PIECES = [
    *"aAsS19 .,-'’+&#/:@(_\n\r\t\0é\u0301\u00ad\u2029β😀\ud800",
    "www.",
    "10.1234",
    "://",
    " and ",
]

sentences = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from([" "] * 8 + ["", "-", "\n", "\n\n"])),
    max_size=150,
).map(lambda pairs: "".join(map("".join, pairs)))
noise = st.lists(st.sampled_from(PIECES), max_size=90).map("".join)
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


def rows(extractor, text):
    found = extractor.extract(text, top_percent=100)
    assert all(each.count == len(each.spans) for each in found)
    return [(each.text, each.key, each.score, each.spans) for each in found]


@pytest.fixture(scope="module")
def mesh():
    extractor = kipfast.Extractor(scoring="paper")
    return extractor, kip.Weights(extractor.glossary)


@settings(max_examples=1000)
@given(sentences | noise | st.text())
def test_tokens(text):
    expected = [text[start:end] for start, end in Scanner(text).tokens()]
    assert [row[0] for row in inspection.tag(shared_engine(), text)] == expected


@settings(max_examples=500)
@given(sentences | noise | st.text())
def test_generated_text(mesh, text):
    extractor, weights = mesh
    assert rows(extractor, text) == kip.extract(text, weights)


@given(
    sentences,
    st.lists(phrases, max_size=30),
    st.integers(1, 10),
    st.integers(0, 10),
    st.integers(1, 3),
    st.integers(0, 3),
)
def test_generated_glossaries(text, terms, x, y, fewest, more):
    glossary = kipfast.Glossary.build(terms, x, y)
    extractor = kipfast.Extractor(glossary, "paper", fewest, fewest + more)
    assert rows(extractor, text) == kip.extract(text, kip.Weights(glossary), fewest, fewest + more)


def test_real_abstracts(mesh, shared_data):
    extractor, weights = mesh
    documents = kipfast.read(shared_data / "medline" / "pubmed21n1298.xml.gz")
    texts = list(islice((each.text for each in documents if each.body), 0, 10_000, 10))
    assert len(texts) == 1000
    for text in texts:
        assert rows(extractor, text) == kip.extract(text, weights)
