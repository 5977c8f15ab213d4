"""Makes the TextMate grammar of the OpenStep form.

It does not follow the nesting, so one missing bracket does not discolour the rest of a file that is being typed.
"""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from .schema import parts_of
from .shapes import Schema

Rule: TypeAlias = dict[str, Any]

# A letter of a word that needs no quotes. A comment that touches a word is part of it.
_LETTER = r"[A-Za-z0-9!#$%&*+\-./:?@^_|~]"
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_BEFORE_VALUE = r"(?=\s*=)"
_PROSE_KEYS = ("description", "say")


def make_grammar(schema: Schema, language: dict[str, Any]) -> Rule:
    return {
        "$comment": "Written by ./dev editors, from the parser and the manual. Do not edit.",
        "name": "Mindstack",
        "scopeName": "source.mindstack",
        "fileTypes": ["plist"],
        "patterns": [
            # A property list may also be XML, under the same suffix.
            {"begin": r"^\s*(?=<[?!]|<plist|<dict)", "end": "(?!)", "patterns": [{"include": "text.xml"}]},
            *_includes("comments", "keys", "strings", "words", "punctuation"),
        ],
        "repository": {
            "comments": _group(
                _match("//.*", "comment.line.double-slash"),
                {"begin": r"/\*", "end": r"\*/", "name": _scope("comment.block")},
            ),
            "keys": _keys(schema, language),
            "strings": _strings(language),
            "escape": _match(r"\\(?:[0-7]{1,3}|[Uu]\h{1,4}|.)", "constant.character.escape"),
            "arguments": _arguments(language),
            "expression": _expression(language),
            "words": _group(
                _match(_word(_any_of(it for it in language["commands"] if ":" not in it)), "support.function"),
                _match(_word(f"[-+]?{_NUMBER}"), "constant.numeric"),
                _match(_word("(?i:true|false|yes|no)"), "constant.language"),
                _match(f"{_LETTER}+", "string.unquoted"),
                _match("<[^<>]*>", "constant.other"),
            ),
            "punctuation": _group(
                _match("=", "keyword.operator.assignment"),
                _match("[;,]", "punctuation.separator"),
                _match("[{}()]", "punctuation.section"),
            ),
        },
    }


def _scope(name: str) -> str:
    return f"{name}.mindstack"


def _match(pattern: str, scope: str) -> Rule:
    return {"match": pattern, "name": _scope(scope)}


def _group(*rules: Rule) -> Rule:
    return {"patterns": list(rules)}


def _includes(*names: str) -> list[Rule]:
    return [{"include": f"#{name}"} for name in names]


def _captures(*scopes: str) -> Rule:
    return {str(number): {"name": _scope(scope)} for number, scope in enumerate(scopes, 1)}


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(set(words))))})"


def _word(pattern: str) -> str:
    return f"{pattern}(?!{_LETTER})"


def _quoted(begin: str, scopes: Iterable[str], *inside: str) -> Rule:
    """A string. Each scope is that of a group of `begin`, which ends after the opening quote."""
    quote = _captures("string.quoted.double")
    rule = {"begin": begin, "beginCaptures": _captures(*scopes), "end": '(")', "endCaptures": quote}
    return rule | {"contentName": _scope("string.quoted.double"), "patterns": _includes("escape", *inside)}


def _keys(schema: Schema, language: dict[str, Any]) -> Rule:
    keys = [pair for part in parts_of(schema["definitions"]) for pair in part.get("properties", {}).items()]
    sections = schema["definitions"]["definitions"]["properties"]
    known = "support.type.property-name"

    def with_string(names: Iterable[str], *inside: str) -> Rule:
        scopes = known, "keyword.operator.assignment", "string.quoted.double"
        return _quoted(rf'({_any_of(names)})\s*(=)\s*(")', scopes, *inside)

    def key(pattern: str, scope: str) -> Rule:
        return _match(f'(?:{pattern}|"{pattern}"){_BEFORE_VALUE}', scope)

    messages = _any_of(language["messages"])
    return _group(
        with_string((name for name, it in keys if it.get("x-mindstack") == "expression"), "expression"),
        with_string((name for name, it in keys if "x-mindstack-arguments-of" in it), "arguments"),
        with_string(_PROSE_KEYS),
        key(_any_of(sections), "keyword.other.section"),
        key(_any_of(name for name, _ in keys), known),
        _match(f'(?:{messages}|"{messages}(?: [^"]*)?"){_BEFORE_VALUE}', "keyword.control.message"),
        _match(rf'(?:{_LETTER}+|"(?:[^"\\]|\\.)*"){_BEFORE_VALUE}', "entity.name.type"),
    )


def _strings(language: dict[str, Any]) -> Rule:
    quote = "string.quoted.double"
    return _group(
        _quoted(rf'(")({_any_of(language["commands"])})(?=[ "])', (quote, "support.function"), "arguments"),
        _quoted(r'(")([A-Za-z_]\w*:)(?=[ "])', (quote, "entity.name.function"), "arguments"),
        _quoted('(")', [quote]),
    )


def _arguments(language: dict[str, Any]) -> Rule:
    words = (word for it in language["commands"].values() for argument in it["arguments"] for word in argument["words"])
    return _group(
        # It ends with the string, even if it is never closed.
        {"begin": r"\(", "end": r'\)|(?=")', "patterns": _includes("escape", "expression")},
        _match(rf"(?<![\w.]){_any_of(word.rstrip('=') for word in words)}(?![\w.])", "keyword.other.argument"),
        _match(rf"(?<![\w.])[-+]?{_NUMBER}(?![\w.])", "constant.numeric"),
        _match(r"[\w.]+", "variable.parameter"),
    )


def _expression(language: dict[str, Any]) -> Rule:
    members = _any_of(member.rstrip(".") for member in language["members"])
    return _group(
        {"begin": r"\(", "end": r'\)|(?=")', "patterns": _includes("escape", "expression")},
        _match(r"(?<![\w.])(?:and|or|not|within)(?![\w.])", "keyword.operator.word"),
        _match(rf"(?<![\w.]){_any_of(language['functions'])}(?=\s*\()", "support.function"),
        _match(rf"(?<![\w.]){_any_of([*language['owners'], 'world', 'tag'])}(?=\.)", "variable.language"),
        _match(rf"(?<![\w.]){_any_of(language['inputs'])}(?![\w.])", "support.variable"),
        _match(rf"(?<=\.)(?:{members}|tag)\b", "support.variable.property"),
        _match(rf"(?<![\w.]){_NUMBER}", "constant.numeric"),
        _match(r"\w+", "variable.other"),
        _match(r"[-+*/%]|[<>]=?|[=!]=", "keyword.operator"),
    )
