"""What chooses among a term's senses: topics of words and of concepts, and each term's record."""

import math
import struct
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kipfast._core.linking import AXES, SCALE, Form
from kipfast._core.table import build_rows
from kipfast._support.container import Container, trie_of

SECTIONS = ("topics.table", "subjects.trie", "records.trie")
NAMELIKE = Form.NAMELIKE, Form.NAMELIKE_PLURAL, Form.IN_NAME

# A term is linked where indexers would give its concept at least so much as often as is usual.
_LEAST_OF_USUAL = 0.4
# What is expected of a term before any paper has it, in log-odds:
_UNINFORMED = -0.8  # in a text too short to have a topic
_ANY_TOPIC = -1.8  # more in one that has, and besides that
_SAME_TOPIC = 4.0  # if it is the concept's
_AS_A_NAME = -3.0  # for a dictionary word that is capitalised, as in "the gene Snail"
_AS_A_VERB = -0.7  # for one that is tagged so between two nouns, rightly half of the time
_AS_AN_ADJECTIVE = -1.0
_BY_FORM = {Form.VERBAL: _AS_A_VERB, Form.ADJECTIVAL: _AS_AN_ADJECTIVE}
_BY_FORM |= dict.fromkeys(NAMELIKE, _AS_A_NAME)
_FOR_A_WORD = [_BY_FORM.get(form, 0) for form in Form]
_USUAL_AGREEMENT = 0.45
_CUE = struct.Struct("<Hb")


class Record(NamedTuple):
    """The log-odds that indexers give a term's concept to a paper that dwells on the term."""

    by_form: Sequence[float]
    by_topic: Sequence[float]
    """Weights for the direction of the paper's topic, and for its length."""
    cues: bytes = b""
    """Weights for neighbouring words, as the core's `Cue` structs."""

    def less_bar(self, least: float, usual: float = _USUAL_AGREEMENT) -> "Record":
        """Above 0 where the term is to be linked. `usual` is the chance where indexers agree."""
        bar = max(least, _LEAST_OF_USUAL * usual)
        return self._replace(by_form=[each - math.log(bar / (1 - bar)) for each in self.by_form])


def packed_cues(weights: Mapping[int, float]) -> bytes:
    return b"".join(
        _CUE.pack(cue, *array("b", as_bytes([weights[cue]]))) for cue in sorted(weights)
    )


def cue_count(cues: bytes) -> int:
    return len(cues) // _CUE.size


def expected_record(subject: Sequence[float] | None, is_ordinary: bool) -> Record:
    """`subject` is the direction of the papers that have the concept as a heading."""
    return Record(
        [_UNINFORMED + is_ordinary * each for each in _FOR_A_WORD],
        [*(_SAME_TOPIC * value for value in subject or [0.0] * AXES), _ANY_TOPIC],
    )


def as_bytes(values: Iterable[float], scale: float = SCALE) -> bytes:
    whole = [round(value * scale) for value in values]
    return array("b", [-127 if n < -127 else 127 if n > 127 else n for n in whole]).tobytes()


def _from_hex(text: str, scale: float) -> list[float]:
    return [value / scale for value in array("b", bytes.fromhex(text))]


def linker_sections(
    words: Mapping[int, bytes],
    subjects: Mapping[str, Sequence[float]],
    records: Mapping[tuple[str, str], Record],
) -> dict[str, bytes]:
    """`words` has a vector for each word's hash. With the commonest first, they stay in cache."""
    contents = (
        build_rows([(0, bytes(AXES + 1)), *words.items()]),
        trie_of(f"{concept}\t{as_bytes(each, 127).hex()}" for concept, each in subjects.items()),
        trie_of(
            "\t".join((*term, as_bytes(by_form).hex(), as_bytes(by_topic).hex(), cues.hex()))
            for term, (by_form, by_topic, cues) in records.items()
        ),
    )
    return dict(zip(SECTIONS, contents, strict=True))


class Linker:
    def __init__(self, container: Container) -> None:
        self._container = container
        with container.reading():
            self.topics = container.sections["topics.table"]

    def subject(self, concepts: Iterable[str]) -> Sequence[float] | None:
        """That of the first of these that has one."""
        rows = (row for each in concepts for row in self._container.rows(SECTIONS[1], each + "\t"))
        return next((_from_hex(text, 127) for _, text in rows), None)

    def record(self, key: str, concept: str) -> Record | None:
        """With its bar taken off."""
        for _, _, by_form, by_topic, cues in self._container.rows(
            SECTIONS[2], f"{key}\t{concept}\t"
        ):
            return Record(
                _from_hex(by_form, SCALE), _from_hex(by_topic, SCALE), bytes.fromhex(cues)
            )
        return None
