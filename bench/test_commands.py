"""`kipfast extract` as a whole process on one core. Compare times within a group.

Peak memory and CPU time are in each benchmark's `extra_info`, and are printed with `-s`.
"""

import csv
import time
from collections import deque
from pathlib import Path

import orjson
import pyarrow.parquet
import pytest
from isal import igzip
from processes import KIPFAST, PUBMED_PARSER, measure

import kipfast

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PUBMED = DATA / "medline" / "pubmed21n1298.xml.gz"
CITATIONS = 20_788
COPIES = 10
COLUMNS = ("id", "title", "body")

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="needs the data in ../shared/data")


def run(benchmark, *line, rounds=3):
    usages = []
    benchmark.pedantic(lambda: usages.append(measure(*line)), rounds=rounds)
    benchmark.extra_info.update(min(usages)._asdict())
    print(f"\n{benchmark.name}: {min(usages)}")


def lines_in(path):
    with open(path, "rb") as file:
        return sum(1 for _ in file)


@pytest.mark.benchmark(group="one PubMed file, whole process")
class TestPubmed:
    @pytest.mark.parametrize("name", ["out.jsonl", "out.parquet", "out.csv"])
    def test_kipfast_extract(self, benchmark, tmp_path, name):
        run(benchmark, *KIPFAST, "extract", PUBMED, "-o", tmp_path / name, rounds=5)
        assert name != "out.jsonl" or lines_in(tmp_path / name) == CITATIONS

    def test_pubmed_parser_only_parsing(self, benchmark):
        pytest.importorskip("pubmed_parser")
        run(benchmark, *PUBMED_PARSER, PUBMED, rounds=2)


@pytest.mark.benchmark(group="a PubMed file ten times the size, for its memory")
def test_ten_times_the_size(benchmark, tmp_path):
    head, tag, rest = igzip.decompress(PUBMED.read_bytes()).partition(b"<PubmedArticle>")
    records, end, _ = (tag + rest).rpartition(b"</PubmedArticleSet>")
    path, output = tmp_path / "large.xml.gz", tmp_path / "out.jsonl"
    members = igzip.compress(head), igzip.compress(records) * COPIES, igzip.compress(end)
    path.write_bytes(b"".join(members))
    run(benchmark, *KIPFAST, "extract", path, "-o", output, rounds=1)
    assert lines_in(output) == CITATIONS * COPIES
    path.unlink()
    output.unlink()


@pytest.fixture(scope="module")
def documents():
    return list(kipfast.read(PUBMED, fields=())) * COPIES


@pytest.mark.benchmark(group="large tables")
class TestTables:
    def test_library_on_texts_in_memory(self, benchmark, documents):
        texts, extractor = [document.text for document in documents], kipfast.Extractor()

        def extract():
            started = time.process_time()
            results = extractor.extract_many(texts, workers=1)
            deque(((p.text, p.score) for result in results for p in result), 0)
            print(f"\nlibrary: {time.process_time() - started:.2f} s of CPU")

        benchmark.pedantic(extract, rounds=2)

    @pytest.mark.parametrize("name", ["in.jsonl", "in.csv", "in.parquet"])
    def test_kipfast_extract(self, benchmark, documents, tmp_path, name):
        path, output = tmp_path / name, tmp_path / "out.jsonl"
        rows = [dict(zip(COLUMNS, document, strict=False)) for document in documents]
        if name == "in.jsonl":
            path.write_bytes(b"\n".join(map(orjson.dumps, rows)))
        elif name == "in.parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
        else:
            with open(path, "w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([COLUMNS, *map(dict.values, rows)])
        run(benchmark, *KIPFAST, "extract", path, "-o", output, rounds=2)
        assert lines_in(output) == len(documents)
        path.unlink()
        output.unlink()
