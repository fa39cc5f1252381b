"""Definitions of abbreviations. A span is a range of words."""

import re
from typing import NamedTuple

from kipfast._core.language import WordFlag as Flag
from reference.tokens import character

CLOSERS = ")];,"


class Definition(NamedTuple):
    short: range
    long: range


def is_short_form(token):
    if token.tag == "SYMBOL" or not token.has(Flag.SUBSTANTIAL) or len(token.text) > 12:
        return False
    is_name = token.has(Flag.CAPITALISED) and not token.has(Flag.ORDINARY) and len(token.text) <= 5
    is_code = token.has(Flag.HAS_DIGIT) or len(token.reading.words) > 1
    return token.has(Flag.INITIALS) or (token.has(Flag.HAS_UPPER) and (is_code or is_name))


def letter(char):
    return char.lower() if char.isascii() else character(char)[1][:1]


def letters_of(token):
    return re.sub("[^a-z0-9]", "", "".join(map(letter, token.text.removesuffix("s"))))


def by_initials(document, letters, places):
    for place in places:
        word = document.words[place]
        if letter(document.text[word.start]) == letters[-1] and (letters[1:] or word.is_content):
            if not (letters := letters[:-1]):
                return place
        elif word.is_content:
            break
    return None


def by_letters(document, letters, places):
    for place in places:
        word = document.words[place]
        initial, *rest = document.text[word.start : word.end]
        for char in reversed(rest):
            if letters[1:] and letter(char) == letters[-1]:
                letters = letters[:-1]
        if letter(initial) == letters[-1]:
            if not letters[1:] and word.is_content:
                return place
            letters = letters[:-1] or letters
    return None


def long_form(document, token, end):
    """The one that ends before this word, or None."""
    letters = letters_of(token)
    if len(letters) < 2 or not document.word(end - 1).is_content:
        return None
    places = []
    while len(places) < min(len(letters) + 4, 2 * len(letters)):
        if not document.word(place := end - 1 - len(places)).is_clear:
            break
        places.append(place)
    first = by_initials(document, letters, places)
    if first is None and (first := by_letters(document, letters, places)) is None:
        return None
    span, own = range(first, end), [word.key for word in token.reading.words]
    start, stop = document.offsets(span)
    if stop - start <= len(token.text) + 1 or (len(own) == 1 and own[0] in document.key(span)):
        return None
    return span


def term_before(document, token, end, named):
    """A concept's term that has the letters in any order, and begins with one of them."""
    letters = letters_of(token)
    if token.has(Flag.INITIALS) and len(letters) > 1:
        for length in range(min(end, len(letters) + 1), 1, -1):
            span = range(end - length, end)
            text = "".join(map(letter, document.text[slice(*document.offsets(span))]))
            if document.key(span) in named and text[:1] in set(letters) <= set(text):
                return span
    return None


def long_form_inside(document, bracket):
    first = end = document.first_words[bracket + 1]
    while document.word(end).is_clear and end - first < 16:
        end += 1
    if end == len(document.words) or document.text[document.words[end].start] not in CLOSERS:
        return None
    span = long_form(document, document.tokens[bracket - 1], end)
    return span if span and span[0] == first else None


def definitions(document, named):
    tokens = document.tokens

    def words_of(place):
        return range(*document.first_words[place : place + 2])

    for i in range(1, len(tokens) - 2):
        if tokens[i].reading.form not in ("(", "["):
            continue
        if (
            tokens[i + 2].text[0] in CLOSERS
            and is_short_form(tokens[i + 1])
            and (
                span := long_form(document, tokens[i + 1], document.first_words[i])
                or term_before(document, tokens[i + 1], document.first_words[i], named)
            )
        ):
            yield Definition(words_of(i + 1), span)
        elif (
            tokens[i - 1].has(Flag.INITIALS)
            and is_short_form(tokens[i - 1])
            and (span := long_form_inside(document, i))
        ):
            yield Definition(words_of(i - 1), span)
