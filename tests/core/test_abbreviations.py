import pytest

import kipfast


def found(text):
    return {each.key: each for each in kipfast.extract(text, top_percent=100)}


def long_forms(text):
    """Each phrase that counts another's occurrences, with that other's text."""
    return {
        each.key: text[start:end]
        for each in found(text).values()
        for start, end in each.spans
        if kipfast.normal_form(text[start:end]) != each.key
    }


@pytest.mark.parametrize("definition", ["Acute kidney injury (AKI)", "AKI (acute kidney injury)"])
def test_short_form_counts_toward_long_form(definition):
    phrases = found(f"{definition} is common. AKI kills.")
    assert (phrases["acute kidney injury"].count, phrases["aki"].count) == (3, 2)
    assert phrases["acute kidney injury"].concept == phrases["aki"].concept == "D058186"


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Heart rate (HR) and blood pressure (BP).", {"heart rate": "HR", "blood pressure": "BP"}),
        ("It is vital (iv) to rest.", {}),
        ("We gave aspirin. Fever (AF) followed.", {}),
        ("We studied gout (Glasgow).", {}),
        ("Severe atrial arrhythmia (AA) recurs.", {"atrial arrhythmia": "AA"}),
        ("We rated burden of care (BoC; n = 4).", {"burden of care": "BoC"}),
        ("Levels of interleukin-6 (IL-6) rose.", {"interleukin 6": "IL-6"}),
        ("We made silver nanoparticles (AgNPs).", {}),
        ("We typed copy number variants (CNVs).", {"copy number variant": "CNVs"}),
        ("Deposits of amyloid beta (Aβ) grew.", {"amyloid beta": "Aβ"}),
        ("We gave α-linolenic acid (ALA).", {"alpha linolenic acid": "ALA"}),
        ("An electrocardiogram (ECG) was taken.", {"electrocardiogram": "ECG"}),
    ],
)
def test_pairs(text, pairs):
    assert long_forms(text) == pairs


def test_a_definition_overrides_the_glossary():
    assert found("AIDS is common.")["aids"].concept == "D000163"
    assert found("An automatic intrusion detection system (AIDS) ran.")["aids"].concept is None


def test_a_numbered_name_lends_its_concept():
    phrases = found("The corona viral disorder 19 (COVID-19) spread.")
    assert phrases["covid 19"].concept == "D000086382"


def test_paper_scoring_ignores_definitions():
    extractor = kipfast.Extractor(scoring="paper")
    counts = {each.key: each.count for each in extractor.extract("Heart rate (HR). HR rose.")}
    assert counts == {"heart rate": 1, "hr": 2}


def test_a_long_form_with_an_ampersand_has_its_concept():
    glossary = kipfast.Glossary.build([kipfast.Entry("research & development", id="X")])
    phrases = kipfast.Extractor(glossary).extract("We fund research & development (R&D).", 10)
    assert {each.text for each in phrases if each.concept == "X"} == {
        "research & development",
        "R&D",
    }
    assert [each.text for each in phrases if each.in_glossary] == ["research & development"]
