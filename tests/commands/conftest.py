import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from kipfast.cli import main


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def command():
    """Run the command in this process."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture
def on_terminal():
    """What a new process writes to a real terminal."""
    pty = pytest.importorskip("pty")
    termios = pytest.importorskip("termios")

    def run(*arguments, code="from kipfast.cli import main; main()"):
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        line = [sys.executable, "-X", "utf8", "-c", code, *map(str, arguments)]
        shown = b""
        with subprocess.Popen(line, stdout=theirs, stderr=theirs):
            os.close(theirs)
            try:
                while block := os.read(ours, 4096):
                    shown += block
            except OSError:  # Linux's way of saying that the other side has closed
                pass
        os.close(ours)
        return shown.decode().replace("\r\n", "\n")

    return run
