"""The body of the C reference: the headers' sections, with a heading, the code and the comment of each declaration."""

import re
from collections.abc import Iterator
from itertools import takewhile

from . import ROOT
from .writing import fenced, prose

_HEADERS = ROOT / "capi/include"
_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_PARTS = re.compile(
    rf"""^(?:
        /\*\ ----\ (?P<section>[^\n]*?)\ -+ (?P<introduction>(?:\n.*?|\ )\*/)
      | (?P<macros>(?:\#define\ MST_\w+\ \d+\n)+)
      | (?:{_COMMENT}\n)? \#if(?!ndef\ \w+_H\n) .*? ^\#endif  # What only sets the header up for a compiler.
      | \#[^\n]*
      | (?P<comment>{_COMMENT}) (?P<stands_alone>\n(?=\n|\#ifndef))?
      | (?P<code>\w (?:{_COMMENT}|\{{(?:{_COMMENT}|[^}}])*\}}|[^;])*? ;) (?:\ +(?P<remark>{_COMMENT}))?
    )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def body() -> str:
    main, debugger = ((_HEADERS / name).read_text("utf-8") for name in ("mindstack.h", "mindstack_debugger.h"))
    return "\n\n".join(["## How the API works", *parts_of(main), "## The live debugger", *parts_of(debugger)])


def parts_of(header: str) -> Iterator[str]:
    """The paragraphs, headings and blocks of code that show a header."""
    above = ""
    for part in _PARTS.finditer(header):
        if part["section"]:
            yield from (f"## {prose(part['section'])}", _comment("/*" + part["introduction"]))
        elif part["comment"] and not part["stands_alone"]:
            above += f"{_comment(part['comment'])}\n\n"
        elif part["comment"]:
            yield _comment(part["comment"])
        elif code := part["code"] or part["macros"]:
            yield from (f"### {_title(code)}", fenced("c", _without_export_macro(_without_comments(code))))
            yield above + _comment(part["remark"] or "")
            yield from _members(code)
            above = ""


def _without_comments(code: str) -> str:
    return re.sub(rf"\s*{_COMMENT}", "", code, flags=re.DOTALL)


def _members(code: str) -> Iterator[str]:
    """The comments of fields and constants, as a list. Inside the code they would be too long for the page."""
    items = []
    for comment in re.finditer(_COMMENT, code, re.DOTALL):
        line = code[: comment.start()].rpartition("\n")[2].strip() or _without_comments(code[comment.end() :])
        name = re.search(r"(\w+)(?:;| =)", line)
        items.append("- " + (f"`{name[1]}`: " if name else "") + " ".join(_comment(comment[0]).split()))
    if items:
        yield "\n".join(items)


def _title(code: str) -> str:
    code = _without_comments(code)
    if code.startswith(("enum", "#define")):
        names = re.findall(r"MST_\w+", code)
        words = zip(*(name.split("_")[:-1] for name in names), strict=False)
        prefix = "_".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, words))
        if len(names) == 1:
            return f"`{names[0]}`"
        return f"`{names[0]}` and the rest" if prefix == "MST" else f"`{prefix}_*`"
    # The name of a callback, of a function, or of any other type.
    name = re.search(r"\(\*(\w+)\)|(\w+)\(|(\w+);\Z", code)
    if not name:
        raise ValueError(f"the C reference cannot name this declaration: {code}")
    return f"`{name[name.lastindex or 0]}`"


def _without_export_macro(code: str) -> str:
    """The lines of parameters stay aligned with the first."""
    macro = re.match(r"MST_\w*API ", code)
    return re.sub(rf"^ {{{macro.end()}}}(?= {{4}})", "", code[macro.end() :], flags=re.MULTILINE) if macro else code


def _comment(comment: str) -> str:
    lines = [re.sub(r"^ *\* ?", "", line) for line in comment[2:-2].strip().splitlines()]
    return "\n\n".join(_paragraphs(each) for each in re.split(r"\n\n+", "\n".join(lines).strip()))


def _paragraphs(text: str) -> str:
    """A paragraph that starts with a word and a gap is a list of topics, each with its lines indented beside it."""
    if not re.match(r"\w+  ", text):
        return _sentences(text)
    topics = re.findall(r"^(\w+) +(.*(?:\n .*)*)", text, re.MULTILINE)
    return "\n\n".join(f"### {topic}\n\n{_sentences(words)}" for topic, words in topics)


def _sentences(text: str) -> str:
    """The API's names are shown as code, whether or not the comment has put them in backticks."""
    names = r"(`[^`]+`)|\b(?:mst|MST)_\w+(?:\(\))?"
    return prose(re.sub(names, lambda name: name[1] or f"`{name[0]}`", " ".join(text.split())))
