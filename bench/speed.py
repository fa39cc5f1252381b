"""The library beside its peers and the last release. Prints docs/benchmarks.md, "The library".

    python bench/speed.py SCRATCH [--release VENV] [--rounds N]

The rows take turns, so that a drift in the machine's speed touches all, and each keeps its best
round. Without --release, the last release is built in SCRATCH from git history.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from processes import RELEASE, ROOT, best_of, print_table, release

import kipfast

DATA = ROOT.parent / "shared" / "data"
FIRST_TEXT = "Acute kidney injury is a common complication of cardiac surgery in children."
# A peer gets every n-th text, so that its pass takes about as long as ours.
STEPS = {"nyansasua": 7, "yake-rust": 70, "YAKE": 300}
FILES = {"recent": "pubmed21n1298.xml.gz", "1970s": "pubmed20n0014.xml.gz"}
RIVALS = (RELEASE, "yake-rust", "nyansasua")
OTHERS = {
    "warm": ("warm", "recent"),
    "`extract`, a call for each text": ("one by one", "recent"),
    "two threads": ("two threads", "recent"),
    "paper scoring": ("paper scoring", "recent"),
    "full papers": ("new", "papers"),
    "papers with broken words and TeX": ("new", "untidy"),
    "ten papers in one text": ("new", "tens"),
    "YAKE": ("YAKE", "recent"),
}


def read(*parts):
    documents = kipfast.read(DATA.joinpath(*parts), account=kipfast.Account())
    return [each for each in documents if each.body]


@cache
def inputs():
    recent, older = (read("medline", name) for name in FILES.values())
    papers = [each.text for each in read("gold", "bio-fulltext.dev.jsonl.gz")]
    papers += [each.text for each in read("gold", "bio-fulltext.train.jsonl.gz")[:768]]
    return {
        "recent": [each.text for each in recent],
        "1970s": [each.text for each in older],
        "titles": [each.title for each in recent],
        "papers": papers,
        "untidy": [each.text for each in read("gold", "is-fulltext.dev.jsonl.gz")],
        "tens": ["\n\n".join(papers[i : i + 10]) for i in range(0, len(papers), 10)],
    }


@cache
def saved(source, step):
    """The file of these texts, and their bytes."""
    texts, path = inputs()[source][::step], options.scratch / f"{source}-{step}.json"
    path.write_text(json.dumps(texts))
    return path, sum(len(text.encode()) for text in texts)


def bytes_a_second(name, source):
    python, contender = (old_python, "new") if name == RELEASE else (sys.executable, name)
    path, size = saved(source, STEPS.get(name, 1))
    line = [python, ROOT / "bench" / "contenders.py", contender, path]
    return size / float(subprocess.check_output(line))


def print_rates():
    sources = (*FILES, "titles")
    rows = [(name, source) for source in sources for name in ("new", *RIVALS)]
    rates = defaultdict(float)
    for row in [*rows, *OTHERS.values()] * options.rounds:
        rates[row] = max(rates[row], bytes_a_second(*row))
    print_table(
        ["`extract_many`, new", "Texts/s", *(f"× {name}" for name in RIVALS)],
        (
            [
                FILES.get(source, source),
                f"{rates['new', source] / saved(source, 1)[1] * len(inputs()[source]):,.0f}",
                *(f"{rates['new', source] / rates[name, source]:.3g}" for name in RIVALS),
            ]
            for source in sources
        ),
    )
    print_table(
        ["Against the first row", "Speed"],
        ([label, f"{rates[row] / rates['new', 'recent']:.3g}"] for label, row in OTHERS.items()),
    )


def print_starts():
    scripts = (
        f"import kipfast; kipfast.extract({FIRST_TEXT!r})[0].text",
        f"import yake; yake.KeywordExtractor().extract_keywords({FIRST_TEXT!r})[0]",
    )
    ours, theirs = best_of(options.rounds, *(([sys.executable, "-c", s], 1) for s in scripts))
    print(
        f"\nA new process takes {ours.seconds * 1e3:.0f} ms and {ours.peak_megabytes:.0f} MB to its"
        f" first result; YAKE takes {theirs.seconds / ours.seconds:.1f} times as long."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--release", type=Path, help=f"a virtual environment that has {RELEASE}")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    options.scratch.mkdir(parents=True, exist_ok=True)
    old_python = release(options.release, options.scratch)[0]
    print_rates()
    print_starts()
