"""`kipfast extract` as a whole process. Prints the tables of docs/benchmarks.md, "Commands".

    python bench/commands.py SCRATCH [--release VENV] [--only PART...] [--inputs WORD...]

SCRATCH needs 4 GB, and the inputs made there are kept for the next time. Without --release, the
last release is built there from git history.
"""

import argparse
import csv
import filecmp
import shlex
import shutil
import time
from functools import cache
from pathlib import Path

import orjson
import pyarrow.parquet
from isal import igzip
from processes import KIPFAST, PUBMED_PARSER, RELEASE, ROOT, best_of, print_table, release

import kipfast

DATA = ROOT.parent / "shared" / "data"
PUBMED = [DATA / "medline" / f"pubmed{name}.xml.gz" for name in ("21n1298", "20n0014")]
COPIES = 8
COLUMNS = ("id", "title", "abstract")
FORMATS = {"JSON Lines": "jsonl", "CSV": "csv", "Parquet": "parquet"}


def record_of(document):
    return dict(zip(COLUMNS, document, strict=False))


@cache
def records():
    """Of both PubMed files, so that not every word is soon known."""
    documents = (each for path in PUBMED for each in kipfast.read(path, account=kipfast.Account()))
    return list(map(record_of, documents))


def write_table(path, rows):
    if path.suffix == ".jsonl":
        path.write_bytes(b"\n".join(map(orjson.dumps, rows)))
    elif path.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    elif path.suffix == ".xlsx":
        from kipfast.writers.workbook import Sheet, write_workbook

        with open(path, "wb") as file:
            write_workbook(file, Sheet(COLUMNS, map(list, map(dict.values, rows))))
    else:
        with open(path, "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([rows[0], *map(dict.values, rows)])


def write_pubmed(path, copies=COPIES // 2):
    head, tag, rest = igzip.decompress(PUBMED[0].read_bytes()).partition(b"<PubmedArticle>")
    body, end, _ = (tag + rest).rpartition(b"</PubmedArticleSet>")
    pack = igzip.compress if path.suffix == ".gz" else bytes
    with open(path, "wb") as file:
        file.writelines([pack(head), *[pack(body)] * copies, pack(end)])


def copies_of(pattern, times):
    def write(folder):
        for number in range(times):
            (folder / str(number)).mkdir(parents=True)
            for path in DATA.glob(pattern):
                shutil.copy(path, folder / str(number))

    return write


def shards(suffix, size):
    def write(folder):
        folder.mkdir()
        rows = records() * 2
        for start in range(0, len(rows), size):
            write_table(folder / f"{start}{suffix}", rows[start : start + size])

    return write


def write_texts(folder, count=20_000):
    folder.mkdir()
    for number, row in enumerate(records()[:count]):
        (folder / f"{number}.txt").write_text(f"{row['title']}\n\n{row['abstract']}", "utf-8")


def write_large_table(path):
    write_table(path, records() * (COPIES // 2))


INPUTS = {
    "one file of PubMed XML, gzip": ("large.xml.gz", write_pubmed),
    "one file of PubMed XML": ("large.xml", write_pubmed),
    **{f"one file of {name}": (f"large.{end}", write_large_table) for name, end in FORMATS.items()},
    "files of PubMed XML, gzip": ("pubmed", copies_of("medline/pubmed2*.gz", 2)),
    "files of JATS": ("jats", copies_of("jats/*", 500)),
    "files of RIS": ("ris", copies_of("exports/asreview_[cesw]*.ris", 700)),
    "files of PubMed's text": ("nbib", copies_of("exports/*.nbib", 500)),
    "files of BibTeX": ("bibtex", copies_of("exports/*.bib", 400)),
    "files of PDF": ("pdf", copies_of("pdf/*.pdf", 30)),
    "files of Excel": ("excel", shards(".xlsx", 5000)),
    "files of Parquet": ("parquet", shards(".parquet", 5000)),
    "files of plain text": ("text", write_texts),
}


def made(name, write):
    path, draft = options.scratch / name, options.scratch / f"draft-{name}"
    if not path.exists():
        shutil.rmtree(draft, ignore_errors=True)
        write(draft)
        draft.rename(path)
    return path


def extract(path, output, *more, program=KIPFAST):
    return [*program, "extract", path, "-o", options.scratch / output, *more]


def one_core():
    old = release(options.release, options.scratch)
    for path in [*PUBMED, ROOT / "examples" / "abstract.txt"]:
        lines = [
            extract(path, f"out.{end}", program=program)
            for end in FORMATS.values()
            for program in (KIPFAST, old)
        ]
        usages = best_of(options.rounds, *((line, 1) for line in lines))
        print_table(
            [f"`{path.name}`", "Seconds", "× JSON Lines' time", f"× {RELEASE}", "Peak MB"],
            (
                [
                    f"to {name}",
                    f"{now.seconds:.2f}",
                    f"{now.seconds / usages[0].seconds:.2f}",
                    f"{before.seconds / now.seconds:.2f}",
                    f"{now.peak_megabytes:.0f}",
                ]
                for name, now, before in zip(FORMATS, usages[::2], usages[1::2], strict=True)
            ),
        )


def peer():
    runs = (extract(PUBMED[0], "out.jsonl"), 1), ([*PUBMED_PARSER, PUBMED[0]], 1)
    ours, theirs = best_of(2, *runs)
    print(
        f"\n`pubmed_parser` takes {theirs.seconds / ours.seconds:.1f} times as long only to parse."
    )


def inflating(path):
    packed = [each for each in (path, *path.rglob("*")) if each.suffix == ".gz"]
    started = time.process_time()
    for each in packed:
        with igzip.open(each) as file:
            while file.read(1 << 18):
                pass
    return time.process_time() - started


def two_cores():
    def row(name):
        path = made(*INPUTS[name])
        runs = [(extract(path, f"{cores}.jsonl"), cores) for cores in (1, 2)]
        one, two = best_of(options.rounds, *runs)
        assert filecmp.cmp(options.scratch / "1.jsonl", options.scratch / "2.jsonl", shallow=False)
        serial = (two.own_seconds - inflating(path)) / two.cpu_seconds
        gain, peak = one.seconds / two.seconds, two.peak_megabytes
        return name, f"{one.seconds:.1f}", f"{gain:.2f}", f"{serial:.2f}", f"{peak:.0f}"

    names = [name for name in INPUTS if any(word in name for word in options.inputs)]
    header = "Input", "Seconds on one core", "Two cores against one", "Serial share", "Peak MB"
    print_table(header, map(row, names))


def ceiling():
    """What this machine's second core gives to work that shares nothing."""
    lines = [shlex.join(map(str, extract(PUBMED[0], f"{n}.jsonl", "-j1"))) for n in (1, 2)]
    both = ["sh", "-c", " & ".join([*lines, "wait"])]
    one, two = best_of(options.rounds, (["sh", "-c", lines[0]], 1), (both, 2))
    print(f"\nTwo separate commands at once give {2 * one.seconds / two.seconds:.2f}.")


def memory():
    paths = PUBMED[0], made("ten.xml.gz", lambda path: write_pubmed(path, 10))
    small, large = best_of(1, *((extract(path, "out.jsonl"), 2) for path in paths))
    print(
        f"\nOn two cores the largest process takes {small.peak_megabytes:.0f} MB for"
        f" `{PUBMED[0].name}`, and {large.peak_megabytes:.0f} MB for ten times as much."
    )


def kept_columns():
    path = made("export.csv", lambda path: write_table(path, records()[:20_000]))
    ends = [*FORMATS.values(), "xlsx"]
    lines = [extract(path, f"out.{e}", *more) for e in ends for more in ([], ["--keep-columns"])]
    seconds = [f"{each.seconds:.2f}" for each in best_of(2, *((line, 1) for line in lines))]
    print_table(
        ["20,000 rows of CSV, in seconds", "`extract`", "with `--keep-columns`"],
        zip(
            [f"to {name}" for name in (*FORMATS, "Excel")], seconds[::2], seconds[1::2], strict=True
        ),
    )


if __name__ == "__main__":
    parts = {f.__name__: f for f in (one_core, peer, two_cores, ceiling, memory, kept_columns)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--release", type=Path, help=f"a virtual environment that has {RELEASE}")
    parser.add_argument("--only", nargs="*", choices=parts, default=parts, help="none makes inputs")
    parser.add_argument("--inputs", nargs="+", default=[""], help="words of two_cores' rows")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    options.scratch.mkdir(parents=True, exist_ok=True)
    for each in () if options.only else INPUTS.values():
        made(*each)
    for part in options.only:
        parts[part]()
