"""`kipfast evaluate` and `kipfast train` beside the last release's, on one core.

    python bench/training.py SCRATCH [--release VENV] [--only COMMAND]

Without --release, the last release is built in SCRATCH from git history. Times are the processor's.
"""

import argparse
import gzip
import json
from itertools import islice
from pathlib import Path

from processes import KIPFAST, RELEASE, ROOT, best_of, print_table, release

import kipfast

DATA = ROOT.parent / "shared" / "data"
CITATIONS = "citations"
HEADED = "citations with headings, which the release passes over"
# The papers, how many of them, further arguments, and the number of rounds.
CASES = {
    "evaluate": [
        ("inspec.test", 500, [], 3),
        ("bio-abstracts.train", 12_852, [], 1),
        ("bio-fulltext.train", 1_400, [], 1),
        (CITATIONS, 30_000, [], 1),
        (HEADED, 30_000, [], 1),
    ],
    "train": [
        ("inspec.train", 300, [], 2),
        ("inspec.train", 1_500, [], 2),
        ("bio-abstracts.train", 6_000, [], 1),
        ("bio-abstracts.train", 1_000, ["--phrases", "mesh"], 1),
        ("is-fulltext.train", 600, [], 1),
        (CITATIONS, 8_000, [], 1),
    ],
}


def citation(paper, has_headings):
    """With keywords as interfaces.py makes them up."""
    record = paper._asdict() | {"keyphrases": paper.title.split()[:2]}
    headings = [each.concept for each in record.pop("nlm_headings")]
    return record | {"nlm_headings": headings} if has_headings else record


def lines_of(name, count):
    if name in (CITATIONS, HEADED):
        papers = kipfast.read(DATA / "medline" / "pubmed20n0014.xml.gz", account=kipfast.Account())
        return [json.dumps(citation(each, name == HEADED)) + "\n" for each in islice(papers, count)]
    with gzip.open(DATA / "gold" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return list(islice(file, count))


def row(command, name, count, more, rounds):
    path = options.scratch / f"{name}-{count}.jsonl"
    if not path.exists():
        path.write_text("".join(lines_of(name, count)), encoding="utf-8")
    words = [command, path, *more, *["-o", options.scratch / "out.kip"] * (command == "train")]
    now, before = best_of(rounds, *(([*program, *words], 1) for program in (KIPFAST, old)))
    return (
        " ".join([f"{count:,}", name if name in (CITATIONS, HEADED) else f"of `{name}`", *more]),
        f"{now.cpu_seconds:.2f}",
        f"{before.cpu_seconds / now.cpu_seconds:.2f}",
        f"{now.peak_megabytes:.0f}",
        f"{before.peak_megabytes:.0f}",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--release", type=Path, help=f"a virtual environment that has {RELEASE}")
    parser.add_argument("--only", choices=CASES)
    options = parser.parse_args()
    options.scratch.mkdir(parents=True, exist_ok=True)
    old = release(options.release, options.scratch)
    for command in [options.only] if options.only else CASES:
        print_table(
            [f"`{command}`", "Seconds", f"× {RELEASE}", "Peak MB", f"{RELEASE}'s"],
            (row(command, *case) for case in CASES[command]),
        )
