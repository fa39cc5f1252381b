"""Times one way of extracting, in a process of its own, so that any release can run it.

    python bench/contenders.py NAME TEXTS.json

Prints the seconds of the better of two passes. kipfast remembers the words that it has met, so each
pass gets a new extractor, unless the name says that it is warm.
"""

import json
import sys
import time
import warnings
from functools import cache
from pathlib import Path

import kipfast

PASSES = 2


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
    import cire

    extractor = cire.Extractor("en", algorithm="tfidf", top_k=10)
    return lambda texts: consume(map(extractor.extract, texts))


def yake_rust():
    import yake_rust

    extractor = yake_rust.Yake(language="en")
    return lambda texts: [[(t, s) for t, s in extractor.get_n_best(x, n=10)] for x in texts]


def yake():
    import yake

    extractor = yake.KeywordExtractor(top=10)
    return lambda texts: [extractor.extract_keywords(text) for text in texts]


CONTENDERS = {
    "new": many,
    "warm": cache(many),
    "one by one": one_by_one,
    "two threads": lambda: many(workers=2),
    "paper scoring": lambda: many(scoring="paper"),
    "nyansasua": nyansasua,
    "yake-rust": yake_rust,
    "YAKE": yake,
}


def seconds(work, texts):
    started = time.perf_counter()
    work(texts)
    return time.perf_counter() - started


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    make, texts = CONTENDERS[sys.argv[1]], json.loads(Path(sys.argv[2]).read_bytes())
    print(min(seconds(make(), texts) for _ in range(PASSES)))
