from importlib import import_module
from importlib.util import find_spec
from inspect import signature

import pytest


@pytest.fixture(scope="session")
def optional(require):
    """Import a module of a package that the plain test extra leaves out."""

    def load(name):
        package = name.partition(".")[0]
        require(find_spec(package), f"needs {package}: pip install -e '.[dev]'")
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


@pytest.fixture(scope="session")
def assert_same_calls():
    """Our methods start with the real ones' parameters: the same names, order and defaults."""

    def parameters(method):
        listed = signature(method).parameters.values()
        return [(p.name, repr(p.default)) for p in listed if p.kind is p.POSITIONAL_OR_KEYWORD]

    def check(ours, real, *methods):
        for method in methods:
            assert parameters(getattr(ours, method)) == parameters(getattr(real, method))

    return check
