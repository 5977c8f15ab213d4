"""Writes docs/reference/python-reference.md from the signatures and docstrings of the package."""

import enum
import inspect
import typing
from pathlib import Path

import mindstack
import mindstack.testing

PAGE = Path(__file__).parents[2] / "docs/reference/python-reference.md"
MODULES = (mindstack, mindstack.testing)
PUBLIC = [getattr(module, name) for module in MODULES for name in module.__all__]
HEAD = """# Python reference

Every public name, with the start of its docstring; `help()` gives the rest, and the types. `name = ...` is an
attribute that can also be set. [Python](../guide/python.md) is the guide.
`./dev surface` writes this page from the package.
"""


def summary(it):
    """The first paragraph of its own docstring, on one line."""
    return " ".join(inspect.cleandoc(it.__doc__ or "").partition("\n\n")[0].split())


def call(name, function):
    """Annotations are left out, as they print differently in each version of Python and NumPy."""
    if inspect.isbuiltin(function):
        arguments = function.__doc__.partition("(")[2].partition(")")[0].split(", ")
        return f"{name}({', '.join(argument.partition(':')[0] for argument in arguments)})"
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", "cls")]
    return f"{name}{inspect.Signature(bare)}"


def function_row(name, function):
    return call(name, function), "" if inspect.isbuiltin(function) else summary(function)


def table(rows):
    """Of names and what is said of each. Those that need no words share a line."""
    if lines := [f"| `{name}` | {about.replace('|', '&#124;')} |\n" for name, about in rows if about]:
        yield "".join(["| Name | About |\n|---|---|\n", *lines])
    if plain := [name for name, about in rows if not about]:
        yield listed("Also" if lines else "Has", plain)


def listed(title, names):
    return f"{title}: {', '.join(f'`{name}`' for name in names)}.\n"


def class_section(name, kind):
    bases = [base for base in kind.__mro__[1:] if base in PUBLIC]
    shown_elsewhere = {each for base in bases for each in base.__mro__}
    own = [base for base in reversed(kind.__mro__) if base.__module__.startswith("mindstack")]
    members = {key: it for base in own if base not in shown_elsewhere for key, it in vars(base).items()}
    fields = list(getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", ()))
    fields = [field for field in fields if not field.startswith("_")]

    yield f"### {name}\n"
    yield summary(kind) + (f" It extends [{bases[0].__name__}](#{bases[0].__name__.lower()})." if bases else "") + "\n"
    if issubclass(kind, enum.Enum):
        yield listed("Members", (member.name for member in kind))
        return
    if fields:
        yield listed("Fields", fields)
    rows = []
    for key, member in members.items():
        function = getattr(member, "__func__", member)
        if inspect.isfunction(function) and summary(function).startswith("Not public"):
            continue
        if key == "__init__" and inspect.isfunction(function) and not fields:
            yield f"`{call(name, function)}`\n"
        elif key == "__call__":
            rows.append(function_row(name.lower(), function))
        elif key.startswith("_") or key in fields:
            continue
        elif isinstance(member, property):
            rows.append((f"{key} = ..." if member.fset else key, summary(member)))
        elif inspect.isfunction(function):
            rows.append(function_row(key if function is member else f"{name}.{key}", function))
    yield from table(rows)


def module_section(module):
    names = {name: getattr(module, name) for name in sorted(module.__all__)}
    errors = {name: it for name, it in names.items() if isinstance(it, type) and issubclass(it, Exception)}
    classes = {name: it for name, it in names.items() if isinstance(it, type) and name not in errors}
    rows = [function_row(name, it) for name, it in names.items() if inspect.isroutine(it)]
    rows += [(name, summary(it)) for name, it in errors.items()]
    for name, it in names.items():
        if typing.get_origin(it) is typing.Literal:
            rows.append((name, listed("One of", typing.get_args(it)).strip()))
    assert len(rows) + len(classes) == len(names), f"{module.__name__} has a kind of name that this page cannot show"
    yield f"## {module.__name__}\n"
    yield from table(rows)
    for name, kind in classes.items():
        yield from class_section(name, kind)


def page():
    return "\n".join([HEAD, *(part for module in MODULES for part in module_section(module))])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
