import random

import pytest
from click.testing import CliRunner

from kipfast import Document
from kipfast.cli import main

TOPICS = [
    f"{first} {second}"
    for first in ("basalt", "tidal", "glacier", "lichen", "sediment", "aquifer")
    for second in ("weathering", "transport", "survey", "budget")
]
FILLER = ["field campaign", "sampling design", "laboratory protocol", "regional climate"]


@pytest.fixture
def kipfast_command(tmp_path, monkeypatch):
    """Run `kipfast ...` in the test's folder, expecting an exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def invented_papers():
    """Papers whose keywords are never in the title and seldom repeated: only training can tell."""

    def make(count, seed=0):
        chance, papers = random.Random(seed), []
        for number in range(count):
            one, two = chance.sample(TOPICS, 2)
            a, b, c, d = chance.sample(FILLER, 4)
            body = (
                f"The {a} changed the {b}. The {c} followed the {b} in {number + 2} ways. "
                f"The {d} and the {a} mattered. We also saw {one} and {two}."
            )
            papers.append(Document(str(number), f"The {a} and the {c}", body, (one, two)))
        return papers

    return make
