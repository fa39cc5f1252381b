"""What only a real process shows: terminals, pipes, signals and imports."""

import json
import os
import signal
import subprocess
import sys
import time
from subprocess import PIPE

import pytest

from kipfast.cli import COMMANDS

KIPFAST = [sys.executable, "-m", "kipfast"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


def test_help_lists_every_command(command):
    shown = command("--help").stdout
    assert all(f"\n  {name} " in shown for name in COMMANDS)


def test_a_terminal_gets_a_table(on_terminal, saved):
    path = saved("a.csv", "id,title,text\n7,Malaria,...\n8,of the,...\n")
    assert on_terminal("extract", path) == (
        "7  Malaria\n"
        "  score  count  phrase   concept  name\n"
        "  1.000      1  Malaria  D008288  Malaria\n"
        "\n"
        "8  of the\n"
        "  (no phrases)\n"
    )


@pytest.mark.parametrize("format", ["table", "csv", "tsv", "jsonl"])
@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_control_characters_never_reach_a_terminal(on_terminal, saved, format, output):
    hostile = "a\x1b[2J\x9b\x07\u202eb"
    path = saved("a.jsonl", json.dumps({"id": hostile, "title": hostile, "text": "Gout."}))
    shown = on_terminal("extract", path, "--format", format, "--fields", "title", "-o", output)
    assert "Gout" in shown
    assert set(shown).isdisjoint("\x1b\x9b\x07\u202e")


def test_an_error_is_one_harmless_line(command, saved):
    result = command("extract", saved("a.csv", 'x\x1b[2J,"y\nz"\n1,2\n'))
    assert result.exit_code == 1
    assert "\x1b" not in result.stderr
    assert result.stderr.count("\n") == 1


def test_long_work_shows_its_rate_and_time_left(on_terminal):
    code = """import time
from kipfast.cli.progress import progress_bar
with progress_bar(2000) as advance:
    time.sleep(0.6)
    advance(1000)"""
    shown = on_terminal(code=code)
    assert all(part in shown for part in ("50%", "<00:0", "B/s"))


def test_workers_start_without_a_warning_once_arrow_is_loaded(saved, tmp_path):
    """Python warns of a fork in a process that has threads."""
    path = saved("a.jsonl", (json.dumps({"text": "Gout.", "note": "x" * 100_000}) + "\n") * 80)
    line = [sys.executable, "-W", "always", "-m", "kipfast", "extract", path, "-j2"]
    result = subprocess.run([*line, "-o", tmp_path / "a.parquet"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_json_lines_need_no_heavy_import(examples):
    line = [sys.executable, "-X", "importtime", "-m", "kipfast", "extract"]
    result = subprocess.run([*line, examples / "pubmed_sample.xml"], capture_output=True, text=True)
    imported = {row.rpartition("|")[2].strip() for row in result.stderr.splitlines()}
    assert "orjson" in imported
    assert imported.isdisjoint({"pyarrow", "numpy", "tqdm", "pandas", "filelock"})


@posix
def test_a_closed_pipe_ends_it_quietly(examples):
    line = [*KIPFAST, "extract", *[examples / "pubmed_sample.xml"] * 200]
    with subprocess.Popen(line, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux's full device")
def test_a_full_disk_behind_standard_output(examples):
    with open("/dev/full", "wb") as full:
        line = [*KIPFAST, "extract", examples / "abstract.txt"]
        result = subprocess.run(line, stdout=full, stderr=PIPE)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device\n")


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_file(tmp_path, stop):
    with subprocess.Popen(
        [*KIPFAST, "extract", "-", "-o", tmp_path / "out.jsonl"],
        stdin=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b" " * 60_000 + b"Gout. " * 50_000)  # returns once it is being read
        process.stdin.flush()
        time.sleep(0.05)
        process.send_signal(stop)
        process.stdin.close()
        assert process.wait() == 128 + stop
        assert b"Traceback" not in process.stderr.read()
    assert not list(tmp_path.iterdir())
