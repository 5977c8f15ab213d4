"""The `__all__` of the public modules, as the running package has it.

Of annotations only the words of a Literal and the keys of an Unpack are kept, since the rest prints differently in each
version of Python and NumPy.
"""

import ast
import enum
import inspect
import textwrap
import types
import typing
from pathlib import Path

import mindstack as ms
import mindstack.testing

_PACKAGE = str(Path(ms.__file__).parent)
_MACHINERY = ("__del__", "__getstate__", "__reduce__", "__setstate__")


def _is_written_here(function):
    return isinstance(function, types.FunctionType) and function.__code__.co_filename.startswith(_PACKAGE)


def _words(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return list(typing.get_args(annotation))
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return [word for each in typing.get_args(annotation) for word in _words(each)] if is_union else []


def _function(name, function):
    """An optional keyword has a line of its own, so that adding one changes no other."""
    if isinstance(function, types.BuiltinFunctionType):
        yield f"{name}({', '.join(f'arg{at}' for at in range(function.__doc__.partition(')')[0].count(':')))}, /)"
        return
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    optional = [each for each in parameters if each.kind is each.KEYWORD_ONLY and each.default is not each.empty]
    yield f"{name}{inspect.Signature([each for each in parameters if each not in optional])}"
    yield from (f"{name}: keyword {each}" for each in optional)
    for parameter, annotation in typing.get_type_hints(function, localns=vars(ms)).items():
        yield from (f"{name}: {parameter} may be {word!r}" for word in _words(annotation))
        if typing.get_origin(annotation) is typing.Unpack:
            yield from (f"{name}: keyword {key}" for key in typing.get_args(annotation)[0].__annotations__)


def _assigned_attributes(method):
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(method)))):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            yield node.attr


def _members(name, members):
    for key, member in members.items():
        function = getattr(member, "__func__", member)
        if key == "__init__" and _is_written_here(function):
            yield from (f"{name}.{it}: attribute" for it in _assigned_attributes(function) if not it.startswith("_"))
        is_protocol = key.startswith("_") and key.endswith("_") and (_is_written_here(function) or key == "__init__")
        is_marked = isinstance(function, types.FunctionType) and (function.__doc__ or "").startswith("Not public")
        if (key.startswith("_") and not is_protocol) or is_marked or key in _MACHINERY:
            continue
        if isinstance(member, property):
            yield f"{name}.{key}: attribute"
            yield from [f"{name}.{key}: can be set"] if member.fset else []
        elif isinstance(function, types.FunctionType):
            yield from _function(f"{name}.{key}", function)
        else:
            yield f"{name}.{key}: attribute"


def _class(name, kind, public):
    yield f"{name}: class"
    ours = [base for base in kind.__mro__ if base.__module__.startswith("mindstack")]
    bases = [base for base in kind.__mro__[1:-1] if base in public or base.__module__ == "builtins"]
    yield from (f"{name}: derives from {base.__name__}" for base in bases)
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
        return
    yield from (f"{name}: item {at} is {field}" for at, field in enumerate(getattr(kind, "_fields", ())))
    # What a public base has is listed under that base.
    listed = {each for base in bases for each in base.__mro__}
    members = {key: member for base in reversed(ours) if base not in listed for key, member in vars(base).items()}
    members |= dict.fromkeys(getattr(kind, "__dataclass_fields__", ()))
    yield from _members(name, members)


def _dtypes():
    world = ms.World()
    ids = world.spawn_many("guard", 1, values={"value": 0})
    reads = ["ids", "keys", "positions", "facings", "lights", "alert_levels", "factions", "top_states"]
    reads += ["drain_commands", "drain_queries", "open_host_tasks", "trace"]
    arrays = {name: getattr(world, name)() for name in reads}
    arrays |= {
        "values": world.values(ids, "value"),
        "have_tag": world.have_tag(ids, "Player"),
        "alive": world.alive(ids),
    }
    arrays |= {f"all_neighbors.{name}": array for name, array in world.all_neighbors()._asdict().items()}
    for name, array in arrays.items():
        columns = {f"column {at:02} {key}": array[key] for at, key in enumerate(array.dtype.names or ())}
        for title, column in (columns or {"array": array}).items():
            yield f"mindstack.World.{name}: {title} of {column.dtype.name}{list(column.shape[1:]) or ''}"


def surface():
    public = {f"{module.__name__}.{key}": getattr(module, key) for module in (ms, ms.testing) for key in module.__all__}
    lines = set(_dtypes())
    for name, it in public.items():
        if isinstance(it, type):
            lines.update(_class(name, it, list(public.values())))
        elif words := _words(it):
            lines.update(f"{name}: may be {word!r}" for word in words)
        else:
            lines.update(_function(name, it))
    return lines
