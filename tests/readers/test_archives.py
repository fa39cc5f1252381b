import bz2
import gzip
import io
import lzma
import sys
import tarfile
import tracemalloc
import zipfile

import pytest

from kipfast import Account
from kipfast.errors import ReadError
from kipfast.readers import input_size, read

ARTICLE = (
    b"<article><front><article-meta><article-id pub-id-type='pmcid'>PMC1</article-id>"
    b"</article-meta></front><body><p>Gout hurts.</p></body></article>"
)
FILES = {
    "a.txt": b"Toes swell.",
    "figure.jpg": b"\xff\xd8\xff\xe0\0\x01",
    "rows.gz": gzip.compress(b'{"text": "Knees ache."}'),
    "__MACOSX/._a.txt": b"\0\x05",
    "sub/PMC1.xml": ARTICLE,
}


def as_tar(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def as_zip(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in reversed(files):
            archive.writestr(name, files[name])
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tar", as_tar(FILES)),
        ("a.tar.gz", as_tar(FILES)),
        ("a.tgz", gzip.compress(as_tar(FILES))),
        ("a.tar.bz2", bz2.compress(as_tar(FILES))),
        ("a.tar.xz", lzma.compress(as_tar(FILES))),
        ("a.zip", as_zip(FILES)),
        ("a.zip.gz", as_zip(FILES)),
        ("download", as_zip(FILES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_is_read_as_a_folder_is(saved, tmp_path, name, content):
    for file, data in FILES.items():
        saved(f"folder/{file}", gzip.decompress(data) if file.endswith(".gz") else data)
    path, steps, accounts = saved(name, content), [], (Account(), Account())
    found = list(read(path, progress=steps.append, account=accounts[0]))
    assert [document.id for document in found] == ["a.txt", "rows.gz:1", "PMC1"]
    assert found == list(read(tmp_path / "folder", account=accounts[1]))
    assert set(map(str, accounts)) == {"1 file of another kind not read (figure.jpg)"}
    assert sum(steps) == input_size(path)


ZSTANDARD = bytes.fromhex("28b52ffd2005290000") + b"Gout."


def test_zstandard_is_read_where_python_has_it(documents):
    if sys.version_info >= (3, 14):
        assert documents("a.txt.zst", ZSTANDARD)[0].body == "Gout."
        with pytest.raises(ReadError, match="Zstandard data is cut off or damaged"):
            documents("a.txt.zst", ZSTANDARD[:-1])
    else:
        with pytest.raises(ReadError, match=r"Python 3\.14"):
            documents("a.txt.zst", ZSTANDARD)


def test_archives_in_archives(documents):
    content = as_zip({"a.txt": b"Gout."})
    assert documents("a.tar", as_tar({"b.zip": content}))[0].id == "b.zip/a.txt"
    for _ in range(3):
        content = as_zip({"b.zip": content})
    with pytest.raises(ReadError, match="nested over the limit of 3"):
        documents("a.zip", content)


@pytest.mark.parametrize("pack", [as_tar, as_zip])
def test_an_archive_cut_off_anywhere_raises(documents, pack):
    content = pack({"a.txt": b"Gout.", "b.txt": b"Toes." * 200})
    whole = 6 * 512 if pack is as_tar else len(content)
    for length in (*range(0, whole, 64), whole - 1):
        with pytest.raises(ReadError, match=r"a\.tar"):
            documents("a.tar", content[:length])


@pytest.mark.parametrize("damage", [b"\0" * 512, b"x" * 512])
def test_a_damaged_header_is_not_taken_for_the_end(documents, damage):
    content = as_tar({"a.txt": b"Gout.", "b.txt": b"Toes."})
    with pytest.raises(ReadError, match="cut off or damaged"):
        documents("a.tar", content[:1024] + damage + content[1536:])


def test_a_wrong_checksum_and_a_password(documents):
    content = bytearray(as_zip({"a.txt": b"Gout."}))
    entry = content.index(b"PK\x01\x02")
    content[entry + 16] ^= 1
    with pytest.raises(ReadError, match="cut off or damaged"):
        documents("a.zip", bytes(content))
    content[entry + 8] |= 1
    with pytest.raises(ReadError, match="needs a password"):
        documents("a.zip", bytes(content))


def test_an_error_names_the_member(documents):
    with pytest.raises(ReadError, match=r"a\.zip/sub/b\.xml, record 1: the XML is cut off"):
        documents("a.zip", as_zip({"sub/b.xml": ARTICLE[:-5]}))


def test_a_word_document_is_no_archive(documents):
    content = as_zip({"[Content_Types].xml": b"<Types/>", "word/document.xml": b"<document/>"})
    with pytest.raises(ReadError, match="save it as plain text or PDF"):
        documents("a.docx", content)


def test_memory_does_not_grow_with_a_tar(saved):
    path = saved(
        "a.tar.gz", as_tar({f"{number}.xml": ARTICLE + b" " * 8000 for number in range(1000)})
    )
    tracemalloc.start()
    count = sum(1 for _ in read(path, fields=()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < 3 << 20
