"""Times every feature through every interface, on inputs that nothing was tuned to.

python bench/interfaces.py > bench/interfaces.md
"""

import gzip
import platform
import sys
import tempfile
import time
import warnings
from collections import deque
from pathlib import Path

import pandas
import polars
import pyarrow
import spacy
from commands import record_of, write_table, write_texts
from processes import KIPFAST, measure

import kipfast
from kipfast.dropin.keybert import KeyBERT
from kipfast.dropin.rake_nltk import Rake
from kipfast.dropin.yake import KeywordExtractor
from kipfast.sklearn import KeyphraseVectorizer

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
WHOLE_FILE = DATA / "medline" / "pubmed20n0014.xml.gz"
SIZES = ("a title", "an abstract", "a full paper", "a whole file")
SAMPLES = 3000, 3000, 50  # of the first three sizes
SLOW_SHARE = 5  # the features that are for one text at a time get this many times fewer
LONGEST_CELL = 32_000  # that Excel holds
COPIES = 20  # of the small exports


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(title, *cells):
    print(f"\n## {title}\n")
    row("", *cells)
    row("---", *["--:"] * len(cells))


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def each(function):
    return lambda texts: deque(map(function, texts), 0)


def library(profile):
    extractor, rake, nlp = kipfast.Extractor(), Rake(), spacy.blank("en")
    component = nlp.add_pipe("kipfast")

    def explain(text):
        return [extractor.explain(text, best) for best in extractor.extract(text, 1)]

    def many(function):
        return lambda texts: deque(function(texts, 1), 0)

    def column(kind=pyarrow.array, **options):
        return lambda texts: kipfast.extract_column(kind(texts), workers=1, **options)

    return {
        "`extract`": each(extractor.extract),
        "`extract`, paper scoring": each(kipfast.Extractor(scoring="paper").extract),
        "`extract`, with a profile": each(kipfast.Extractor(profile=profile).extract),
        "`extract`, every candidate": each(lambda text: extractor.extract(text, top_percent=100)),
        "`extract_many`": many(extractor.extract_many),
        "`mentions`": each(extractor.mentions),
        "`mentions_many`": many(extractor.mentions_many),
        "`headings`": each(extractor.headings),
        "`headings_many`": many(extractor.headings_many),
        "`extract_column`, Arrow": column(),
        "`extract_column`, pandas": column(pandas.Series),
        "`extract_column`, Polars": column(polars.Series),
        "`extract_column`, only the concepts": column(only="concept"),
        "`extract_column`, with concepts' names": column(fields=["concept_name"]),
        "`extract_column`, with mentions": column(fields=["mentions"]),
        "`extract_column`, with headings": column(fields=["headings"]),
        "`topics`": lambda texts: kipfast.topics(texts, workers=1).terms,
        "`noun_phrases`": each(kipfast.noun_phrases),
        "`tag`": each(kipfast.tag),
        "`explain`*": each(explain),
        "notebook HTML*": each(lambda text: extractor.extract(text)._repr_html_()),
        "YAKE drop-in": each(KeywordExtractor().extract_keywords),
        "KeyBERT drop-in": each(KeyBERT().extract_keywords),
        "rake-nltk drop-in": each(
            lambda text: (rake.extract_keywords_from_text(text), rake.get_ranked_phrases())
        ),
        "spaCy's tokenizer alone*": each(nlp.make_doc),
        "spaCy, with its tokenizer*": each(lambda text: component(nlp.make_doc(text))),
        "`KeyphraseVectorizer`": lambda texts: KeyphraseVectorizer().fit_transform(texts),
    }


def time_library(documents, papers, folder):
    abstracts = [each for each in documents if each.body]
    profile = kipfast.Profile(folder / "library.profile")
    profile.learn(each.text for each in abstracts[:500])
    inputs = [e.title for e in abstracts], [e.text for e in abstracts], [e.text for e in papers]
    heading("The library: µs for a text, and seconds for the file", *SIZES)
    for name, work in library(profile).items():
        share = SLOW_SHARE if name.endswith("*") else 1
        some = [texts[: count // share] for texts, count in zip(inputs, SAMPLES, strict=True)]
        cells = [f"{min(seconds(work, t) for _ in range(2)) / len(t) * 1e6:,.0f}" for t in some]
        whole = "" if share > 1 else f"{seconds(work, [each.text for each in documents]):.2f}"
        row(name.rstrip("*"), *cells, whole)


def write_inputs(documents, paper, folder):
    """Each size as CSV, alone in a folder, with keywords for `train` and `evaluate`."""
    first = next(each for each in documents if each.body)
    for size, some in zip(
        SIZES, ([first._replace(body="")], [first], [paper], documents), strict=True
    ):
        path = folder / size / "records.csv"
        path.parent.mkdir()
        rows = [
            record_of(each) | {"year": each.year, "keywords": "; ".join(each.title.split()[:2])}
            for each in some
        ]
        write_table(path, rows)
        yield path


COMMANDS = (
    "extract FILE -o out.jsonl",
    "extract FILE -o out.csv",
    "extract FILE -o out.parquet",
    "extract FILE -o out.xlsx",
    "extract FILE -o out.jsonl --fields mentions",
    "extract FILE -o out.jsonl --fields headings",
    "extract FILE -o out.jsonl --fields all",
    "extract FILE -o out.csv --fields all",
    "extract FILE -o out.parquet --fields all",
    "extract FILE -o out.jsonl --keep-columns",
    "extract FILE -o out.csv --keep-columns",
    "extract FILE -o out.parquet --keep-columns",
    "extract FILE -o out.xlsx --keep-columns",
    "phrases FILE -o out.jsonl",
    "topics FILE -o out.csv",
    "topics FILE -o out.html",
    "corpus DIR -o out.run",
    "corpus DIR -o out.run --counts out.csv",
    "topics out.run -o out.html",
    "corpus DIR -o out.full --fields mentions,headings",
    "evaluate FILE",
    "learn FILE --profile out.profile",
    "train FILE -o out.kip",
    "glossary build FILE --min-documents 1 -o out.kip",
)


def time_commands(paths):
    def cell(command, path):
        places = {"FILE": path, "DIR": path.parent}
        line = [
            f"{path.parent} {word}" if word.startswith("out.") else places.get(word, word)
            for word in command.split()
        ]
        return f"{measure(*KIPFAST, *line).cpu_seconds:.2f}"

    heading("Commands: seconds for the whole process, on one core", *SIZES)
    for command in COMMANDS:
        row(f"`{command}`", *(cell(command, path) for path in paths))


def time_readers(documents, folder):
    (folder / "whole.xml").write_bytes(gzip.decompress(WHOLE_FILE.read_bytes()))
    tables = {"JSON Lines": "jsonl", "CSV": "csv", "Parquet": "parquet", "Excel": "xlsx"}
    for end in tables.values():
        write_table(folder / f"whole.{end}", list(map(record_of, documents)))
    write_texts(folder / "texts", 3000)
    exports = DATA / "exports"
    large = {
        "PubMed XML, gzip": WHOLE_FILE,
        "PubMed XML": folder / "whole.xml",
        **{name: folder / f"whole.{end}" for name, end in tables.items()},
        "text files": folder / "texts",
    }
    small = {
        "PubMed's text format": exports / "pubmed-balloongui-set.nbib",
        "RIS": exports / "asreview_scopus.ris",
        "BibTeX": exports / "scopus.bib",
        "EndNote's XML": exports / "jabref_endnote.xml",
        "Scopus's CSV": exports / "asreview_scopus.csv",
        "OpenAlex's JSON": exports / "openalex_api_page.json",
        "JATS": DATA / "jats",
        "PDF": DATA / "pdf",
    }

    def reading(path, times, **options):
        found = (each for _ in range(times) for each in kipfast.read(path, **options))
        return seconds(deque, found, 0) / times

    heading("Readers: µs for a document", "documents", "text alone", "every field")
    for name, path in (large | small).items():
        count, times = sum(1 for _ in kipfast.read(path)), COPIES if name in small else 1
        both = reading(path, times, fields=()), reading(path, times)
        row(name, f"{count:,}", *(f"{each / count * 1e6:,.0f}" for each in both))


def time_page(paths, folder):
    from kipfast.review.review import Review

    heading("The review page's server: ms", *SIZES)
    times = {"open the file": [], "show a document": []}
    for path in paths:
        started = time.process_time()
        review = Review(kipfast.read(path), kipfast.Profile(folder / "page.profile"))
        times["open the file"].append(time.process_time() - started)
        times["show a document"].append(seconds(review.document, 0))
    for name, values in times.items():
        row(name, *(f"{value * 1e3:,.1f}" for value in values))


def main():
    warnings.simplefilter("ignore", kipfast.PassedOverWarning)
    documents = list(kipfast.read(WHOLE_FILE))
    papers = list(kipfast.read(DATA / "gold" / "is-fulltext.dev.jsonl.gz"))
    print("# Every feature through every interface\n")
    print(f"Made by `interfaces.py` on {platform.machine()}, Python {sys.version.split()[0]}.")
    print(f"Titles, abstracts and the whole file are the {len(documents):,} citations of")
    print(f"`{WHOLE_FILE.name}`; the papers are those of `is-fulltext.dev`.")
    print("Times are the processor's, and the library's extractors are warm.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        time_library(documents, papers, folder)
        paper = next(each for each in papers if len(each.body) < LONGEST_CELL)
        paths = list(write_inputs(documents, paper, folder))
        time_commands(paths)
        time_readers(documents, folder)
        time_page(paths, folder)


if __name__ == "__main__":
    main()
