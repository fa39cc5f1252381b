"""What a profile records."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Protocol

from .._core.engine import MAX_WORDS
from ..glossary.compiler import LONGEST_TERM
from ..language.english import normal_form

State = Literal["added", "learned", "queued", "refused"]
STATES: tuple[State, ...] = ("added", "learned", "queued", "refused")
IN_GLOSSARY = frozenset(("added", "learned"))
CLEARED = "cleared"


class Found(Protocol):
    """A `Keyphrase`, a `NounPhrase`, a glossary's `Term` or a `ProfilePhrase`."""

    @property
    def key(self) -> str: ...
    @property
    def text(self) -> str: ...


PhraseLike = str | Found


class ProfilePhrase(NamedTuple):
    """The text is kept as written, since a key need not be its own key: AIDS, aids, aid."""

    key: str
    text: str
    state: str
    source: str
    documents: int = 0
    """In how many papers learning picked it."""


class Change(NamedTuple):
    """One call that altered a profile. It is done and undone as a whole."""

    id: int
    time: str
    action: str
    summary: str
    undone: bool = False


def one_line(text: str) -> str:
    return " ".join(text.split()).encode(errors="replace").decode()


def phrases_in(phrases: Iterable[PhraseLike], state: str, source: str) -> Iterator[ProfilePhrase]:
    """Each key once, without those that no glossary could hold and no text would yield."""
    seen, source = {""}, one_line(source)
    for phrase in phrases:
        if isinstance(phrase, str):
            text = one_line(phrase)
            key = normal_form(text)
        elif hasattr(phrase, "key"):
            key, text = phrase.key, one_line(phrase.text)
        else:
            raise TypeError(
                f"a phrase must be a str or a Keyphrase, not {type(phrase).__name__};"
                " pass a collection as *phrases"
            )
        if key not in seen and len(text) <= LONGEST_TERM and key.count(" ") < MAX_WORDS:
            seen.add(key)
            yield ProfilePhrase(key, text, state, source)


def settle(edits: Iterable[ProfilePhrase]) -> dict[str, ProfilePhrase]:
    """Where each phrase stands after these edits. Learning never overrules a person."""
    current: dict[str, ProfilePhrase] = {}
    for edit in edits:
        before = current.get(edit.key)
        if edit.state == CLEARED:
            current.pop(edit.key, None)
        elif before is None or before.state == "queued" or edit.state not in ("learned", "queued"):
            current[edit.key] = edit
    return current
