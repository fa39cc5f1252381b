"""Feed mutated text, glossaries and input files to kipfast, best under a checked build.

Anything but a result or a clear error stops the run; `--seed` repeats it. .ci/run shows how to
load the sanitizers.
"""

import argparse
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import corpora

import kipfast
from kipfast._core.totals import Totals
from kipfast._support.container import Container, pack
from kipfast.scoring.indexing import bundled_indexing
from kipfast.scoring.model import Model
from kipfast.sources import read_entries

PIECES = [
    *" \n\r\0.,-'’+&#/:@()[];%Aas19βİ\u0301\u2029\ud800😀ﬃ㎒",
    "'s",
    "www.",
    "://",
    "10.1234/",
]
PIECES += [" (AB) ", " et al., 2004)", "METHODS:", " E. coli", "-induced", " of ", " A "]
DOUBTFUL = "heart", "men", "risk", "age", "failure"
SAMPLE_BYTES = 6000


def mutated(sample, pieces, chance: random.Random):
    """The same for text and for bytes: cut, repeat, insert and replace."""
    for _ in range(chance.choice((1, 2, 5, 40))):
        start = chance.randrange(len(sample) + 1)
        end = start + chance.choice((0, 1, 1, 4, 50, 2000))
        middle = chance.choice((chance.choice(pieces), sample[start:end][:60]))
        sample = sample[:start] + middle * chance.choice((0, 1, 1, 2, 33, 130)) + sample[end:]
    return sample


class Targets:
    def __init__(self, data: Path, folder: Path) -> None:
        self.folder = folder
        self.texts = [
            each.text for each in kipfast.read(corpora.ROOT / "examples/pubmed_sample.xml")
        ]
        self.extractors = [
            kipfast.Extractor(),
            kipfast.Extractor(max_words=32, stop_words=["of", "cell"]),
            kipfast.Extractor(scoring="paper", min_words=2),
        ]
        model = Model.build(Totals([("cell", range(8))]), self.extractors[0].glossary.model.rankers)
        phrases = [each.text for each in kipfast.extract(self.texts[0], 30)]
        entries = [kipfast.Entry(phrase, id=f"X{i}") for i, phrase in enumerate(phrases)]
        entries += [kipfast.Entry(word, id=f"D{word}", source="mesh") for word in DOUBTFUL]
        glossary = kipfast.Glossary.build(entries, model=model, indexing=bundled_indexing())
        self.sample = Container(glossary.to_bytes(), "sample")
        files = [*data.glob("exports/*"), *data.glob("jats/*"), *data.glob("medline/*.xml")]
        files += data.glob("mesh/nlm-formats/*")
        if not files:
            raise SystemExit(f"no sample files under {data}; name the folder with --data")
        self.files = [(file.suffix, file.read_bytes()) for file in sorted(files)]

    def text(self, chance: random.Random) -> None:
        text = mutated(chance.choice(self.texts)[: chance.choice((3, 70, 5000))], PIECES, chance)
        for each in chance.choice(self.extractors).extract(text, top_percent=100):
            assert each.text in {text[start:end] for start, end in each.spans}
            assert each.key
            assert 0 <= each.score <= 1
            assert each.concept != ""
        assert all(each.text == text[each.start : each.end] for each in kipfast.mentions(text))
        assert all(0 < each.score <= 1 for each in kipfast.headings(text, top_percent=100))
        kipfast.tag(text.split())
        kipfast.normal_form(text)

    def glossary(self, chance: random.Random) -> None:
        """With a right checksum, which damage alone would never leave."""
        name = chance.choice(
            [name for name in self.sample.sections if not name.endswith((".trie", "papers"))]
        )
        section = bytearray(self.sample.sections[name])
        for _ in range(chance.choice((1, 3, 50))):
            place = chance.randrange(chance.choice((16, len(section))))
            section[place] = chance.choice((0, 255, chance.randrange(256), *b"9e-"))
        data = pack(self.sample.metadata, {**self.sample.sections, name: bytes(section)})
        with suppress(kipfast.GlossaryError):
            extractor = kipfast.Extractor(kipfast.Glossary.from_bytes(data))
            assert all(each.as_dict() for each in extractor.extract(self.texts[0], 100))
            assert all(
                map(repr, (*extractor.mentions(self.texts[0]), *extractor.headings(self.texts[0])))
            )

    def file(self, chance: random.Random) -> None:
        suffix, content = chance.choice(self.files)
        pieces = [bytes([byte]) for byte in b'<>&"\n\r\t,;\0\xff\xc3- '] + [
            b"<i>",
            b"]]>",
            b"PMID- ",
        ]
        path = self.folder / f"input{suffix}"
        path.write_bytes(mutated(content[: chance.choice((SAMPLE_BYTES, None))], pieces, chance))
        for reader in (kipfast.read, read_entries):
            with suppress(kipfast.ReadError):
                list(reader(path))


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--seconds", type=float, default=60, help="for each target")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        targets = Targets(arguments.data, Path(folder))
        for target in (targets.text, targets.glossary, targets.file):
            seed, deadline = arguments.seed, time.monotonic() + arguments.seconds
            try:
                while time.monotonic() < deadline:
                    target(random.Random(seed))
                    seed += 1
            finally:
                print(f"{target.__name__}: reached seed {seed:,}", flush=True)


if __name__ == "__main__":
    main()
