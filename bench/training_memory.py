"""The peak memory of `kipfast train` on a million abstracts, sent through a pipe. POSIX only.

    python bench/training_memory.py

The abstracts are real ones, repeated. In each copy some words, in the text and the keywords alike,
get an ending from an unbounded Zipf distribution, so new words and keywords never stop coming.
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import orjson

import kipfast

PAPERS = Path(__file__).resolve().parents[2] / "shared/data/gold/bio-abstracts.train.jsonl.gz"
CHANGED_TEXT_WORDS = 6
CHANGED_KEYWORD_WORDS = 2
SHORTEST_CHANGED = 6
ZIPF_SHAPE = 0.15
LETTERS = str.maketrans("0123456789", "bcdfgklmnp")


def varied(papers, count):
    chance = random.Random(0)

    def some(text, most):
        words = [w for w in text.split() if len(w) >= SHORTEST_CHANGED and w.isalpha()]
        return chance.sample(words, min(most, len(words)))

    for number, paper in enumerate(islice(cycle(papers), count)):
        keywords = ";".join(paper.keyphrases)
        text = f"{paper.body} Study {number}."
        title = paper.title
        changed = some(text, CHANGED_TEXT_WORDS)
        changed += some(keywords.replace(";", " "), CHANGED_KEYWORD_WORDS)
        for word in changed:
            new = word + str(int(chance.paretovariate(ZIPF_SHAPE)))[:9].translate(LETTERS)
            title, text, keywords = (part.replace(word, new) for part in (title, text, keywords))
        yield {"id": number, "title": title, "text": text, "keyphrases": keywords.split(";")}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--abstracts", type=int, default=1_000_000)
    count = parser.parse_args().abstracts
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "kipfast", "train", "-", "-o", f"{folder}/trained.kip"]
        with subprocess.Popen([*command, "--phrases", "mesh"], stdin=subprocess.PIPE) as process:
            keywords = set()
            for row in varied(list(kipfast.read(PAPERS)), count):
                keywords.update(row["keyphrases"])
                process.stdin.write(orjson.dumps(row) + b"\n")
    if process.returncode:
        sys.exit(process.returncode)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{count:,} abstracts with {len(keywords):,} distinct keywords")
    print(f"peak {peak / 1e6:,.0f} MB, {usage.ru_utime + usage.ru_stime:,.0f} s of processor time")


if __name__ == "__main__":
    main()
