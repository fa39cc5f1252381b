"""However an input is divided, and among however many workers, it is read as `read` reads it."""

import csv
import io
import json
import os
import subprocess
import sys
import tarfile
import warnings

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import kipfast
from kipfast._support import spreading
from kipfast.readers import cuts, opener_for, pieces
from kipfast.readers.parallel import Parallel

COUNT = 300
FRENCH = "Le pain blanc est riche en sel et la consommation de pain est forte."


def abstract(number):
    return "" if number % 50 == 7 else f'Protein p{number}, a "kinase", causes gout.\n\nIt hurts.'


def rows(identify=str):
    return [
        {"id": identify(n), "title": f"Gout {n}", "abstract": abstract(n), "summary": "More."}
        for n in range(1, COUNT + 1)
    ]


def table(records, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows([records[0], *map(dict.values, records)])
    return text.getvalue()


def lines(records):
    return "\n".join(map(json.dumps, records))


def each(template, between=""):
    return between.join(template.format(n=n, text=abstract(n)) for n in range(1, COUNT + 1))


def parquet(records, group=None):
    pq.write_table(pa.Table.from_pylist(records), data := io.BytesIO(), group)
    return data.getvalue()


def tar(**members):
    with tarfile.open(None, "w", data := io.BytesIO()) as archive:
        for name, text in members.items():
            info = tarfile.TarInfo(name.replace("_", "."))
            info.size = len(text.encode())
            archive.addfile(info, io.BytesIO(text.encode()))
    return data.getvalue()


CITATIONS = each(
    "<PubmedArticle><MedlineCitation><PMID>{n}</PMID><Article><ArticleTitle>Gout</ArticleTitle>"
    "<Abstract><AbstractText>{text}</AbstractText></Abstract></Article></MedlineCitation>"
    "</PubmedArticle>\n"
)
DELETION = "<DeleteCitation><PMID>9</PMID></DeleteCitation>"
PUBMED = f"<PubmedArticleSet>{CITATIONS}{DELETION}</PubmedArticleSet>"
ARTICLE = "<article><front><article-meta/></front><body><p>{text}</p></body></article>"
ENDNOTE = "<record><titles><title>Gout {n}</title></titles><abstract>{text}</abstract></record>"
CUT = {
    "a.xml": PUBMED,
    "set.nxml": f"<pmc-articleset>{each(ARTICLE)}</pmc-articleset>",
    "endnote.xml": f"<xml><records>{each(ENDNOTE)}</records></xml>",
    "a.nbib": each("PMID- {n}\nTI  - Gout\nAB  - Protein p{n} hurts.\n", "\n"),
    "a.ris": "\ufeff" + each("TY  - JOUR\r\nTI  - Gout {n}\r\nAB  - p{n}\r\nER  - \r\n"),
    "a.csv": "My search\n\n" + table(rows(), delimiter=";") + "Total;300;;\n",
    "no ids.csv": table(rows(lambda n: "")),
    "late ids.jsonl": lines(rows(lambda n: "5" if n == 250 else "" if n < 99 else f"x{n}")),
    "keys.jsonl": lines([*rows(), *({**row, "description": "Yet more."} for row in rows())]),
    "a.parquet": parquet(rows(lambda n: None if n % 2 else f"x{n}")),
    "groups.parquet": parquet(rows(), 7),
    "a.tar": tar(a_txt="Gout.", b_csv=table(rows()), c_png="\0\1", d_txt="", e_xml=PUBMED),
}
DOUBTFUL = {
    "comment.xml": PUBMED.replace(DELETION, f"<!--{CITATIONS}-->{CITATIONS}"),
    "rows in a cell.csv": table([*rows(), {**rows()[0], "abstract": "a,b,c,d\n" * 900}, *rows()]),
    "null.jsonl": lines([*rows(), None, *rows()]),
    "indented.json": json.dumps(rows(), indent=1),
    "dense.jsonl.gz": lines([{"text": "Gout hurts. " * 99}] * 99),
    "renamed.csv": "id,text\n,Gout\n" + "x,Gout\n" * 1500 + "1,Gout\n",
    "cut off.xml": PUBMED[:-900],
    "cut off.csv": table(rows()) + '5,"Gout',
    "bad line.jsonl": f"{lines(rows())}\n{{,}}\n{lines(rows())}",
    "bad member.tar": tar(a_txt="Gout.", b_csv=table(rows()), c_xml="<html>"),
}


@pytest.fixture(autouse=True)
def _small_cuts(monkeypatch):
    monkeypatch.setattr(cuts, "CUT_SIZE", 2000)
    monkeypatch.setattr(cuts, "_WINDOW", 500)
    monkeypatch.setattr("kipfast.readers.tables.parquet._BATCH_ROWS", 20)
    monkeypatch.setattr("kipfast.readers.tables.parquet._LARGEST_GROUP", 5000)
    monkeypatch.setattr("kipfast.readers.source._PROGRESS_STEP", 1)


def gathered(documents):
    found = []
    try:
        found.extend(documents)
    except kipfast.ReadError as error:
        return found, str(error)
    return found, None


def in_pieces(path, account, steps):
    opener = opener_for()._replace(account=account, progress=steps.append)
    files = opener.files(path)
    work = Parallel(
        files,
        list(map(pieces.size_of, files)),
        opener,
        lambda run, _: run.documents,
        1,
        keeps=False,
    )
    for ids, documents in work.results():
        yield from (each._replace(id=made) for made, each in zip(ids, documents, strict=True))


@pytest.mark.parametrize("name", [*CUT, *DOUBTFUL, "a folder"])
def test_pieces_give_what_read_gives(saved, tmp_path, monkeypatch, name):
    files = CUT | DOUBTFUL
    if name not in files:
        for each_name in [*CUT, *list(DOUBTFUL)[:5]]:
            saved(f"{name}/{each_name}", files[each_name])
        for number in range(9):
            saved(f"{name}/{number}.{'txt' if number % 3 else 'png'}", "Gout.")
    path = saved(name, files[name]) if name in files else tmp_path / name
    if name in CUT:
        monkeypatch.delattr(pieces.Divider, "_read_here")
    plain, divided, steps = kipfast.Account(), kipfast.Account(), []
    documents, error = gathered(kipfast.read(path, account=plain))
    assert len(documents) > 90
    assert gathered(in_pieces(path, divided, steps)) == (documents, error)
    if not error:
        assert divided == plain
        assert sum(steps) == kipfast.readers.input_size(path)
    assert len(steps) > 1 or name not in CUT


@pytest.fixture
def folder(saved, tmp_path):
    for name, content in (CUT | dict(list(DOUBTFUL.items())[:5])).items():
        saved(f"in/{name}", content)
    saved("in/french.jsonl", lines([{"text": FRENCH}] * 100))
    return tmp_path / "in"


def run_program(*arguments, before=""):
    code = f"import kipfast.readers.cuts as cuts; cuts.CUT_SIZE = 4000; {before or 0}"
    code += "; import kipfast.cli; kipfast.cli.main()"
    result = subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True)
    return result.returncode, result.stdout, result.stderr.decode()


@pytest.mark.parametrize("format", ["jsonl", "csv", "parquet"])
def test_the_same_bytes_and_closing_line_from_any_number_of_workers(folder, format):
    one, three = (run_program("extract", folder, "--format", format, "-j", j) for j in (1, 3))
    assert one == three
    assert one[0] == 0
    assert len(one[1]) > 10_000
    assert one[2].count("\n") == 1
    assert "100 texts with sentences that are not English" in one[2]


def test_the_same_error_after_the_same_rows(saved):
    paths = saved("a.xml", PUBMED), saved("b.jsonl", DOUBTFUL["bad line.jsonl"])
    one, three = (run_program("extract", *paths, "-j", j) for j in (1, 3))
    assert one == three
    assert (one[0], one[1].count(b"\n")) == (1, 2 * COUNT)
    assert f"b.jsonl, line {COUNT + 1}, column 2" in one[2]


def test_workers_that_are_new_programs(command, saved, monkeypatch):
    monkeypatch.setattr(spreading, "_FEW_TO_SPAWN", 2)
    one, two = (command("extract", saved("a.xml", PUBMED), "--format=csv", "-j", j) for j in (1, 2))
    assert (one.exit_code, one.stdout, one.stderr) == (0, two.stdout, two.stderr)


def test_standard_input_on_workers(command, saved):
    path = saved("a.jsonl", lines(rows()))
    code = "import os, sys; os.dup2(os.open(sys.argv.pop(), os.O_RDONLY), 0)"
    status, output, _ = run_program("extract", "-j2", "-", path, before=code)
    assert (status, output.decode()) == (0, command("extract", path).stdout)


@pytest.mark.parametrize("name", ["extract", "corpus"])
def test_a_small_input_starts_no_workers(saved, tmp_path, name):
    for file in ("a.txt", "b.jsonl", "c.jsonl"):
        saved(f"in/{file}", '{"text": "Gout."}')
    code = "import sys; sys.modules['kipfast._support.processes'] = None"
    arguments = name, tmp_path / "in", "-j4", "-o", tmp_path / "out.jsonl"
    assert run_program(*arguments, before=code)[0] == 0


def test_texts_that_are_not_english_reach_the_closing_line_of_a_corpus_run(saved, tmp_path):
    for number in range(3):
        saved(f"in/{number}.jsonl", lines([{"text": FRENCH}] * 2))
    code = "import kipfast.corpus.update as u; u._SMALL = 0"
    said = run_program("corpus", tmp_path / "in", "-o", tmp_path / "out", "-j2", before=code)[2]
    assert said.splitlines()[2:] == [
        "Note: 6 texts with sentences that are not English, and get no concepts."
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs forks")
def test_large_tasks_errors_and_deaths(monkeypatch, tmp_path):
    def work(task):
        if task == "die" or (task == "die once" and not (tmp_path / "died").exists()):
            (tmp_path / "died").touch()
            os._exit(1)
        return 1 / 0 if task == "fail" else task * 2

    monkeypatch.setattr(spreading, "_forks", True)
    monkeypatch.setattr("kipfast._support.processes._FORKED_SLOT_SIZE", 4_000_000)
    monkeypatch.setattr("threading.active_count", lambda: 1)
    tasks = ["a", "die once", "b" * 3_000_000, "c" * 5_000_000, "die", "d", "fail", "e"]
    results = spreading.spread(work, tasks, 2, lost=lambda task: None)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        for task in tasks[:-2]:
            assert next(results) == (task, None if task == "die" else task * 2)
        with pytest.raises(ZeroDivisionError):
            next(results)
