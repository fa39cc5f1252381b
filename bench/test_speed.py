"""The library beside its peers, on real abstracts, reading each result's text and score.

    pytest bench/test_speed.py -s

kipfast remembers the words that it has met. Each timed pass gets a new extractor, which has met
none, except in the row marked warm. The ratios are printed at the end, from each row's best round.
"""

import sys
from pathlib import Path

import pytest
from processes import measure

import kipfast

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
ROUNDS = 9
FIRST_TEXT = "Acute kidney injury is a common complication of cardiac surgery in children."

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="needs the data in ../shared/data")

RATIOS = (
    ("extract_many", "yake-rust"),
    ("extract_many", "nyansasua"),
    ("extract_many", "YAKE"),
    ("extract_many, warm", "yake-rust"),
    ("extract_many, warm", "nyansasua"),
    ("extract_many, paper scoring", "extract_many"),
    ("extract", "extract_many"),
    ("two threads", "extract_many"),
    ("full papers", "extract_many"),
    ("ten papers in one text", "extract_many"),
    ("titles", "extract_many"),
    ("extract_many, 1970s", "yake-rust, 1970s"),
    ("extract_many, 1970s", "nyansasua, 1970s"),
    ("kipfast starts", "YAKE starts"),
)


@pytest.fixture(scope="module")
def rates():
    """Bytes of text a second, or starts a second."""
    found = {}
    yield found
    print()
    for ours, theirs in RATIOS:
        if ours in found and theirs in found:
            print(f"{ours} / {theirs}: {found[ours] / found[theirs]:.2f}x as fast")


def read(*parts):
    return [each for each in kipfast.read(DATA.joinpath(*parts)) if each.body]


@pytest.fixture(scope="module")
def inputs():
    recent = read("medline", "pubmed21n1298.xml.gz")
    papers = [each.text for each in read("gold", "bio-fulltext.dev.jsonl.gz")]
    papers += [each.text for each in read("gold", "bio-fulltext.train.jsonl.gz")[:768]]
    return {
        "abstracts": [each.text for each in recent],
        "titles": [each.title for each in recent],
        "1970s": [each.text for each in read("medline", "pubmed20n0014.xml.gz")],
        "papers": papers,
        "tens": ["\n\n".join(papers[i : i + 10]) for i in range(0, len(papers), 10)],
    }


@pytest.fixture
def timed(benchmark, rates):
    def run(name, texts, make, rounds=ROUNDS):
        benchmark.pedantic(lambda work: work(texts), setup=lambda: ((make(),), {}), rounds=rounds)
        seconds = benchmark.stats.stats.min
        rates[name] = sum(len(text.encode()) for text in texts) / seconds
        benchmark.extra_info["texts_per_second"] = len(texts) / seconds
        print(f"\n{name}: {len(texts) / seconds:,.0f} texts/s, {rates[name] / 1e6:.2f} MB/s")

    return run


def consume(results):
    for found in results:
        for each in found:
            each.text, each.score  # noqa: B018


def many(workers=1, **options):
    extractor = kipfast.Extractor(**options)
    return lambda texts: consume(extractor.extract_many(texts, workers))


def one_by_one():
    extract = kipfast.Extractor().extract
    return lambda texts: consume(map(extract, texts))


def nyansasua():
    extractor = pytest.importorskip("cire").Extractor("en", algorithm="tfidf", top_k=10)
    return lambda texts: consume(map(extractor.extract, texts))


def yake_rust():
    extractor = pytest.importorskip("yake_rust").Yake(language="en")
    return lambda texts: [[(t, s) for t, s in extractor.get_n_best(x, n=10)] for x in texts]


def yake():
    extractor = pytest.importorskip("yake").KeywordExtractor(top=10)
    return lambda texts: [extractor.extract_keywords(text) for text in texts]


@pytest.mark.benchmark(group="the library")
@pytest.mark.parametrize(
    ("name", "source", "make"),
    [
        ("extract_many", "abstracts", many),
        ("extract", "abstracts", one_by_one),
        ("two threads", "abstracts", lambda: many(workers=2)),
        ("extract_many, paper scoring", "abstracts", lambda: many(scoring="paper")),
        ("full papers", "papers", many),
        ("ten papers in one text", "tens", many),
        ("titles", "titles", many),
        ("extract_many, 1970s", "1970s", many),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_kipfast(timed, inputs, name, source, make):
    timed(name, inputs[source], make)


@pytest.mark.benchmark(group="the library")
def test_kipfast_warm(timed, inputs):
    work = many()
    timed("extract_many, warm", inputs["abstracts"], lambda: work)


@pytest.mark.benchmark(group="the peers, on every n-th text")
@pytest.mark.parametrize(
    ("name", "source", "make", "step"),
    [
        ("nyansasua", "abstracts", nyansasua, 8),
        ("yake-rust", "abstracts", yake_rust, 60),
        ("YAKE", "abstracts", yake, 200),
        ("nyansasua, 1970s", "1970s", nyansasua, 8),
        ("yake-rust, 1970s", "1970s", yake_rust, 60),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_peer(timed, inputs, name, source, make, step):
    timed(name, inputs[source][::step], make, rounds=5)


@pytest.mark.benchmark(group="a new process: import and first result")
@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("kipfast", f"import kipfast; kipfast.extract({FIRST_TEXT!r})[0].text"),
        ("YAKE", f"import yake; yake.KeywordExtractor().extract_keywords({FIRST_TEXT!r})[0]"),
    ],
    ids=["kipfast", "YAKE"],
)
def test_start(benchmark, rates, name, script):
    usages = []
    benchmark.pedantic(lambda: usages.append(measure(sys.executable, "-c", script)), rounds=ROUNDS)
    rates[f"{name} starts"] = 1 / min(usages).seconds
    print(f"\n{name}: {min(usages)}")
