import pytest

from kipfast.readers import read


@pytest.fixture
def documents(saved):
    """The documents that `read` finds in such a file."""

    def save_and_read(name, content, saved_as="utf-8", **options):
        return list(read(saved(name, content, saved_as), **options))

    return save_and_read
