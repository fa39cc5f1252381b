"""What NLM, databases and publishers add to a title or an abstract, and is no part of it."""

import re
from functools import cache

_TITLE_PLACEHOLDERS = ("[not available]", "[in process citation]", "[no title available]")
_TITLE_NOTE = re.compile(
    r"[(\[](?i:author[’']?s?[’']? transl(?:\.?\)|(?=\]))|(?:proceedings|retracted article)[)\]]"
    r"|(?<= \[)(?:abstract|letter|editorial|news|interview|corrected|in process citation"
    r"|article in \w+)\])"
)
_ABSTRACT_PLACEHOLDER = (
    r"(?i)\[?(?:publisher: )?(?:no abstract(?: is)?(?: available| provided)?|n/a"
    r"|(?:abstract )?(?:not |un)available|abstract available from the publisher"
    r"|international audience)\.?\]?\.?"
)
_LONGEST_PLACEHOLDER = 60
_NLM_NOTE = (
    r"[(\[](?:ABSTRACT TRUNCATED(?: AT \d+ WORDS)?\)|corrected\]"
    r"|(?i:formula|figure|table|image|structure|reaction): see text[)\]]"
    r"|This (?:corrects|retracts) the article [^\]]{0,200}\]\.?)"
)
_BRACKETED_MARKS = ("see text]", "[corrected]", "[This ")
# Each of these begins a notice that runs to the end of the abstract.
_VENDOR_NOTICE = (
    r"(?:\((?:Psyc|PSYC)(?i:info|articles|books|extra|tests) Database Record\b"
    r"|[(\[](?:ABSTRACT FROM [A-Z]+|PUBLICATION ABSTRACT|PUBLISHER ABSTRACT)[)\]]"
    r"|Copyright of .{1,300}? is the property of "
    r"|\((?:Source: )?(?:journal|publisher|author) abstract\))"
)
# Each notice has one of these near its start, and they are found five times as fast.
_VENDOR_MARKS = ("Database Record", "ABSTRACT", "Copyright of", "abstract)")
_VENDOR_ENDINGS = (")", "]", "abridged.", "permission.", "reserved).", "abstract).", "ual use.")
_LONGEST_VENDOR_NOTICE = 1200
_LONGEST_COPYRIGHT = 700
_YEAR = r"(?:19|20)\d\d\b"
# At the start of a sentence. After a bracket it may mark a questionnaire's name, so needs a year.
_COPYRIGHT = (
    rf"(?:(?<=[.?!])|(?<=[.?!][\"”’)\]]))\s*(?:(?:Crown )?(?i:Copyright):? ?)?©(?!\s*[a-z])"
    rf"|(?<=[.?!)\]])\s+(?:(?:Crown )?(?i:Copyright):? ?)?(?:©|\([Cc]\)|Copyright) ?{_YEAR}"
    r"(?!\s+[a-z]{1,4} [a-z])"
)
_LEADING_COPYRIGHT = (
    rf"(?:Copyright )?© ?{_YEAR}(?:.{{0,200}}?All rights reserved\."
    r"|.{0,100}?\b(?:Ltd|Inc|LLC|GmbH|B\.V|IEEE|Authors?(?:\(s\))?)(?![a-z])\.?)\s*"
)
_SENTENCE_END = r"(?<=[a-z)]{2}[.?!])\s+(?=[A-Z])"
_LEGAL_WORD = (
    r"(?i)publish|licen[cs]|rights|copyright|©|permi[st]|open.access|reprint|reproduc[et]"
    r"|re-?use|behalf|public domain|government|distributed under|abstract|translat"
)
_PROSE = r"\b[a-z]{4,}\b.*\b[a-z]{4,}\b|^[A-Z]\w+ [a-z]{4,}\b"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Most files need few of the patterns, and all of them take milliseconds to compile."""
    return re.compile(pattern)


def plain_title(title: str) -> str:
    """Without NLM's notes, which reach every export that draws on PubMed."""
    if "]" not in title and ")" not in title:
        return title
    if len(title) <= _LONGEST_PLACEHOLDER and title.lower().rstrip(".") in _TITLE_PLACEHOLDERS:
        return ""
    return _without(_TITLE_NOTE, title)


def nlm_abstract(abstract: str) -> str:
    """Without NLM's notes. A placeholder is no abstract."""
    if len(abstract) <= _LONGEST_PLACEHOLDER and _is_placeholder(abstract):
        return ""
    # One character is found ten times as fast as several.
    if (
        "TRUNCATED" in abstract[-_LONGEST_PLACEHOLDER:]
        or (":" in abstract and "see text)" in abstract)
        or ("[" in abstract and _has(abstract, _BRACKETED_MARKS))
    ):
        return _without(_compiled(_NLM_NOTE), abstract).strip()
    return abstract


def _is_placeholder(abstract: str) -> bool:
    return bool(_compiled(_ABSTRACT_PLACEHOLDER).fullmatch(abstract.strip()))


def _without(note: re.Pattern[str], text: str) -> str:
    """The space before a note goes too. A pattern that began with it would be much slower."""
    parts = note.split(text)
    if len(parts) == 1:
        return text
    return "".join([part.removesuffix(" ") for part in parts[:-1]]) + parts[-1]


def _has(text: str, marks: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, marks))


def without_vendor_notice(abstract: str, is_suspect: bool = False) -> str:
    """Without a placeholder, or a notice that cannot be the author's. Any other text is kept."""
    if len(abstract) <= _LONGEST_PLACEHOLDER:
        if not abstract or _is_placeholder(abstract):
            return ""
    elif not (is_suspect or abstract.endswith(_VENDOR_ENDINGS)):
        return abstract
    tail = abstract[-_LONGEST_VENDOR_NOTICE:]
    if places := [at for at in map(tail.find, _VENDOR_MARKS) if at >= 0]:
        start = len(abstract) - len(tail) + max(0, min(places) - len("(Source: publisher "))
        if notice := _compiled(_VENDOR_NOTICE).search(abstract, start):
            return abstract[: notice.start()].rstrip()
    return abstract


def exported_abstract(abstract: str) -> str:
    """Without any of those, nor the publisher's copyright, which databases put into the text."""
    tail = abstract[-_LONGEST_VENDOR_NOTICE:]
    is_suspect = "Copyright of" in tail or "ABSTRACT" in tail or "Database Record" in tail
    return nlm_abstract(_without_copyright(without_vendor_notice(abstract.rstrip(), is_suspect)))


def _without_copyright(abstract: str) -> str:
    tail = abstract[-_LONGEST_COPYRIGHT:]
    if "©" in tail or "opyright" in tail or ("(" in tail and _has(tail, ("(C) ", "(c) "))):
        marks = [at for at in map(tail.find, ("©", "opyright", "(C) ", "(c) ")) if at >= 0]
        start = len(abstract) - len(tail) + min(marks) - len("). Crown Copyright: ")
        if notice := _compiled(_COPYRIGHT).search(abstract, start):
            _, *later = _compiled(_SENTENCE_END).split(abstract[notice.start() :].lstrip())
            abstract = " ".join([abstract[: notice.start()], *filter(_is_prose, later)])
    if abstract.startswith(("©", "Copyright ©")):
        leading = _compiled(_LEADING_COPYRIGHT).match(abstract)
        return abstract[leading.end() :] if leading else abstract
    return abstract


def _is_prose(sentence: str) -> bool:
    """Whether a sentence that follows a copyright is the author's, not more of the notice."""
    return bool(re.search(_PROSE, sentence)) and not re.search(_LEGAL_WORD, sentence)
