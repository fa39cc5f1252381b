"""Turns tagging rules from their written form into steps for the core.

A rule is one line:  NOUN|ADJ -> VERB if tag[-1]=TO word[1]=the|a

It has one to three conditions, each on the `tag`, `word` or `kind` of the token at an offset.
Rules apply in order. Those at the very start that ask for `word[0]` alone cost nothing at run
time, since they are applied when a word is first seen.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kipfast._core import language
from kipfast._core.language import Tag
from kipfast._core.table import TableView, build_table
from kipfast.language.cues import CUES
from kipfast.language.kinds import KINDS

_TAGS = {tag.name: int(tag) for tag in Tag}
_VALUES = {"tag": _TAGS, "kind": KINDS}
# A token with one of these tags may be a sign, which has a hash but no place in a key.
_BARRIERS = frozenset({"COMMA", "PUNCT", "SYMBOL"})

Step = tuple[int, int, bool, list[tuple[int, int]]]  # source, target, copies, (plane, offset)s


class Condition(NamedTuple):
    feature: str
    offset: int
    values: tuple[str, ...]


class Rule(NamedTuple):
    sources: tuple[str, ...]
    target: str
    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        conditions = (f"{c.feature}[{c.offset}]={'|'.join(c.values)}" for c in self.conditions)
        return f"{'|'.join(self.sources)} -> {self.target} if {' '.join(conditions)}"

    @property
    def names_words_only(self) -> bool:
        return [condition[:2] for condition in self.conditions] == [("word", 0)]


def _parse_condition(text: str) -> Condition:
    feature, rest = text.split("[", 1)
    offset, values = rest.split("]=", 1)
    condition = Condition(feature, int(offset), tuple(values.split("|")))
    if abs(condition.offset) > language.REACH:
        raise ValueError(f"an offset is at most {language.REACH}")
    if feature != "word" and not _VALUES.get(feature, {}).keys() >= set(condition.values):
        raise ValueError(f"unknown feature or value in {text}")
    return condition


def parse(line: str) -> Rule:
    try:
        sources, arrow, target, keyword, *conditions = line.split()
        rule = Rule(tuple(sources.split("|")), target, tuple(map(_parse_condition, conditions)))
        if (arrow, keyword) != ("->", "if") or not 0 < len(conditions) <= language.MAX_CONDITIONS:
            raise ValueError("write TAG -> TAG if, and one to three conditions")
        if not _TAGS.keys() - {"STOP"} >= {*rule.sources, target} or target in rule.sources:
            raise ValueError("it must change one known tag other than STOP into another")
        if not _BARRIERS.isdisjoint(rule.sources) and target not in _BARRIERS:
            raise ValueError("punctuation and symbols cannot become words")
    except ValueError as error:
        raise ValueError(f"bad tagging rule {line!r}: {error}") from None
    return rule


def parse_all(*texts: str) -> list[Rule]:
    """Blank lines, and lines that start with #, are skipped."""
    lines = (line for text in texts for line in text.splitlines())
    return [parse(line) for line in lines if line and not line.startswith("#")]


class Program:
    """Tagging rules and then phrase rules, over planes: sets of tokens, which the core shifts."""

    def __init__(self, tagging: Sequence[Rule], phrasing: Sequence[Rule]) -> None:
        lead = next((i for i, rule in enumerate(tagging) if not rule.names_words_only), None)
        word_rules, tagging = tagging[:lead], () if lead is None else tagging[lead:]
        self.plane_count = language.FIXED_PLANES
        self.steps: list[Step] = []
        self.wakes: dict[int, int] = {}  # by plane, a bit for each step that its tokens call for
        conditions = [each for rule in (*tagging, *phrasing) for each in rule.conditions]
        kinds = {name: None for c in conditions if c.feature == "kind" for name in c.values}
        kind_planes = {name: self._new_plane() for name in kinds}
        self.kind_planes = {KINDS[name]: plane for name, plane in kind_planes.items()}
        self._planes = {"tag": _TAGS, "kind": kind_planes, "word": self._group_words(conditions)}
        self._unions: dict[tuple[int, ...], int] = {}
        self._add(tagging)
        self.tagging_steps = len(self.steps)
        self._add(phrasing)
        self.words = self._word_table(word_rules)

    def _new_plane(self) -> int:
        self.plane_count += 1
        return self.plane_count - 1

    def _group_words(self, conditions: Iterable[Condition]) -> dict[str, int]:
        """Words that no rule tells apart share a plane."""
        lists = {c.values: None for c in conditions if c.feature == "word"}
        memberships: dict[str, tuple[int, ...]] = {}
        for number, words in enumerate(lists):
            for word in words:
                memberships[word] = (*memberships.get(word, ()), number)
        planes = {group: self._new_plane() for group in dict.fromkeys(memberships.values())}
        return {word: planes[group] for word, group in memberships.items()}

    def _planes_of(self, condition: Condition) -> tuple[int, ...]:
        return tuple(sorted({self._planes[condition.feature][name] for name in condition.values}))

    def _gate(self, rule: Rule) -> tuple[int, ...]:
        """Planes of which a text must start with one for the rule to apply. Each has a STOP."""
        fixed = [each for each in rule.conditions if each.feature != "tag"]
        rarest = min(fixed, key=lambda c: (c.feature != "word", c.offset != 0), default=None)
        return (Tag.STOP,) if rarest is None else self._planes_of(rarest)

    def _add_step(self, step: Step, gate: Iterable[int]) -> None:
        for plane in gate:
            self.wakes[plane] = self.wakes.get(plane, 0) | 1 << len(self.steps)
        self.steps.append(step)

    def _plane(self, condition: Condition, gate: tuple[int, ...]) -> int:
        planes = self._planes_of(condition)
        if len(planes) == 1:
            return planes[0]
        changes = condition.feature == "tag"  # as rules run
        if changes or planes not in self._unions:
            union = self._unions[planes] = self._new_plane()
            for plane in planes:
                self._add_step((plane, union, True, []), gate if changes else [plane])
        return self._unions[planes]

    def _add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            gate = self._gate(rule)
            for source in rule.sources:
                conditions = [(self._plane(each, gate), each.offset) for each in rule.conditions]
                self._add_step((_TAGS[source], _TAGS[rule.target], False, conditions), gate)

    def _word_table(self, word_rules: Iterable[Rule]) -> TableView:
        planes = self._planes["word"]
        changes = dict.fromkeys([*planes, *CUES], (0, 0))
        for rule in reversed(list(word_rules)):  # the first rule for a word holds
            if len(rule.sources) > 1:
                raise ValueError(f"bad tagging rule '{rule}': a word starts with one tag")
            change = _TAGS[rule.sources[0]], _TAGS[rule.target]
            changes.update(dict.fromkeys(rule.conditions[0].values, change))
        rows = (
            (word, (CUES.get(word, 0), *change, planes.get(word, 0), ""))
            for word, change in changes.items()
        )
        return TableView(build_table(rows))
