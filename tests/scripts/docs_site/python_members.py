"""The site's form of the Python reference, in which each member has a heading, its types and its whole docstring."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator

import python_reference

from .writing import fenced, prose, wrapped


def body() -> str:
    layout = python_reference.Layout(_with_headings, lambda text: [_docstring(text)])
    return "\n\n".join(python_reference.sections(layout))


def _with_headings(scope: str, members: list[python_reference.Member]) -> Iterator[str]:
    for member in members:
        yield f"#### `{scope}{member.name}`"
        if inspect.isfunction(member.source):
            yield fenced("python", wrapped(_signature(member)))
            yield _docstring(inspect.cleandoc(member.source.__doc__ or "")) or prose(member.about)
        else:
            yield fenced("python", member.usage) if "(" in member.usage else ""
            yield prose(member.about)


def _signature(member: python_reference.Member) -> str:
    """The annotations come from the source, since NumPy's types print at great length."""
    assert inspect.isfunction(member.source)
    function = ast.parse(textwrap.dedent(inspect.getsource(member.source))).body[0]
    assert isinstance(function, ast.FunctionDef)
    result = ast.unparse(function.returns) if function.returns else "None"
    name, is_call, _ = member.usage.partition("(")
    if not is_call:
        return f"{member.name}: {result}  # {'read and write' if '=' in member.usage else 'read only'}"
    # The source names some defaults by constants that are not public.
    parameters = inspect.signature(member.source).parameters
    function.args.kw_defaults = [
        ast.Constant(parameters[each.arg].default) if isinstance(default, ast.Name | ast.Attribute) else default
        for each, default in zip(function.args.kwonlyargs, function.args.kw_defaults, strict=True)
    ]
    for positional in (function.args.posonlyargs, function.args.args):
        positional[:] = [each for each in positional if each.arg not in ("self", "cls")]
    return f"{name}({ast.unparse(function.args)})" + ("" if result == "None" else f" -> {result}")


def _docstring(text: str) -> str:
    paragraphs = text.split("\n\n")
    return "\n\n".join(_indented(textwrap.dedent(it)) if it.startswith("  ") else prose(it) for it in paragraphs)


def _indented(text: str) -> str:
    """Lines of "name: meaning" become a list, which wraps to the page. Anything else is an example."""
    items = [re.fullmatch(r"([\w, ]+): (.*)", " ".join(it.split())) for it in re.split(r"\n(?=\S)", text.strip())]
    if not all(items):
        return fenced("text", text)
    return "\n".join(f"- `{item[1]}`: {prose(item[2])}" for item in items if item)
