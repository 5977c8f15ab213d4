"""Pictures of machines, ladders, flows and brains."""

import difflib
import json
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from ._definitions import StrPath, read_file
from .errors import ArgumentError, Error, LimitError
from .formats import convert
from .graph_diagrams import DRAWERS, Diagram, entries
from .graph_formats import as_dot, as_mermaid, as_simple_svg
from .library import Library

MAX_BOXES = 500
MAX_ARROWS = 2000
LAYOUT_SECONDS = 30

_NO_GRAPHVIZ = (
    "SVG is laid out by Graphviz, whose program 'dot' is not on the PATH. Install it ('apt install graphviz', "
    "'brew install graphviz' or 'winget install graphviz'), or ask for the format dot or mermaid"
)


class Graph:
    """A picture of one definition or several, from `mindstack.graph`. A notebook shows it."""

    def __init__(self, diagrams: Sequence[Diagram]) -> None:
        self._diagrams = diagrams

    def dot(self) -> str:
        return as_dot(self._diagrams)

    def mermaid(self) -> str:
        return as_mermaid(self._diagrams)

    def svg(self) -> str:
        """Laid out by Graphviz. Raises an Error if that is absent or fails, or past 500 boxes or 2,000 arrows."""
        self._check_size()
        program = shutil.which("dot")
        if program is None:
            raise Error(_NO_GRAPHVIZ)
        try:
            done = subprocess.run(
                [program, "-Tsvg"], input=self.dot().encode(), capture_output=True, timeout=LAYOUT_SECONDS, check=True
            )
        except subprocess.TimeoutExpired:
            raise LimitError(f"Graphviz found no layout in {LAYOUT_SECONDS} seconds") from None
        except subprocess.CalledProcessError as error:
            raise Error(f"Graphviz failed: {error.stderr.decode(errors='replace').strip()}") from None
        svg = done.stdout.decode()
        # Without the XML prologue it can also stand inside a page.
        return svg[svg.find("<svg") :]

    def _repr_svg_(self) -> str:
        self._check_size()
        try:
            return self.svg()
        except (Error, OSError):
            return as_simple_svg(self._diagrams)

    def __repr__(self) -> str:
        return f"<Graph of {', '.join(diagram.title for diagram in self._diagrams)}>"

    def _check_size(self) -> None:
        boxes = sum(len(diagram.boxes) for diagram in self._diagrams)
        arrows = sum(len(diagram.arrows) for diagram in self._diagrams)
        if boxes > MAX_BOXES or arrows > MAX_ARROWS:
            raise LimitError(
                f"a picture holds at most {MAX_BOXES} boxes and {MAX_ARROWS} arrows, not {boxes} and {arrows}; "
                "pick one definition, or ask for the format dot"
            )


def _sections_of_file(path: StrPath) -> dict[str, Any]:
    name, data = read_file(path)
    root = entries(json.loads(convert(data, "json", name)))
    if "mindstack" in root:
        return root
    has_states = any(isinstance(state, dict) for state in root.values())
    return {"machines": {PurePath(name).name: root}} if has_states else {}


def _choose(known: Mapping[str, Sequence[str]], wanted: str | None, holder: str) -> list[tuple[str, str]]:
    """Pairs of section and name."""
    pairs = [(section, name) for section, names in known.items() for name in names]
    if not pairs:
        raise ArgumentError(f"{holder} has no machine, ladder, flow or brain")
    if wanted is None:
        return pairs
    for spelling in (wanted, f"{wanted}.plist"):
        if chosen := [(section, name) for section, name in pairs if spelling in (name, f"{section}.{name}")]:
            return chosen
    names = [name for _, name in pairs]
    near = difflib.get_close_matches(wanted, names, 1)
    advice = f"did you mean '{near[0]}'?" if near else f"it has {', '.join(names[:20])}{', ...' * (len(names) > 20)}"
    raise ArgumentError(f"{holder} has no machine, ladder, flow or brain '{wanted}'; {advice}")


def graph(source: Library | StrPath, name: str | None = None) -> Graph:
    """The picture of a machine, ladder, flow or brain of a Library or a file; without `name`, of all that it has.

    Where two kinds share a name, "ladders.guard" picks one.
    """
    if isinstance(source, Library):
        chosen = _choose({section: source.names(section) for section in DRAWERS}, name, "the Library")
        definitions = [source.definition(*pair) for pair in chosen]
        packs = {pack: source.definition("packs", pack) for pack in source.names("packs")}
    else:
        sections = _sections_of_file(source)
        chosen = _choose({section: list(entries(sections.get(section))) for section in DRAWERS}, name, f"'{source}'")
        definitions = [sections[section][title] for section, title in chosen]
        packs = entries(sections.get("packs"))
    pairs = zip(chosen, definitions, strict=True)
    return Graph([DRAWERS[section](title, entries(definition), packs) for (section, title), definition in pairs])
