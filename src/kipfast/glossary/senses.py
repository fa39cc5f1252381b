"""The senses of doubtful keys: those that several concepts share, and words with other meanings."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from kipfast._core.linking import AXES, Form
from kipfast.glossary.claims import Claim
from kipfast.glossary.trees import Trees
from kipfast.language.english import is_ordinary, sense_count
from kipfast.scoring.linker import NAMELIKE, Linker, Record, as_bytes, cue_count, expected_record

_FORMS = tuple(Form)  # which is slow to go through
_ACRONYMIC = Form.ACRONYMIC
_PLURALS = Form.PLURAL, Form.NAMELIKE_PLURAL
_OTHER_FIELD = 8.0  # log-odds against a word of several meanings, in text that is not biomedical
_FOR_EACH_SENSE, _FOR_MANY_SENSES = 0.025, 0.12
_FOR_AN_ORGANISM = 0.4  # which indexers nearly always give
_CERTAIN = Record([1] * len(Form), [0] * (AXES + 1))

_sense_count = lru_cache(1)(sense_count)  # a key's is needed several times in a row


def has_other_senses(key: str, is_acronym: bool) -> bool:
    return " " not in key and (is_acronym or _sense_count(key) > 1)


def least_agreement(key: str, concept: str, trees: Trees) -> float:
    """How often indexers must give the concept. The fewer a word's senses, the less it takes."""
    if trees.is_in("B", concept):
        return _FOR_AN_ORGANISM
    return min(_FOR_EACH_SENSE * (_sense_count(key) or math.inf), _FOR_MANY_SENSES)


def _is_written(claim: Claim, form: Form) -> bool:
    if claim.in_capitals or form == _ACRONYMIC:
        return claim.in_capitals and form == _ACRONYMIC
    return claim.is_inflected == (form in _PLURALS)


def claims_by_form(key: str, claims: Sequence[Claim]) -> dict[Form, Claim]:
    """Each form goes to the best claim that is written so: "xanthines" is not "xanthine"."""
    is_word, taken = " " not in key and is_ordinary(key), {}
    # In capitals a dictionary word is something else: CAT, cat.
    lower, upper = ([c for c in claims if not is_word or c.in_capitals == up] for up in (0, 1))
    for form in _FORMS:
        if fitting := upper if form == _ACRONYMIC else lower:
            written = (c for c in fitting if _is_written(c, form))
            taken[form] = next(written, fitting[0]) if len(fitting) > 1 else fitting[0]
    return taken


def _weighed(key: str, claim: Claim, trees: Trees, linker: Linker) -> tuple[Record, set[Form]]:
    """The term's record, and the forms in which it is never meant."""
    if not has_other_senses(key, claim.in_capitals):
        return _CERTAIN, set()
    barred = set() if trees.is_in("Z", claim.concept) else {Form.IN_NAME}  # but "Southern China"
    if record := linker.record(key, claim.concept):
        return record, barred
    is_word = is_ordinary(key) and not claim.in_capitals
    is_other_name = claim.is_synonym or claim.concept in trees.mapped
    # A substance's other name that is also a dictionary word is a trade name: Soma.
    if is_word and is_other_name and trees.is_in("D", claim.concept):
        is_word, barred = False, barred | set(_FORMS).difference(NAMELIKE)
    expected = expected_record(linker.subject(trees.lineage(claim.concept)), is_word)
    return expected.less_bar(least_agreement(key, claim.concept, trees)), barred


def senses_of(
    key: str, claims: Sequence[Claim], trees: Trees, linker: Linker | None
) -> bytes | None:
    """The core's `Sense` structs for the claims, the best first; None if there is no doubt.

    Without a linker, every form is taken at its word.
    """
    if len(claims) == 1 and not has_other_senses(key, claims[0].in_capitals):
        return None
    return b"".join(_packed(key, claims_by_form(key, claims), trees, linker))


def _packed(
    key: str, taken: Mapping[Form, Claim], trees: Trees, linker: Linker | None
) -> Iterator[bytes]:
    for claim in dict.fromkeys(taken.values()):
        record, barred = _weighed(key, claim, trees, linker) if linker else (_CERTAIN, set())
        weights = as_bytes([0 if record is _CERTAIN else _OTHER_FIELD, *record.by_topic])
        forms: dict[int, int] = {}
        for form, bias in zip(_FORMS, as_bytes(record.by_form), strict=True):
            if taken.get(form) is claim and form not in barred:
                forms[bias] = forms.get(bias, 0) | form
        concept = claim.concept.encode()
        for bias, mask in forms.items():
            sizes = bytes([bias, mask, cue_count(record.cues), len(concept)])
            yield weights + sizes + record.cues + concept
