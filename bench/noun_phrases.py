"""The tagger and the noun phrase extractor against tagged corpora: a Markdown table."""

import re
import sys
from pathlib import Path

import kipfast

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tools"), str(ROOT.parent / "shared")]

import corpora  # noqa: E402
import yardstick  # noqa: E402

_LEADING = ("DT", "PDT", "PRP$", "POS", "CD", "WDT", "WP$")


def our_spans(tokens):
    letters = "".join({"NOUN": "N", "ADJ": "A"}.get(tag, ".") for _, tag in kipfast.tag(tokens))
    return {match.span() for match in re.finditer("A*N+", letters)}


def chunk_spans(sentence):
    """Noun chunks that hold a noun, without their leading determiners and numbers."""
    marks = "".join(chunk[0] if chunk.endswith("-NP") else "." for _, _, chunk in sentence)
    for match in re.finditer("BI*", marks):
        start, end = match.span()
        while start < end and sentence[start][1] in _LEADING:
            start += 1
        if any(tag.startswith("NN") for _, tag, _ in sentence[start:end]):
            yield start, end


def against_chunks(sentences):
    """Precision and recall of exact spans, then of spans that end on the chunk's last word."""
    pairs = [(our_spans([row[0] for row in each]), set(chunk_spans(each))) for each in sentences]
    found, wanted = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    exact = sum(len(ours & theirs) for ours, theirs in pairs)
    heads = sum(len({e for _, e in ours} & {e for _, e in theirs}) for ours, theirs in pairs)
    return [f"{hits / found:.2f} / {hits / wanted:.2f}" for hits in (exact, heads)]


def main():
    print("| | tag runs, F1 | chunks, exact P / R | chunks, same head P / R |")
    print("|---|--:|--:|--:|")
    for name in ("genia_dev", "craft_dev", "ewt_dev", "conll2000_test"):
        sentences = list(corpora.sentences(corpora.DEFAULT_DATA, name))
        f1 = yardstick.noun_phrase_f1(
            ([tag for _, tag, _ in each] for each in sentences),
            ([tag for _, tag in kipfast.tag([row[0] for row in each])] for each in sentences),
        )
        chunks = ["", ""] if name == "ewt_dev" else against_chunks(sentences)
        print(f"| {name} | {f1:.3f} | {' | '.join(chunks)} |")


if __name__ == "__main__":
    main()
