"""What the stages rely on without checking, and the checks that make it so."""

import pytest
from generated import sentences
from hypothesis import given, strategies

import kipfast
from kipfast._core.statistics import build_statistics_table
from kipfast._core.table import build_table
from kipfast._support.container import Container, pack
from kipfast.language import affixes, english, rules
from kipfast.language.cues import CUES

TEXT = "Research & development (R&D) pays. Research development is rare, and R&D is dear."


def keys(extractor, text=TEXT):
    return [each.key for each in extractor.extract(text, top_percent=100)]


def test_a_phrase_with_a_sign_can_be_blocked():
    assert keys(kipfast.Extractor()).count("research development") == 1
    blocking = kipfast.Extractor(blocked=["research & development"])
    assert "research development" not in keys(blocking)


def test_a_phrase_with_a_sign_can_be_refused(tmp_path):
    profile = kipfast.Profile(tmp_path / "own.profile")
    profile.reject("research & development")
    assert "research development" not in keys(kipfast.Extractor(profile=profile))


def test_a_term_with_a_sign_matches():
    glossary = kipfast.Glossary.build([kipfast.Entry("salt & pepper", id="X1")])
    found = kipfast.Extractor(glossary).extract("We like salt & pepper.", top_percent=100)
    assert [each.text for each in found if each.concept] == ["salt & pepper"]


@given(sentences)
def test_no_key_comes_twice(extractor, text):
    found = keys(extractor, text)
    assert len(set(found)) == len(found)


@given(strategies.lists(sentences, min_size=8, max_size=40).map(" ".join))
def test_the_best_few_are_the_same_when_found_among_contenders_alone(extractor, text):
    assert extractor.extract(text, top_n=10) == extractor.extract(text, top_percent=100)[:10]


def test_the_same_holds_for_real_abstracts(extractor, shared_data):
    for paper in kipfast.read(shared_data / "gold" / "bio-abstracts.dev.jsonl.gz"):
        text = paper.text
        assert extractor.extract(text, top_n=10) == extractor.extract(text, top_percent=100)[:10]


def test_too_many_tagging_steps_are_refused():
    with pytest.raises(ValueError, match="512 steps"):
        english.assemble(
            english._lexicon(), rules.parse_all("NOUN -> VERB if tag[-1]=TO") * 513, []
        )


def test_no_counter_wraps():
    def features(times):
        why = kipfast.Extractor().explain("Gout hurts. " * times, "gout")
        return {name: value for name, value, _ in why.features}

    few, many = features(60_000), features(70_000)
    assert many.pop("document_length") > few.pop("document_length")
    assert many == few
    assert many["whole_share"] == 1


def assemble(**sections):
    lexicon = {**Container.open(english.LEXICON).sections, **sections}
    return english.assemble(Container(pack({}, lexicon), "a lexicon"), (), ())


def test_too_many_cue_words_are_refused(monkeypatch):
    monkeypatch.setitem(CUES, "gout", 256)
    with pytest.raises(ValueError, match="235 cue words"):
        assemble()


def test_too_many_suffix_groups_are_refused(monkeypatch):
    monkeypatch.setattr(affixes, "SUFFIXES", [("NOUN", "itis")] * 60)
    with pytest.raises(ValueError, match="128 kinds"):
        assemble()


@pytest.mark.parametrize(
    ("row", "limit"),
    [((0, 0, 0, 0, "long" * 9), "32 bytes"), ((0, 0, 21, 0, ""), "21 tags")],
)
def test_a_lexicon_beyond_the_limits_is_refused(row, limit):
    with pytest.raises(ValueError, match=limit):
        assemble(**{"words.table": build_table([("gout", row)])})


def test_a_fold_beyond_its_table_is_refused():
    with pytest.raises(ValueError, match="fold"):
        assemble(folds=bytes(16))


def test_no_rule_makes_a_word_of_a_sign():
    with pytest.raises(ValueError, match="cannot become words"):
        rules.parse("PUNCT -> NOUN if word[0]=%")


def test_a_ninth_count_is_refused():
    with pytest.raises(ValueError, match="8 counts"):
        build_statistics_table([("gout", range(9))])
