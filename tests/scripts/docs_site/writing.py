"""Pieces of Markdown for the generated pages."""

import re

_WIDTH = 86


def prose(text: str) -> str:
    """Markdown that shows `text` as it is written, except that backticks still mark code."""
    pieces = re.split(r"(`[^`]+`)", text)
    pieces[::2] = (_escaped(piece) for piece in pieces[::2])
    return "".join(pieces)


def _escaped(text: str) -> str:
    return re.sub(r"[\\*_\[\]#]", r"\\\g<0>", text.replace("&", "&amp;").replace("<", "&lt;"))


def fenced(language: str, code: str, options: str = "") -> str:
    """The fence is longer than any run of backticks in the code, so that the code cannot close it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language} {options}".rstrip() + f"\n{code.rstrip()}\n{fence}"


def wrapped(declaration: str) -> str:
    """Breaks a long list of parameters after its commas."""
    first, *rest = declaration.split(", ")
    lines = [first]
    for piece in rest:
        if len(lines[-1]) + len(piece) + 2 <= _WIDTH:
            lines[-1] += f", {piece}"
        else:
            lines[-1:] = [f"{lines[-1]},", f"    {piece}"]
    return "\n".join(lines)
