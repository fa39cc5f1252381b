"""The readers' compiled passes give what the patterns that they stand for give."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kipfast._core.spacing import line_feeds, without_returns
from kipfast._core.tagged_lines import Tagging
from kipfast._core.xml_text import named_references, normalize_space
from kipfast.readers.decoding import decoder


def texts(*parts):
    return st.lists(st.sampled_from(parts), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("opening", "width"), [("  -", 6), (r" {1,2}[-–](?!\S)", 6), (r"(?!\S)", 3)]
)
@given(text=texts("\n", "\nAB", "\nTI", "\nAU", "  -", " -", " –", " ", "x", "é", "α", "😀", "\0"))
def test_tagged_values(opening, width, text):
    tagging = Tagging(re.compile(f"([A-Z]{{2}}){opening}"), width, ["AB", "TI"])
    expected = re.findall(rf"\n(AB|TI){opening}(.*(?:\n(?![A-Z]{{2}}{opening}).*)*)", text)
    assert tagging.pairs(text) == expected
    assert tagging.pairs(text) == expected  # with its openings known


@given(texts(" ", "\t", "\r", "\n", "\x1e", "\xa0", "x", "ab " * 21, "x" * 31, "α", "😀"))
def test_xml_spaces(text):
    assert normalize_space(text) == re.sub("[ \t\r\n]+", " ", text).strip(" ")


@given(texts("&", "#", "amp;").map(str.encode))
def test_named_references(xml):
    assert named_references(xml) == [match.start() for match in re.finditer(b"&(?!#)", xml)]


@given(st.lists(texts("\r", "\n", "\r\n", "\r\n", "x", "č"), max_size=5))
def test_line_endings_wherever_blocks_end(blocks):
    decode = decoder("utf-8", is_stated=False)
    text = "".join(decode(without_returns(block.encode()), False) for block in blocks)
    assert text + decode(b"", True) == re.sub("\r\n?", "\n", "".join(blocks))


@pytest.mark.parametrize("widest", ["", "α", "😀"])
def test_more_line_feeds_than_a_character_could_count(widest):
    assert line_feeds("\n" * 70_000 + widest) == 70_000
