import json
import sys
from itertools import islice
from pathlib import Path

import pytest

import kipfast
from kipfast import Document, Extractor, Glossary, KipfastError


@pytest.fixture(autouse=True)
def _numpy(require):
    from importlib.util import find_spec

    require(find_spec("numpy"), "needs the train extra")


def f1(glossary, papers, k=5):
    return kipfast.evaluate(papers, Extractor(glossary), at=[k]).scores[k].f1.mean


def as_json_lines(papers):
    rows = ({"title": p.title, "abstract": p.body, "keywords": p.keyphrases} for p in papers)
    return "\n".join(map(json.dumps, rows))


def test_it_learns_what_authors_choose(invented_papers):
    held_out = invented_papers(50, seed=1)
    trained = kipfast.train(invented_papers(200))
    assert trained.model_name is None
    assert trained.lookup("basalt weathering").source == "keywords"
    assert f1(trained, held_out, 2) > f1(Glossary.build([]), held_out, 2) + 0.1


def test_a_list_a_function_an_iterator_and_repeats_give_the_same_file(invented_papers):
    papers = invented_papers(12)
    ways = [papers, lambda: papers, iter(papers), papers * 2, [*papers, Document("x", "No keys")]]
    assert len({kipfast.train(way, start=None).to_bytes() for way in ways}) == 1


@pytest.mark.parametrize(
    "paper",
    [
        Document("1", "Gout", "", ("gout",)),
        Document("1", "", "of the ...", ("gout",)),
        Document("1", "", "Gout hurts.", ("???", " ")),
        Document("1", "Gout \ud800", "Toe\0 pain. 痛风", ("痛风", "toe\tpain", "\ud800")),
        Document("1", "", "Gout hurts.", ("gout " * 900, "toe " * 40)),
        Document("1", "Gout", "Gout harms the toe joint. " * 2000, ("gout", "absent")),
    ],
    ids=["title", "no candidate", "empty keywords", "odd characters", "long keywords", "long text"],
)
def test_one_odd_paper_still_gives_a_sound_model(paper):
    glossary = kipfast.train(iter([paper]), min_documents=1)
    found = Extractor(glossary).extract("Acute kidney injury\n\nAcute kidney injury is common.")
    assert (found[0].key, found[0].score) == ("acute kidney injury", 1)


@pytest.mark.parametrize("papers", [[], [Document("1", "Gout")], [Document("1", "", "", ("a",))]])
def test_papers_need_text_and_keywords(papers):
    with pytest.raises(KipfastError, match="keywords"):
        kipfast.train(papers)


@pytest.mark.parametrize("given", [list, iter])
def test_keywords_in_one_string_are_not_taken_letter_by_letter(given, tmp_path):
    profile = kipfast.Profile(tmp_path / "my.profile")
    for call in (kipfast.train, kipfast.evaluate, profile.add_keywords):
        with pytest.raises(TypeError, match="paper '7' are one string"):
            call(given([Document("7", "Gout", "", "gout; toes")]))
        with pytest.raises(TypeError, match="must be documents"):
            call(given(["Gout"]))


def test_a_path_is_not_papers():
    with pytest.raises(TypeError, match=r"kipfast\.read"):
        kipfast.train("papers.jsonl")


@pytest.mark.parametrize("count", [1, 5, 50])
def test_few_real_papers_do_no_harm(shared_data, count):
    gold = shared_data / "gold"
    papers = kipfast.read(gold / "is-abstracts.train.jsonl.gz")
    papers = list(islice(papers, 20_000, 20_000 + count))  # the general model has not seen these
    held_out = list(kipfast.read(gold / "is-abstracts.dev.jsonl.gz"))
    assert f1(kipfast.train(papers), held_out) - f1(Glossary.build([]), held_out) > -0.003


def test_it_moves_far_for_papers_of_another_kind(shared_data):
    papers = list(islice(kipfast.read(shared_data / "gold" / "inspec.train.jsonl.gz"), 150))
    held_out = list(kipfast.read(shared_data / "gold" / "inspec.test.jsonl.gz"))
    afresh = f1(kipfast.train(papers, start=None), held_out)
    assert f1(kipfast.train(papers, start="is"), held_out) > afresh - 0.005


def test_papers_are_not_counted_twice(invented_papers):
    papers = invented_papers(30)
    first = kipfast.train(papers, start=None)
    again = kipfast.train(papers, first)
    assert dict(again.model.all_counts()) == dict(first.model.all_counts())


def test_the_command_reads_files_and_pipes_alike(kipfast_command, saved, invented_papers):
    papers = invented_papers(12)
    lines = as_json_lines([*papers, Document("x", "No keywords")])
    rows = [f"{p.title},{p.body},{'; '.join(p.keyphrases)}" for p in papers]
    saved("a.csv", "\n".join(["Title,Abstract,Tags of mine", *rows]))
    said = kipfast_command("train", saved("a.jsonl.gz", lines), "-o", "file.kip").stderr
    assert said.count("12 of 13 papers") == 1
    kipfast_command("train", "-", "-o", "pipe.kip", input=lines)
    kipfast_command("train", "a.csv", "--keywords-column", "Tags of mine", "-o", "csv.kip")
    expected = kipfast.train(papers).to_bytes()
    assert {Path(f"{name}.kip").read_bytes() for name in ("file", "pipe", "csv")} == {expected}


def test_phrases_and_an_earlier_model(kipfast_command, saved, invented_papers):
    saved("a.jsonl", as_json_lines(invented_papers(12)))
    saved("b.jsonl", as_json_lines(invented_papers(9, seed=1)))
    saved("terms.csv", "id,term\nX1,field campaign\n")
    kipfast_command(
        "train", "a.jsonl", "-p", "terms.csv", "--start", "none", "-x", 4, "-o", "a.kip"
    )
    kipfast_command("train", "b.jsonl", "-p", "a.kip", "-o", "b.kip")
    glossary = Glossary.open("b.kip")
    assert (glossary.x, glossary.lookup("field campaign").concept) == (4, "X1")
    assert glossary.model.counts("field campaign").documents == 21
    assert kipfast.train(kipfast.read("b.jsonl"), "a.kip", x=4).to_bytes() == glossary.to_bytes()
    assert kipfast.build_glossary(["b.kip", "terms.csv"]).model.rankers == glossary.model.rankers


def test_the_command_s_errors(kipfast_command, saved):
    saved("a.txt", "Gout hurts.")
    assert "keywords" in kipfast_command("train", "a.txt", "-o", "a.kip", status=1).stderr
    assert "an input" in kipfast_command("train", "a.txt", "-o", "a.txt", status=2).stderr
    assert "only once" in kipfast_command("train", "-", "-p", "-", "-o", "a.kip", status=2).stderr
    assert not Path("a.kip").exists()


def test_without_the_extra(kipfast_command, saved, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("kipfast.training")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    result = kipfast_command("train", saved("a.txt", "Gout."), "-o", "a.kip", status=1)
    assert "kipfast[train]" in result.stderr


def test_markup_teaches_what_its_plain_text_does(invented_papers):
    papers = invented_papers(20)
    marked = [p._replace(body=p.body.replace("changed", "<i>changed</i>")) for p in papers]
    assert kipfast.train(marked).to_bytes() == kipfast.train(papers).to_bytes()


def test_old_papers_among_new_ones_count_once(invented_papers):
    papers = [p._replace(title=f"{p.title} {p.id}") for p in invented_papers(30)]
    for known in (papers[:10], papers[:25]):
        model = kipfast.train(papers, kipfast.train(known, start=None)).model
        assert model.counts("field campaign").documents == 30


def test_keywords_may_be_a_list(invented_papers):
    papers = invented_papers(20)
    listed = [paper._replace(keyphrases=list(paper.keyphrases)) for paper in papers]
    assert kipfast.train(listed).to_bytes() == kipfast.train(papers).to_bytes()


@pytest.mark.parametrize("start", ["general", None])
@pytest.mark.parametrize(
    ("title", "body", "keywords"),
    [
        ("The of", "", ("gout",)),
        ("<i></i>", "<p></p>", ("gout",)),
        ("Gout \ud800 fla\udc80re", "Toe\0pain.", ("fla\udc80re", "\ud800", "toe\0pain")),
        ("痛风 😀", "İstanbul straße.", ("痛风", "😀", "İstanbul")),
        ("Gout", "a" * 10_000, ("a" * 10_000, "gout " * 500)),
        ("Gout", "Toe pain.", tuple(f"toe{number}" for number in range(5_000))),
    ],
    ids=["no candidates", "only markup", "broken text", "not ASCII", "long words", "many keywords"],
)
def test_odd_papers_give_a_glossary_that_works(title, body, keywords, start):
    papers = [Document(str(n), title, body + "." * n, keywords) for n in range(15)]
    glossary = kipfast.Glossary.from_bytes(kipfast.train(papers, start=start).to_bytes())
    best = kipfast.Extractor(glossary).extract("Acute kidney injury.", top_n=1)
    assert [each.score for each in best] == [1]
