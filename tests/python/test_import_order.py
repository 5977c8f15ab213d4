"""The package's modules import in one direction. Every import counts, even one in a function or for a type checker."""

import ast
import functools
import graphlib
import importlib.util
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "python/mindstack"
# A module imports only from its own layer and from earlier ones. "" is the package's __init__.
LAYERS = [{"_core", "_values"}, {"_runtime"}, {"_tools"}, {"_lsp"}, {""}, {"testing", "_cli"}, {"__main__"}]
# A World gives Agents and `Agent.world` gives the World, and a user's type checker must know both.
THE_ONE_WAY_BACK = ("mindstack._runtime.agent", "mindstack._runtime.world")


@functools.cache
def read_sources():
    paths = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")]
    return {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}


def module_name(path):
    return ".".join(["mindstack", *Path(path).with_suffix("").parts]).removesuffix(".__init__")


def imports_in(path, text, modules):
    package = ".".join(["mindstack", *Path(path).parent.parts])
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            members = [f"{source}.{alias.name}" for alias in node.names]
            yield from (member if member in modules else source for member in members)


def import_graph(sources):
    modules = set(map(module_name, sources))
    return {module_name(path): set(imports_in(path, text, modules)) & modules for path, text in sources.items()}


def layer_of(module):
    part = f"{module}.".split(".")[1]
    return next((number for number, layer in enumerate(LAYERS) if part in layer), None)


def faults(sources):
    graph = import_graph(sources)
    if strays := [f"{module} is in no layer" for module in graph if layer_of(module) is None]:
        return strays
    found = [
        f"{module} imports {other}, of a later layer"
        for module, imported in graph.items()
        for other in imported
        if layer_of(other) > layer_of(module)
    ]
    importer, imported = THE_ONE_WAY_BACK
    graph[importer].remove(imported)
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        found.append(f"a circle: {' imports '.join(reversed(error.args[1]))}")
    return found


def test_the_package_imports_in_order_and_in_no_circle():
    assert faults(read_sources()) == []


@pytest.mark.parametrize(
    ("path", "added", "fault"),
    [
        ("_values/rows.py", "from .._runtime.owner import Owner", "rows imports mindstack._runtime.owner, of a later"),
        ("_runtime/bulk.py", "def draw():\n    from .._tools import plots", "bulk imports mindstack._tools.plots"),
        ("_runtime/bulk.py", "import mindstack._tools.graphs", "bulk imports mindstack._tools.graphs"),
        ("_tools/plots.py", "from .. import World", "plots imports mindstack, of a later"),
        ("_runtime/owner.py", "if TYPE_CHECKING:\n    from .agent import Agent", "a circle"),
        ("_core.pyi", "from ._values.records import Event", "a circle"),
        ("_helpers.py", "", "mindstack._helpers is in no layer"),
    ],
)
def test_an_import_out_of_order_is_caught(path, added, fault):
    sources = read_sources()
    assert fault in "\n".join(faults(sources | {path: f"{sources.get(path, '')}\n{added}\n"}))
