"""The worked example, by hand."""

import pytest

import kipfast

GLOSSARY = kipfast.Glossary.build(
    ["data mining", "text mining", "mining", "ontology", "noun phrase", "phrase extraction"]
)
TEXT = "Text mining is not noun phrase extraction. We like text mining and an ontology."


def test_scores():
    found = kipfast.Extractor(GLOSSARY, "paper").extract(TEXT)
    assert [(each.key, each.count, each.in_glossary) for each in found] == [
        ("text mining", 2, True),
        ("noun phrase extraction", 1, False),
        ("ontology", 1, True),
    ]
    assert [each.score for each in found] == pytest.approx([1, 11.1 / 30, 10 / 30])


@pytest.mark.parametrize(("unknown_weight", "used"), [(None, 0.1), (0, 0), (3, 3)])
def test_explanation(unknown_weight, used):
    extractor = kipfast.Extractor(GLOSSARY, "paper", unknown_weight=unknown_weight)
    why = extractor.explain(TEXT, "noun phrase extraction")
    assert [part.weight for part in why.parts] == [2, 1, 2, 3, 3, used]
    assert (why.count, why.total_weight) == (1, pytest.approx(11 + used))
    assert extractor.explain(TEXT, "Text-mining").total_weight == 15


def test_ties_go_to_the_earlier_then_the_longer():
    extractor = kipfast.Extractor(GLOSSARY, "paper", unknown_weight=0)
    found = extractor.extract("A zebra fish, an apple and a zebra.")
    assert [each.key for each in found] == ["zebra fish", "zebra", "apple"]


def test_a_longer_run_keeps_its_last_words():
    extractor = kipfast.Extractor(GLOSSARY, "paper", max_words=2)
    assert [each.text for each in extractor.extract("Acute SARS-CoV-2 infection")] == [
        "SARS-CoV-2 infection"
    ]
