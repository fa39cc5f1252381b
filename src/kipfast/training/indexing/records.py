"""Fits the linker: in which papers indexers agree with each doubtful term's concept."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from kipfast._core.engine import Engine
from kipfast._core.inspection import read_terms
from kipfast._core.linking import AXES, Form
from kipfast.glossary import Glossary
from kipfast.glossary.senses import has_other_senses, least_agreement
from kipfast.glossary.trees import Trees
from kipfast.language.english import is_ordinary, normal_form, tag
from kipfast.scoring.linker import NAMELIKE, Record, expected_record, packed_cues
from kipfast.training.fitting import logistic_regression, sigmoid
from kipfast.training.indexing.agreement import Agreement
from kipfast.training.indexing.blocks import Array, Headed

_LEAST_SUBJECT_PAPERS = 3
_LEAST_PAPERS, _MOST_PAPERS = 2, 1500  # for one term
_PASSING_WEIGHT = 0.5  # of a paper that uses the term once, outside its title
_PASSING, _PASSING_PULL = -1.5, 2.0  # what that is expected to do to the log-odds
_BLIND_SHARE = 0.3
_SETTLED_YEAR = 2000  # earlier papers may be older than the concept
_YEARS_UNSEEN = 5
_MOST_CUES, _LEAST_CUE_PAPERS, _LEAST_CUE_WEIGHT = 48, 2, 0.25
# Precisions of the priors, in log-odds:
_TERM_PULL, _FORM_PULL, _TOPIC_PULL, _CUE_PULL = 0.4, 0.7, 0.6, 0.5
_THINGS = "B", "D"  # organisms and substances
_FORMS = list(Form)
# A word that annotators nearly always mark has one sense in biomedicine, whatever indexers do.
_SURE_ABSTRACTS, _SURE_SHARE = 5, 0.85
_SURE = Record([-1 if form in (*NAMELIKE, Form.VERBAL) else 1 for form in Form], [0] * (AXES + 1))


class Use(NamedTuple):
    """A term in one paper."""

    paper: int
    agrees: bool
    is_passing: bool
    places: list[tuple[int, tuple[int, int]]]
    """Each one's form and neighbours."""


def fit_records(
    papers: Sequence[Headed], marked: Sequence[Headed], engine: Engine, glossary: Glossary
) -> tuple[dict[str, list[float]], dict[tuple[str, str], Record]]:
    """Each concept's subject, and each term's record. The engine links every term.

    The headings of `marked` are concepts that annotators found. They marked only some kinds, so
    that what they left alone proves nothing.
    """
    trees = glossary.trees
    agreement, nouns = Agreement(trees), cache(partial(_nouns_in_name, glossary))
    is_thing = cache(partial(trees.is_in, _THINGS))
    topics = np.zeros((len(papers) + len(marked), AXES + 1), np.float32)
    filed: dict[str, list[int]] = defaultdict(list)
    uses: dict[tuple[str, str], list[Use]] = defaultdict(list)
    verdicts: dict[tuple[str, str], list[bool]] = defaultdict(list)
    is_doubtful = cache(has_other_senses)
    for number, paper in enumerate((*papers, *marked)):
        topic, mentions = read_terms(engine, paper.text)
        topics[number] = np.frombuffer(topic, np.int8)[1:] / 127
        implied, is_indexed = agreement.implied(paper.headings), number < len(papers)
        for concept in implied if is_indexed else ():
            filed[concept].append(number)
        places, titled = defaultdict(list), set()
        for key, concept, form, neighbours, in_title in mentions:
            if is_doubtful(key, form == Form.ACRONYMIC):
                places[key, concept].append((_FORMS.index(Form(form)), neighbours))
                titled |= {key} if in_title else set()
        for (key, concept), found in places.items():
            if is_indexed:
                is_passing = len(found) == 1 and key not in titled
                agrees = agreement.holds(concept, paper.headings, implied)
                agrees |= is_thing(concept) and any(key in nouns(each) for each in paper.headings)
                uses[key, concept].append(Use(number, agrees, is_passing, found))
            else:
                verdicts[key, concept].append(concept in paper.headings)
                uses[key, concept] += [Use(number, True, False, found)] * (
                    concept in paper.headings
                )
    subjects = {
        concept: _direction(topics[numbers, :AXES].sum(0))
        for concept, numbers in filed.items()
        if len(numbers) >= _LEAST_SUBJECT_PAPERS
    }
    years = np.array([paper.year or _SETTLED_YEAR for paper in (*papers, *marked)])
    records = {}
    for (key, concept), every in uses.items():
        first = int(years[filed.get(concept, [])].min(initial=9999))
        since = min(first - _YEARS_UNSEEN, _SETTLED_YEAR)
        fair = [use for use in every if years[use.paper] >= since]
        if len(fair) >= _LEAST_PAPERS:
            prior = expected_record(_subject(concept, subjects, trees), is_ordinary(key))
            record, usual = _fitted(prior, fair[:: 1 + len(fair) // _MOST_PAPERS], topics)
            records[key, concept] = record.less_bar(least_agreement(key, concept, trees), usual)
    for term, marks in verdicts.items():
        if len(marks) >= _SURE_ABSTRACTS and np.mean(marks) >= _SURE_SHARE and is_ordinary(term[0]):
            records[term] = _SURE
    return subjects, records


def _nouns_in_name(glossary: Glossary, heading: str) -> set[str]:
    """Lead Poisoning bears out the metal, as Hedgehog Proteins does not the animal."""
    concept = glossary.concept(heading)
    if concept is None or glossary.trees.is_in(_THINGS, heading):
        return set()
    return {normal_form(word) for word, part in tag(concept.name.lower()) if part != "ADJ"}


def _direction(vector: Array) -> list[float]:
    return list(map(float, vector / max(np.linalg.norm(vector), 1e-9)))


def _subject(concept: str, subjects: Mapping[str, list[float]], trees: Trees) -> list[float] | None:
    return next((subjects[each] for each in trees.lineage(concept) if each in subjects), None)


def _fitted(prior: Record, uses: Sequence[Use], topics: Array) -> tuple[Record, float]:
    """With the usual chance in the papers where indexers agree."""
    seen = Counter(cue for use in uses for cue in {c for _, both in use.places for c in both})
    cues = sorted(cue for cue, count in seen.most_common(_MOST_CUES) if count >= _LEAST_CUE_PAPERS)
    rows = [
        (use.paper, use.agrees, use.is_passing, len(use.places), form, *neighbours)
        for use in uses
        for form, neighbours in use.places
    ]
    papers, labels, is_passing, counts, forms, before, after = np.array(rows).T
    shares = np.where(is_passing, _PASSING_WEIGHT, 1 / counts)
    parts = [
        np.ones((len(rows), 1)),
        np.eye(len(_FORMS))[forms],
        topics[papers],
        (before[:, None] == cues) | (after[:, None] == cues),
        is_passing[:, None],
    ]
    inputs, widths = np.hstack(parts), [part.shape[1] for part in parts]
    pulls = np.repeat([_TERM_PULL, _FORM_PULL, _TOPIC_PULL, _CUE_PULL, _PASSING_PULL], widths)
    expected = np.array([0, *prior.by_form, *prior.by_topic, *[0] * len(cues), _PASSING])
    # Each use counts once more without its topic, as short texts are, so that the rest is learned.
    blind = np.hstack([part * (part is not parts[2]) for part in parts])
    both = np.vstack([inputs, blind]), np.tile(labels, 2)
    weighed = np.concatenate([shares * (1 - _BLIND_SHARE), shares * _BLIND_SHARE])
    weights = logistic_regression(*both, expected, expected, pulls, weighed)
    shared, by_form, by_topic, by_cue, _ = np.split(weights, np.cumsum(widths[:-1]))
    kept = {cue: w for cue, w in zip(cues, by_cue, strict=True) if abs(w) >= _LEAST_CUE_WEIGHT}
    record = Record((shared + by_form).tolist(), by_topic.tolist(), packed_cues(kept))
    agreed = shares * labels
    return record, agreed @ sigmoid(inputs[:, :-1] @ weights[:-1]) / (agreed.sum() or 1)
