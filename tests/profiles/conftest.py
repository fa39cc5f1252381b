import os
import subprocess
import sys
from pathlib import Path

import pytest

import kipfast


@pytest.fixture(scope="session")
def small():
    phrases = "data mining,text mining,mining,ontology,noun phrase,phrase extraction"
    return kipfast.Glossary.build(phrases.split(","))


@pytest.fixture
def profile(tmp_path, small):
    return kipfast.Profile(tmp_path / "own.profile", small)


@pytest.fixture(scope="session")
def papers():
    return [
        kipfast.Document(
            "1",
            "Lantern graphs for text mining",
            "Lantern graphs are for text mining. We compare lantern graphs with an ontology and"
            " with beacon trees. The 😀 marks nothing, and the results were quite good.",
            ("lantern graph", "Harbour Search"),
        ),
        kipfast.Document(
            "2",
            "Beacon trees and lantern graphs",
            "Beacon trees are shallow. Lantern graphs are deep. Beacon trees need no ontology.",
            ("beacon trees", "ontology"),
        ),
        kipfast.Document("3", "Zorbles", "Zorbles multiply. We counted zorbles in a tide pool."),
    ]


@pytest.fixture
def python(tmp_path):
    """Start Python in a folder of its own. Whatever still runs is killed after the test."""
    folder, started = tmp_path / "elsewhere", []
    folder.mkdir()
    environment = {**os.environ, "PYTHONPATH": str(Path(kipfast.__file__).parents[1])}

    def start(*arguments):
        command = [sys.executable, "-u", *map(str, arguments)]
        started.append(
            subprocess.Popen(
                command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
            )
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()
