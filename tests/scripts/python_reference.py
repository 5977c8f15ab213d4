"""Writes docs/reference/python-reference.md from the signatures and docstrings of the package."""

import enum
import inspect
import typing
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import mindstack
import mindstack.testing

PAGE = Path(__file__).parents[2] / "docs/reference/python-reference.md"
MODULES = (mindstack, mindstack.testing)
PUBLIC = [getattr(module, name) for module in MODULES for name in module.__all__]
HEAD = """# Python reference

This page lists every public name of the package. If you are new to the package, read
[the Python guide](../guide/python.md) first.

The page is generated from the docstrings. As a plain file it has only the first paragraph of each, and it shows an
attribute that you can set as `name = ...`. The site that `./dev docs` builds adds the types and the other paragraphs,
and so does Python's `help()`.
"""


class Member(NamedTuple):
    name: str
    usage: str  # How a program writes it, with the parameters of a function.
    about: str
    source: object = None  # The function, or the getter of a property.


class Layout(NamedTuple):
    # Makes Markdown of some members. The text is what stands before their names, such as "Agent.".
    members: Callable[[str, list[Member]], Iterator[str]]
    # Makes Markdown of a class's docstring after its first paragraph.
    details: Callable[[str], list[str]] = lambda _text: []


def summary(it: object) -> str:
    """The first paragraph of its own docstring, on one line."""
    return " ".join(inspect.cleandoc(it.__doc__ or "").partition("\n\n")[0].split())


def call(name: str, function: Callable[..., object]) -> str:
    """Annotations are left out, as they print differently in each version of Python and NumPy."""
    if inspect.isbuiltin(function):
        arguments = (function.__doc__ or "").partition("(")[2].partition(")")[0].split(", ")
        return f"{name}({', '.join(argument.partition(':')[0] for argument in arguments)})"
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", "cls")]
    return f"{name}{inspect.Signature(bare)}"


def function_member(name: str, called_as: str, function: Callable[..., object]) -> Member:
    # The docstring of one from the extension starts with its signature.
    about = (function.__doc__ or "").partition("\n\n")[2].strip() if inspect.isbuiltin(function) else summary(function)
    return Member(name, call(called_as, function), about, function)


def as_list(_scope: str, members: list[Member]) -> Iterator[str]:
    """A table would squeeze the words beside a long signature."""
    if members:
        yield "".join(f"- `{it.usage}`: {it.about}\n" if it.about else f"- `{it.usage}`\n" for it in members)


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def class_section(name: str, kind: type, layout: Layout) -> Iterator[str]:
    bases = [base for base in kind.__mro__[1:] if base in PUBLIC]
    shown_elsewhere = {each for base in bases for each in base.__mro__}
    own = [base for base in kind.__mro__ if base.__module__.startswith("mindstack") and base not in shown_elsewhere]
    attributes = {key: inspect.getattr_static(kind, key) for base in own for key in vars(base)}
    fields = list(getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", ()))
    fields = [field for field in fields if not field.startswith("_")]

    yield f"### {name}\n"
    yield summary(kind) + (f" It extends [{bases[0].__name__}](#{bases[0].__name__.lower()})." if bases else "") + "\n"
    yield from layout.details(inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[2])
    if issubclass(kind, enum.Enum):
        yield f"Members: {listed(member.name for member in kind)}.\n"
        return
    if fields:
        yield f"Fields: {listed(fields)}.\n"
    members: list[Member] = []
    for key, attribute in attributes.items():
        function = getattr(attribute, "__func__", attribute)
        if inspect.isfunction(function) and summary(function).startswith("Not public"):
            continue
        if key == "__init__" and inspect.isfunction(function) and not fields:
            members.insert(0, function_member(key, name, function))
        elif key == "__call__":
            members.append(function_member(key, name.lower(), function))
        elif key.startswith("_") or key in fields:
            continue
        elif isinstance(attribute, property):
            members.append(Member(key, f"{key} = ..." if attribute.fset else key, summary(attribute), attribute.fget))
        elif inspect.isfunction(function):
            members.append(function_member(key, key if function is attribute else f"{name}.{key}", function))
    yield from layout.members(f"{name}.", members)


def module_section(module: ModuleType, layout: Layout) -> Iterator[str]:
    names: dict[str, Any] = {name: getattr(module, name) for name in sorted(module.__all__)}
    errors = {name: it for name, it in names.items() if isinstance(it, type) and issubclass(it, Exception)}
    classes = {name: it for name, it in names.items() if isinstance(it, type) and name not in errors}
    choices = {name: typing.get_args(it) for name, it in names.items() if typing.get_origin(it) is typing.Literal}
    groups = {
        "Functions": [function_member(name, name, it) for name, it in names.items() if inspect.isroutine(it)],
        "Errors and warnings": [Member(name, name, summary(it)) for name, it in errors.items()],
        "Choices of strings": [Member(name, name, f"One of {listed(words)}.") for name, words in choices.items()],
    }
    shown = sum(map(len, groups.values())) + len(classes)
    assert shown == len(names), f"{module.__name__} has a kind of name that this page cannot show"
    yield f"## {module.__name__}\n"
    for title, members in groups.items():
        if members:
            yield f"### {title}\n"
            yield from layout.members("", members)
    for name, kind in classes.items():
        yield from class_section(name, kind, layout)


def sections(layout: Layout) -> list[str]:
    return [part for module in MODULES for part in module_section(module, layout)]


def page() -> str:
    return "\n".join([HEAD, *sections(Layout(as_list))])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
