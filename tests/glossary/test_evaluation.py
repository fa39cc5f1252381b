import json
import math
import re
import runpy
import statistics
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st
from Stemmer import Stemmer

import kipfast
from kipfast import Document, Extractor, KipfastError
from kipfast._core.stems import Stems
from kipfast.training.evaluation import paired_t_test

PAPERS = [
    Document("1", "Stem cells", "Gout hurts.", ("stem-cell", "Stem Cells", "gout", "out")),
    Document("2", "Malaria", "", ("malaria",)),
    Document("3", "No keywords"),
    Document("4", "", "", ("no text",)),
]
RANKINGS = {PAPERS[0].text: ["stem cell", "STEM CELLS", "gout"], "Malaria": ["fever"]}


def test_figures_worked_out_by_hand():
    result = kipfast.evaluate(iter(PAPERS), RANKINGS.get, at=[4, 2])
    assert result[:4] == (2, 2, 4, 0.75)
    assert list(result.scores) == [2, 4]
    precision, recall, f1 = result.scores[2]
    assert precision == pytest.approx((0.5, math.sqrt(0.5)))
    assert (recall.mean, f1.mean) == pytest.approx((1 / 3, 0.4))
    assert result.scores[4].precision.mean == 0.25
    assert result.against == result.differences == {}


def test_a_function_may_return_keyphrases():
    assert kipfast.evaluate(PAPERS, kipfast.extract, at=[2]) == kipfast.evaluate(PAPERS, at=[2])


def test_a_comparison():
    result = kipfast.evaluate(PAPERS, RANKINGS.get, against=lambda text: [], at=[2])
    assert result.against[2].f1 == (0, 0)
    assert result.differences[2].precision == pytest.approx((0.5, 1, 0.5))


def test_one_paper_has_no_spread():
    result = kipfast.evaluate(PAPERS[1:2], against=lambda text: [], at=[1])
    assert result.scores[1].f1 == (1, None)
    assert result.differences[1].f1 == (1, None, None)


def test_the_t_test_against_its_closed_form():
    """With two degrees of freedom, p = 1 - |t| / sqrt(2 + t * t)."""
    t = 2 * math.sqrt(3)
    assert paired_t_test([0, 0, 0], [1, 2, 3]) == pytest.approx((-2, -t, 1 - t / math.sqrt(14)))
    assert paired_t_test([1, 0], [0, 1]) == (0, 0, 1)
    assert paired_t_test([0.3, 0.2], [0.2, 0.1])[1:] == (None, None)


@pytest.mark.parametrize("shift", [1e-4, 0.01, 0.1, 0.25, 0.27, 5])
def test_the_t_test_on_many_papers_is_nearly_normal(shift):
    _, t, p = paired_t_test([shift + 1, shift - 1] * 10_000, [0] * 20_000)
    assert p == pytest.approx(math.erfc(t / math.sqrt(2)), abs=1e-4)


def test_bad_arguments():
    with pytest.raises(KipfastError, match="keywords"):
        kipfast.evaluate(PAPERS[2:])
    with pytest.raises(ValueError, match="1 or more"):
        kipfast.evaluate(PAPERS, at=[0])
    with pytest.raises(TypeError, match="documents"):
        kipfast.evaluate("papers.jsonl")


@pytest.mark.parametrize("name", ["bio-abstracts", "is-abstracts"])
def test_it_agrees_with_the_yardstick(shared_data, require, name):
    require(find_spec("nltk"), "needs nltk")
    scores_at = runpy.run_path(shared_data.parent / "yardstick.py")["scores_at"]
    papers = list(kipfast.read(shared_data / "gold" / f"{name}.dev.jsonl.gz"))
    found = Extractor().extract_many((paper.text for paper in papers), top_n=30)
    ranked = [[phrase.text for phrase in phrases] for phrases in found]
    for k, scores in kipfast.evaluate(papers, at=[5, 10]).scores.items():
        expected = scores_at(k, [paper.keyphrases for paper in papers], ranked)
        assert [summary.mean for summary in scores] == pytest.approx(expected, abs=1e-4)


LINES = """{"title": "Malaria", "keywords": ["malaria", "fever"]}
{"title": "Gout", "keywords": ["gout"]}
{"title": "Asthma"}"""


def test_the_command_s_report(kipfast_command):
    report = kipfast_command("evaluate", "-", "-k", "1,2", input=LINES).stdout
    assert "Papers: 2 (and 1 left out" in report
    assert "66.7%" in report
    assert " ".join(report.split()).endswith("2 0.500 (0.000) 0.750 (0.354) 0.583 (0.118)")


def test_the_command_compares(kipfast_command, saved, invented_papers):
    papers = invented_papers(30)
    rows = [{"text": paper.text, "keywords": paper.keyphrases} for paper in papers]
    saved("a.jsonl", "\n".join(map(json.dumps, rows)))
    kipfast_command("glossary", "build", "a.jsonl", "-o", "a.kip")
    arguments = "evaluate a.jsonl -g a.kip --scoring paper --against-glossary is -k 3".split()
    report = kipfast_command(*arguments).stdout
    assert "B: glossary is, paper scoring" in report
    assert "df = 29" in report
    expected = kipfast.evaluate(
        papers, Extractor("a.kip", "paper"), against=Extractor("is", "paper"), at=[3]
    )
    written = json.loads(kipfast_command(*arguments, "--json").stdout)
    assert written["differences"]["3"]["f1"] == expected.differences[3].f1._asdict()


def test_the_command_s_errors(kipfast_command):
    assert "keywords" in kipfast_command("evaluate", "-", input="Gout.", status=1).stderr
    assert "such as 5,10" in kipfast_command("evaluate", "-", "-k", "five", status=2).stderr


@given(st.text() | st.text("sSß_-' 9ıİ\u0345–ﬁ"))
def test_stems_are_those_of_the_folded_words(text):
    words = re.findall(r"[^\W_]+", text.casefold())
    assert Stems()(text) == " ".join(Stemmer("porter").stemWords(words)).encode()


@given(st.lists(st.fractions(-1, 1, max_denominator=40).map(float), min_size=2))
def test_the_spread_is_exact(values):
    mean, t, _ = paired_t_test(values, [0] * len(values))
    assert mean == statistics.fmean(values)
    assert t is None or t == mean / statistics.stdev(values) * math.sqrt(len(values))


def test_phrases_may_be_strings_of_a_subclass():
    class Text(str):
        pass

    papers = [Document("1", Text("Gout"), "", (Text("gout"),))]
    assert kipfast.evaluate(papers, lambda text: [Text("gouts")], at=[1]).scores[1].f1.mean == 1
