"""Finds the names in an expression."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from .language import words_of
from .mentions import Mention
from .tokens import Token

_PIECE = re.compile(r"[\w.]+|[()]")
_CALL = re.compile(r"\s*\(")
_OPERATORS = {"and", "or", "not"}
_KINDS_AFTER_A_DOT = {
    "tag": "tag",
    "world": "world_value",
    "relation": "relation",
    "claims": "purpose",
    "claimed": "purpose",
    "distance_to": "entry",
}
_TAG = {"tag": "`tag.NAME`: 1 if the agent has that tag, and otherwise 0."}
_WORLD = {"world": "`world.NAME`: a world value."}
_IN_COUNT = dict.fromkeys(["not", "within", "friendly", "neutral", "enemy", "any"], "")


@cache
def _first_words() -> Mapping[str, str]:
    return {**words_of("inputs"), **words_of("functions"), **words_of("owners"), **_TAG, **_WORLD}


@cache
def _members() -> Mapping[str, str]:
    return {name.rstrip("."): about for name, about in words_of("members").items()} | _TAG


def mentions_in_path(token: Token, first: int, last: int, is_member: bool = False) -> Iterator[Mention]:
    """Of a name with any number of dots, such as `target.relation.trust`."""
    head, dot, _ = token.text[first:last].partition(".")
    words, end = _members() if is_member else _first_words(), first + len(head)
    if not dot:
        yield Mention("value", token, first, last, words, () if is_member else ("entry",))
    elif head in words and head in _KINDS_AFTER_A_DOT:
        yield Mention("", token, first, end, words)
        yield Mention(_KINDS_AFTER_A_DOT[head], token, end + 1, last)
    elif not is_member:
        yield Mention("" if head in words_of("owners") else "entry", token, first, end, words)
        yield from mentions_in_path(token, end + 1, last, is_member=True)


def mentions_in_expression(token: Token, first: int, last: int) -> Iterator[Mention]:
    calls, before = [""], ""
    for piece in _PIECE.finditer(token.text, first, last):
        word = piece[0]
        if word == "(":
            calls.append(before)
        elif word == ")":
            calls = calls[:-1] or [""]
        elif word in _OPERATORS or word[0].isdigit() or word[0] == ".":
            pass
        elif word in words_of("functions") and _CALL.match(token.text, piece.end(), last):
            yield Mention("", token, *piece.span(), _first_words())
        elif calls[-1] == "count" and before != "within":
            yield Mention("" if word in _IN_COUNT else "tag", token, *piece.span(), _IN_COUNT)
        else:
            yield from mentions_in_path(token, *piece.span())
        before = word
