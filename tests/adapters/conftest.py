from importlib import import_module
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="session")
def optional(require):
    """Import a module of a package that the plain test extra leaves out."""

    def load(name):
        package = name.partition(".")[0]
        require(find_spec(package), f"needs {package}: pip install --group hosts")
        return import_module(name)

    return load


@pytest.fixture(scope="session")
def abstract():
    return (
        "Acute kidney injury after cardiac surgery\n\n"
        "Acute kidney injury is common after cardiac surgery. We measured serum creatinine and"
        " blood\npressure in elderly patients. Low blood pressure predicted acute kidney injury,"
        " and dialysis was needed in severe cases. Kidney injury raised hospital mortality."
    )


@pytest.fixture(scope="session")
def other_abstract():
    return "Malaria vaccines protect children. Bed nets and malaria vaccines reduce mortality."
