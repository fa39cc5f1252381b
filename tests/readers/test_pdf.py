from importlib.util import find_spec

import pytest

from kipfast.errors import ReadError
from kipfast.readers import read
from kipfast.readers.pdf_layout import SOFT_HYPHEN, Line, article

PROSE = "Crystals of uric acid gather in the joints of the foot and cause pain"


@pytest.fixture
def _pdfium(require):
    require(find_spec("pypdfium2"), "needs the pdf extra")


def pdf(*lines):
    """A one-page PDF of (size, text) lines."""
    shown = "".join(f"/F {size} Tf 0 -{size + 2} Td ({text}) Tj\n" for size, text in lines)
    stream = f"BT 50 750 Td\n{shown}ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n"


def page(*texts):
    return [Line(text, 10) for text in texts]


@pytest.mark.usefixtures("_pdfium")
def test_an_article(documents):
    content = pdf(
        (8, "Joints 4, doi:10.1234/j.4"),
        (20, "Gout in the toes of"),
        (20, "mice"),
        (10, "A. Writer, A University"),
        (10, "Abstract"),
        (10, f"{PROSE} and in-"),
        (10, "flammation in most of the mice that we kept for a year or more."),
        (10, "Keywords: gout, uric"),
        (10, "acid"),
        (10, "Methods"),
        (10, f"{PROSE}."),
        (10, "Acknowledgements"),
        (10, "We thank the mice."),
        (10, "References"),
        (10, "1. Other B. Knees. 1999."),
    )
    (found,) = documents("a.pdf", content)
    assert (found.id, found.title, found.doi) == (
        "a.pdf",
        "Gout in the toes of mice",
        "10.1234/j.4",
    )
    assert found.keyphrases == ("gout", "uric acid")
    assert found.body.split("\n\n") == [
        f"{PROSE} and inflammation in most of the mice that we kept for a year or more.",
        "Methods",
        f"{PROSE}.",
    ]


@pytest.mark.usefixtures("_pdfium")
@pytest.mark.parametrize(
    ("content", "message"),
    [(pdf(), "holds no text"), (pdf((10, PROSE))[:200], "damaged"), ("Denied", "not the .pdf")],
    ids=range(3),
)
def test_errors(documents, content, message):
    with pytest.raises(ReadError, match=rf"a\.pdf.*{message}"):
        documents("a.pdf", content)


def test_running_headers_are_dropped():
    pages = [page(f"Joints, page {n} of 3", f"{PROSE} {word}") for n, word in enumerate("abc")]
    assert article("a", pages).body == f"{PROSE} a {PROSE} b {PROSE} c"


def test_a_table_column_named_references_loses_nothing():
    found = article("a", [page(PROSE, "References", *[PROSE.lower()] * 30)])
    assert found.body.count("pain") == 31


def test_text_after_the_references_is_kept():
    lines = page(PROSE, "References", "1. Other B. 1999.", *[PROSE] * 30)
    assert article("a", [lines]).body == " ".join([PROSE] * 31)


def test_real_hyphens_survive_a_line_break():
    broken = "CD4|cell, low|dose or low-dose, long|term, long term, con|sists".replace(
        "|", SOFT_HYPHEN
    )
    expected = "CD4-cell, low-dose or low-dose, long-term, long term, consists"
    assert article("a", [page(broken)]).body == expected


def test_keywords_in_a_column():
    lines = [Line(text, 7) for text in ("Keywords:", "Gout", "Uric acid")] + page(PROSE)
    found = article("a", [lines])
    assert (found.keyphrases, found.body) == (("Gout", "Uric acid"), PROSE)


@pytest.mark.usefixtures("_pdfium")
@pytest.mark.parametrize(
    ("name", "title_words", "keywords"),
    [("bmc_health_serv_res_2014_14_1.pdf", 28, 4), ("clin_sci_2014_126_305.pdf", 10, 6)],
)
def test_real_articles(shared_data, name, title_words, keywords):
    (found,) = read(shared_data / "pdf" / name)
    assert (len(found.title.split()), len(found.keyphrases)) == (title_words, keywords)
    assert len(found.body) > 25_000
    for left_out in ("Keywords:", "Key words:", "references\n", "Creative Commons", "Page 3 of"):
        assert left_out.lower() not in found.body.lower()
