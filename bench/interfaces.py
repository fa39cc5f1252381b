"""Times every feature through every interface, on inputs that nothing was tuned to.

python bench/interfaces.py > bench/interfaces.md
"""

import csv
import gzip
import json
import platform
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import pyarrow
import spacy
from processes import KIPFAST, measure

import kipfast
from kipfast.dropin.keybert import KeyBERT
from kipfast.dropin.rake_nltk import Rake
from kipfast.dropin.yake import KeywordExtractor
from kipfast.sklearn import KeyphraseVectorizer

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
WHOLE_FILE = DATA / "medline" / "pubmed20n0014.xml.gz"
SIZES = ("a title", "an abstract", "a full paper", "a whole file")
SLOW_CALLS = 1000  # of the features that are for one text at a time


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(title, *cells):
    print(f"\n## {title}\n")
    row("", *cells)
    row("---", *["--:"] * len(cells))


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def each(function):
    return lambda texts: deque(map(function, texts), 0)


def library(profile):
    extractor, rake, nlp = kipfast.Extractor(), Rake(), spacy.blank("en")
    component = nlp.add_pipe("kipfast")

    def explain(text):
        return [extractor.explain(text, best) for best in extractor.extract(text, 1)]

    return {
        "`extract`": each(extractor.extract),
        "`extract`, paper scoring": each(kipfast.Extractor(scoring="paper").extract),
        "`extract`, with a profile": each(kipfast.Extractor(profile=profile).extract),
        "`extract`, every candidate": each(lambda text: extractor.extract(text, top_percent=100)),
        "`extract_many`": lambda texts: deque(extractor.extract_many(texts, 1), 0),
        "`extract_column`": lambda texts: kipfast.extract_column(pyarrow.array(texts), workers=1),
        "`noun_phrases`": each(kipfast.noun_phrases),
        "`tag`": each(kipfast.tag),
        "`explain`*": each(explain),
        "notebook HTML*": each(lambda text: extractor.extract(text)._repr_html_()),
        "YAKE drop-in": each(KeywordExtractor().extract_keywords),
        "KeyBERT drop-in": each(KeyBERT().extract_keywords),
        "rake-nltk drop-in": each(
            lambda text: (rake.extract_keywords_from_text(text), rake.get_ranked_phrases())
        ),
        "spaCy, with its tokenizer*": each(lambda text: component(nlp.make_doc(text))),
        "`KeyphraseVectorizer`": lambda texts: KeyphraseVectorizer().fit_transform(texts),
    }


def time_library(documents, papers, folder):
    abstracts = [each for each in documents if each.body]
    profile = kipfast.Profile(folder / "library.profile")
    profile.learn(each.text for each in abstracts[:500])
    inputs = (
        [each.title for each in abstracts[:5000]],
        [each.text for each in abstracts[:5000]],
        [each.text for each in papers],
    )
    heading("The library: µs for a text, and seconds for the file", *SIZES)
    for name, work in library(profile).items():
        is_slow = name.endswith("*")
        some = [texts[:SLOW_CALLS] if is_slow else texts for texts in inputs]
        cells = [f"{min(seconds(work, t) for _ in range(2)) / len(t) * 1e6:,.0f}" for t in some]
        whole = "" if is_slow else f"{seconds(work, [each.text for each in documents]):.2f}"
        row(name.rstrip("*"), *cells, whole)


def write_inputs(documents, paper, folder):
    """Each size as JSON Lines, with a keyword so that `train` and `evaluate` have one."""
    first = next(each for each in documents if each.body)
    for size, some in zip(
        SIZES, ([first._replace(body="")], [first], [paper], documents), strict=True
    ):
        rows = ({**d._asdict(), "keyphrases": d.title.split()[:2]} for d in some)
        path = folder / f"{size}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        yield path


def time_commands(paths, folder):
    commands = {
        "extract, to JSON Lines": ["extract", "-o", "out.jsonl"],
        "extract, to CSV": ["extract", "-o", "out.csv"],
        "extract, to Parquet": ["extract", "-o", "out.parquet"],
        "phrases": ["phrases", "-o", "out.jsonl"],
        "evaluate": ["evaluate"],
        "learn": ["learn", "--profile", "out.profile"],
        "train": ["train", "-o", "out.kip"],
        "glossary build": ["glossary", "build", "--min-documents", "1", "-o", "out.kip"],
    }
    heading("Commands: seconds for the whole process, on one core", *SIZES)
    for name, words in commands.items():
        cells = []
        for path in paths:
            line = [folder / f"{path.stem} {w}" if w.startswith("out.") else w for w in words]
            cells.append(f"{measure(*KIPFAST, *line, path).seconds:.2f}")
        row(f"`{name}`", *cells)


def time_readers(documents, lines, folder):
    with open(folder / "whole.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "title", "abstract"), *(d[:3] for d in documents)])
    (folder / "whole.xml").write_bytes(gzip.decompress(WHOLE_FILE.read_bytes()))
    exports = DATA / "exports"
    paths = {
        "PubMed XML, gzip": WHOLE_FILE,
        "PubMed XML": folder / "whole.xml",
        "JSON Lines": lines,
        "CSV": folder / "whole.csv",
        "nbib": exports / "pubmed-balloongui-set.nbib",
        "RIS": exports / "asreview_pubmed.ris",
        "JATS": DATA / "jats",
        "PDF": DATA / "pdf",
    }
    heading("Readers", "documents", "µs for one")
    for name, path in paths.items():
        count = sum(1 for _ in kipfast.read(path))
        row(name, f"{count:,}", f"{seconds(deque, kipfast.read(path), 0) / count * 1e6:,.0f}")


def time_page(paths, folder):
    from kipfast.review.review import Review

    heading("The review page's server: ms", *SIZES)
    times = {"open the file": [], "show a document": []}
    for path in paths:
        started = time.perf_counter()
        review = Review(kipfast.read(path), kipfast.Profile(folder / "page.profile"))
        times["open the file"].append(time.perf_counter() - started)
        times["show a document"].append(seconds(review.document, 0))
    for name, values in times.items():
        row(name, *(f"{value * 1e3:,.1f}" for value in values))


def main():
    documents = list(kipfast.read(WHOLE_FILE))
    papers = list(kipfast.read(DATA / "gold" / "is-fulltext.dev.jsonl.gz"))
    print("# Every feature through every interface\n")
    print(f"Made by `interfaces.py` on {platform.machine()}, Python {sys.version.split()[0]}.")
    print(f"Titles, abstracts and the whole file are the {len(documents):,} citations of")
    print(f"`{WHOLE_FILE.name}`; the papers are those of `is-fulltext.dev`.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        time_library(documents, papers, folder)
        paths = list(write_inputs(documents, papers[0], folder))
        time_commands(paths, folder)
        time_readers(documents, paths[-1], folder)
        time_page(paths, folder)


if __name__ == "__main__":
    main()
