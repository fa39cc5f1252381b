"""MeSH writes terms for an index. These are the forms that running text uses."""

import re

_QUALIFIER = re.compile(r" \([^()]+\)$| as topic$", re.IGNORECASE)
_READS_AS_WRITTEN = re.compile(r", (type|group|class) \S+$|, .*\b(and|or)\b", re.IGNORECASE)

# The number of branches under each letter of the tree, in the order that they are numbered in.
_BRANCHES = dict(A=21, B=5, C=26, D=27, E=7, F=4, G=17, H=2, I=3, J=3, K=1, L=1, M=1, N=6, V=1, Z=1)  # noqa: C408
_FIRST_BRANCH = {letter: sum(list(_BRANCHES.values())[:i]) for i, letter in enumerate(_BRANCHES)}


def readings(term: str) -> list[tuple[str, bool]]:
    """Each form of the term, and whether we derived it."""
    plain = _QUALIFIER.sub("", term) if term.endswith((")", "opic")) else term
    if ", " not in plain:
        return [(term, False)] + [(plain, True)] * (plain != term)
    reordered = " ".join(reversed(plain.split(", ")))
    return [(term, False)] * bool(_READS_AS_WRITTEN.search(plain)) + [(reordered, True)]


def branch_number(tree_number: str) -> int:
    """The top branch, such as C04, as a number from 1 to 127; 0 if it is not one of MeSH's."""
    letter, digits = tree_number[:1], tree_number[1:3]
    if letter not in _BRANCHES or not digits.isdecimal():
        return 0
    return _FIRST_BRANCH[letter] + min(max(int(digits), 1), _BRANCHES[letter])
