"""Splits any text into the tokens of a property list, whether it is OpenStep, JSON or XML, and writes strings back.

The core's readers stop at the first mistake and keep no ends, so they cannot serve a file that is being typed.
"""

import html
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

Format: TypeAlias = Literal["openstep", "json", "xml"]

_COMMENT = r"//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_WORD = r"[\w!#$%&*+\-./:?@^|~]+"
_ON_ONE_LINE = r'(?:[^"\\\r\n]|\\[^\r\n])*+'
_OVER_LINES = r'(?:[^"\\]|\\[\s\S])*+'
_JSON_START = re.compile(rf'\ufeff?(?>\s|{_COMMENT})*+\{{(?>\s|{_COMMENT})*+"{_ON_ONE_LINE}"\s*:')
_OPENSTEP_ENTRY = re.compile(rf'^\s*+\{{?\s*+(?:\w++|"{_ON_ONE_LINE}")\s*=', re.M)
_XML_TOKEN = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|<(/?)(\w++)[^<>]*?(/?)>((?:<!\[CDATA\[[^<]*|[^<])*+)")
_ESCAPES = {
    "openstep": re.compile(r"\\(?:[Uu]([0-9a-fA-F]{1,4})|([0-7]{1,3})|([\s\S]))"),
    "json": re.compile(r"\\(?:u([0-9a-fA-F]{4})|(?!)()|([\s\S]))"),
    "xml": re.compile(r"&#?\w{1,8};|<!\[CDATA\[|\]\]>"),
}
_CONTROLS = dict(zip("abtrnvf", "\a\b\t\r\n\v\f", strict=True))
_SAME_MARK = {"[": "(", "]": ")", ":": "=", "dict": "{", "/dict": "}", "array": "(", "/array": ")"}


@dataclass(slots=True)
class Token:
    mark: str
    """One of `{ } ( ) = ; ,` in whatever way the format spells it, or nothing for a string, word or number."""
    start: int
    end: int
    text: str = ""
    is_quoted: bool = False
    places: list[int] | None = None
    """The offset of each letter and of the end, if escapes have moved them."""

    def place(self, index: int) -> int:
        return self.places[index] if self.places else self.start + self.is_quoted + index


def format_of(name: str, text: str) -> Format:
    if text.lstrip("\ufeff \t\r\n").startswith("<"):
        return "xml"
    is_json = _JSON_START.match(text) or (name.lower().endswith(".json") and not _OPENSTEP_ENTRY.search(text, 0, 2000))
    return "json" if is_json else "openstep"


def _unescaped(escape: re.Match[str]) -> str:
    if escape[0][0] != "\\":
        return html.unescape(escape[0]) if escape[0][0] == "&" else ""
    hexadecimal, octal, letter = escape.groups()
    return _CONTROLS.get(letter, letter) if letter else chr(int(hexadecimal, 16) if hexadecimal else int(octal, 8))


def _with_escapes(token: Token, form: Format) -> Token:
    if not _ESCAPES[form].search(token.text):
        return token
    first, done = token.place(0), 0
    letters: list[str] = []
    places: list[int] = []
    for escape in _ESCAPES[form].finditer(token.text):
        letters += token.text[done : escape.start()]
        places += range(first + done, first + escape.start())
        for letter in _unescaped(escape):
            if "\udc00" <= letter <= "\udfff" and letters and "\ud800" <= letters[-1] <= "\udbff":
                letters[-1] = (letters[-1] + letter).encode("utf-16", "surrogatepass").decode("utf-16")
            else:
                letters.append(letter)
                places.append(first + escape.start())
        done = escape.end()
    token.places = [*places, *range(first + done, first + len(token.text) + 1)]
    token.text = "".join(letters) + token.text[done:]
    return token


def _xml_tokens(text: str) -> Iterator[Token]:
    for tag in _XML_TOKEN.finditer(text):
        closes, name, is_empty, content = tag.groups()
        if name in ("dict", "array"):
            yield Token(_SAME_MARK[closes + name], tag.start(), tag.start(4))
            if is_empty:
                yield Token(_SAME_MARK[f"/{name}"], tag.start(), tag.start(4))
        elif name and name != "plist" and not closes:
            content = "" if is_empty else content
            token = Token("", tag.start(4), tag.start(4) + len(content), content)
            yield _with_escapes(token, "xml")
            if name == "key":
                yield Token("=", token.end, token.end)


def _without_closers(content: str) -> str:
    """The brackets after a string that is not closed yet were there before it."""
    end = len(content.rstrip(" \t;,)]}"))
    for _ in range(content.count("(", 0, end) - content.count(")", 0, end)):
        end += content.startswith(")", end)
    return content[:end]


def _pattern(form: Format, is_broken: bool) -> re.Pattern[str]:
    marks, word = (r"[{}\[\]:,]", r"[\w+\-.]+") if form == "json" else (r"[{}()=;,]", rf"<[^<>\"]*>|{_WORD}")
    # In a broken file, a string that ran over lines would turn all that follows inside out.
    return re.compile(rf'{_COMMENT}|({marks})|({word})|"({_ON_ONE_LINE if is_broken else _OVER_LINES})("?)')


def tokens_of(text: str, form: Format, is_broken: bool) -> Iterator[Token]:
    if form == "xml":
        yield from _xml_tokens(text)
        return
    search: Callable[[str, int], re.Match[str] | None] = _pattern(form, is_broken).search
    end = 0
    while found := search(text, end):
        mark, word, content, quote = found.groups()
        start, end = found.span()
        if mark:
            yield Token(_SAME_MARK.get(mark, mark), start, end)
        elif word:
            yield Token("", start, end, word)
        elif content is not None:
            if not quote:
                content = _without_closers(content)
                end = start + 1 + len(content)
            yield _with_escapes(Token("", start, end, content, is_quoted=True), form)


def is_bare_word(text: str) -> bool:
    return text.isascii() and re.fullmatch(_WORD, text) is not None and not text.startswith(("//", "/*"))


def escaped(text: str, form: Format) -> str:
    """As it stands between quotes, or between XML's tags."""
    return html.escape(text, quote=False) if form == "xml" else json.dumps(text, ensure_ascii=False)[1:-1]


def written(text: str, form: Format) -> str:
    """As a whole key or value, in quotes if it needs them."""
    is_bare = form == "xml" or (form == "openstep" and is_bare_word(text))
    return escaped(text, form) if is_bare else f'"{escaped(text, form)}"'
