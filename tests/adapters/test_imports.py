import subprocess
import sys

import pytest

HOSTS = {"IPython", "keybert", "nltk", "numpy", "rake_nltk", "sklearn", "spacy", "torch", "yake"}


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_library_and_the_stand_ins_load_no_host():
    loaded = run(
        "import sys, kipfast; kipfast.extract('Gout');"
        "from kipfast.dropin import keybert, rake_nltk, yake; print(*sys.modules)"
    ).stdout.split()
    assert "kipfast.dropin.yake" in loaded
    assert HOSTS.isdisjoint(loaded)


@pytest.mark.parametrize("host", ["sklearn", "spacy"])
def test_a_missing_host_names_its_extra(host):
    error = run(f"import sys; sys.modules['{host}'] = None; import kipfast.{host}").stderr
    assert f"'{host}' extra" in error
