import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kipfast import Entry, Glossary
from kipfast._core.statistics import build_statistics_table
from kipfast._core.totals import Totals
from kipfast.glossary.compiler import Compiler
from kipfast.glossary.growing import compiled_with, extended
from kipfast.glossary.tables import PREFIX
from kipfast.training.sampling import Reservoir

keys = st.lists(st.sampled_from(["gout", "toe", "pain", "痛风"]), min_size=1, max_size=3).map(
    " ".join
)
tables = st.dictionaries(keys, st.tuples(*[st.integers(0, 5) | st.integers(0, 10**6)] * 8))


def evidence(row):
    return max(row[0], row[6], row[5] // 2) + 2 * row[2]


@given(tables)
def test_totals_are_stored_whole(rows):
    totals = Totals(rows.items())
    assert totals.table() == build_statistics_table(rows.items())
    again = Totals.of_lines(totals.lines())
    assert dict(again.rows(0)) == {key: row for key, row in rows.items() if any(row)}


@pytest.mark.parametrize("line", [b"gout", b"gout\t", b"gout\t1 2 3", b"gout\t1 2 3 4 5 6 7 x"])
def test_a_line_without_its_counts_is_refused(line):
    with pytest.raises(ValueError, match="counts"):
        Totals.of_lines([line])


@given(tables, tables, st.integers(0, 9))
def test_what_is_added_can_be_left_out_again(first, second, least):
    totals, more = Totals(first.items()), Totals(second.items())
    totals.absorb(more)
    assert dict(totals.rows(0)).keys() == first.keys() | second.keys()
    rest = dict(totals.rest(more, least).rows(0))
    kept = {key: row for key, row in first.items() if evidence(row) >= least}
    assert rest == {key: kept.get(key, (0,) * 8) for key in second}


@given(tables, st.integers(0, 6))
def test_the_best_attested_are_kept(rows, most):
    best, least = Totals.best_of(Totals(rows.items()), most, 2)
    levels = sorted(map(evidence, rows.values()), reverse=True)
    assert least == max([2, *(level + 1 for level in levels[most:])])
    assert dict(best.rows(0)) == {key: row for key, row in rows.items() if evidence(row) >= least}


@given(st.sets(keys, min_size=1), st.sets(keys))
def test_weights_without_phrases_are_as_if_built_without(staying, leaving):
    less = Glossary.build(staying | leaving).weights.without(leaving - staying)
    built = Glossary.build(staying).weights
    assert less.word_groups == built.word_groups
    for key in {*staying, *leaving, "gout", "toe", "pain"}:
        ours, theirs = less.row(key), built.row(key)
        assert (ours[0] | PREFIX, *ours[1:]) == (theirs[0] | PREFIX, *theirs[1:])


def test_a_sample_is_even():
    reservoir = Reservoir(1000, random.Random(0))
    for number in range(10_000):
        reservoir.offer(number)
    assert (reservoir.seen, len(set(reservoir.kept))) == (10_000, 1000)
    assert 450 < sum(number < 5000 for number in reservoir.kept) < 550


def test_descent_finds_a_rule_and_its_rate():
    """Rows that are visited seldom weigh the more, or the rare label would be overrated."""
    np = pytest.importorskip("numpy")
    from kipfast.training.descent import Descent, Pace, blank_parameters
    from kipfast.training.examples import Lists

    chance = np.random.default_rng(0)
    features = chance.normal(5, 3, (1000, 16, 2)).astype(np.float32)
    categories = chance.integers(0, 3, (1000, 16, 1), np.uint8)
    logits = features[..., 0] - 12 + 3 * (categories[..., 0] == 2)
    labels = (chance.random(logits.shape) < 1 / (1 + np.exp(-logits))).astype(np.float32)
    least = (np.logaddexp(0, logits) - logits * labels).sum(1).mean()
    lists = Lists(features, categories, labels, np.ones_like(labels))
    descent = Descent(lists, blank_parameters(2, 1))
    losses = descent.losses(descent.fit(Pace(0.02, 0.1, 20)), np.arange(1000))
    assert losses.mean() == pytest.approx(least, rel=0.03)


@given(st.sets(keys), st.sets(keys), st.sets(keys))
def test_extending_a_glossary_equals_compiling_it_again(terms, phrases, chosen):
    entries = [Entry(term, (), f"D{len(term)}", ("C01",), "mesh") for term in terms] + [*phrases]
    keywords = [Entry(keyword, source="keywords") for keyword in chosen]
    files = [
        (Glossary.assemble(metadata, sections, 10, 2, "general").to_bytes(), joined)
        for metadata, sections, joined in (
            extended(Glossary.build(entries), keywords),
            compiled_with(Compiler().add(entries), keywords),
        )
    ]
    assert files[0] == files[1]


@pytest.mark.parametrize("finalists", [1, 16, 37])
def test_the_gradient_is_that_of_the_loss(finalists):
    """Dropping units at random leaves the mean alone where the output is nearly linear."""
    np = pytest.importorskip("numpy")
    from kipfast._core.gradients import HIDDEN_UNITS, Layout, Objective

    chance, cases, first_row = np.random.default_rng(0), np.arange(3), Layout.FIRST_FEATURE_ROW + 2
    features = chance.normal(0, 1, (3, finalists, 2)).astype(np.float32)
    rows = chance.integers(first_row, first_row + 3, (3, finalists, 2), np.uint16)
    labels = chance.integers(0, 2, (3, finalists)).astype(np.float32)
    present, visits = chance.random(labels.shape, np.float32), np.ones_like(labels)
    weights = chance.normal(0, 0.1, (first_row + 3, HIDDEN_UNITS)).astype(np.float32)
    objective, gradient = Objective(features, rows, labels, present, visits), np.zeros_like(weights)
    for _ in range(1000):
        objective.add_gradient(weights, cases, gradient)

    def loss(weights):
        objective.find_logits(weights, cases, logits := np.empty_like(labels))
        return ((np.logaddexp(0, logits, dtype=float) - logits * labels) * present).sum()

    for row in range(len(weights)):
        step = np.zeros_like(weights)
        step[row] = 1e-4 * np.sign(gradient[row])
        rise = (loss(weights + step) - loss(weights - step)) / 2
        assert (gradient * step).sum() / 1000 == pytest.approx(rise, rel=0.05, abs=1e-7)
