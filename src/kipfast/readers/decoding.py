"""Bytes into text, by Python's own decoder.

Nothing is sampled and no encoding is guessed: detectors take a file that mixes UTF-8 with
Windows-1252, or holds a few GBK signs, for Windows-1252 and garble it. Here UTF-8 is read as UTF-8
wherever it stands, and the decoder's error handler is given the bytes that are not.
"""

import codecs
import io
import re
from collections.abc import Callable

_HANDLER = "kipfast.windows-1252"
# A character of UTF-8. Windows-1252 has its own use for the leads that are left out: "×", "ß".
_UTF8 = re.compile(rb"[\xc2-\xd1][\x80-\xbf]|[\xe0-\xf4](?!\xa0\xbb)[\x80-\xbf]{2}|\Z")
_NOT_WESTERN = re.compile(
    rb"[\x81\x8d\x8f\x90\x9d]"  # unassigned
    rb"|[\xc0-\xff][\xb0-\xff]{2}"  # a word of another script
    rb"|[\x82\x83\xa1-\xa3\xa6\xa8][\xa1-\xff]|\xa8[CD]"  # East Asian signs of two bytes
)
_NEIGHBOURS = 2


def _windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    data = error.object
    end = next(_UTF8.finditer(data, error.start + 1)).start()
    if foreign := _NOT_WESTERN.search(data, error.start - _NEIGHBOURS, end + _NEIGHBOURS):
        error.start, error.end = foreign.span()
        raise error
    return data[error.start : end].decode("cp1252"), end


codecs.register_error(_HANDLER, _windows_1252)


def decoder(encoding: str, *, is_stated: bool) -> Callable[[bytes, bool], str]:
    """Takes bytes and whether they are the last. Every kind of line ending becomes a line feed."""
    errors = "strict" if is_stated or not encoding.startswith("utf-8") else _HANDLER
    "".encode(encoding)  # raises LookupError for a codec that is not of text, such as "zip"
    characters = codecs.getincrementaldecoder(encoding)(errors)
    endings = io.IncrementalNewlineDecoder(None, True)

    def decode(data: bytes, is_last: bool) -> str:
        # Once it has met a carriage return, `endings` is slow on all text.
        text, holds_return = characters.decode(data, is_last), endings.getstate()[1]
        return endings.decode(text, is_last) if holds_return or "\r" in text else text

    return decode
