import gzip

import pytest

from kipfast.readers import read


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes under a name, compressed if the name ends in .gz."""

    def save(name, content, encoding="utf-8"):
        data = content if isinstance(content, bytes) else content.encode(encoding)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return save


@pytest.fixture
def documents(saved):
    """The documents that `read` finds in such a file."""

    def save_and_read(name, content, saved_as="utf-8", **options):
        return list(read(saved(name, content, saved_as), **options))

    return save_and_read
