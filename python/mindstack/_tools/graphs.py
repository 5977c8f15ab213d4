"""Pictures of machines, ladders, flows, brains and trees."""

import shutil
import subprocess
from collections.abc import Sequence

from .._runtime.library import Definition
from .._values.errors import DefinitionWarning, Error, LimitError, warn
from .._values.pictures import svg_of
from .graph_diagrams import DRAWERS
from .graph_formats import as_dot, as_mermaid, as_simple_svg
from .graph_shapes import Diagram

MAX_BOXES = 500
MAX_ARROWS = 2000
MERMAID_EDGES = 500
"""The default of its setting maxEdges."""
LAYOUT_SECONDS = 30

_NO_GRAPHVIZ = (
    "SVG is laid out by Graphviz, whose program 'dot' is not on the PATH. Install it ('apt install graphviz', "
    "'brew install graphviz' or 'winget install graphviz'), or ask for the format dot or mermaid"
)


class Graph:
    """A picture of one or more definitions, from `mindstack.graph`. A notebook shows it."""

    def __init__(self, diagrams: Sequence[Diagram]) -> None:
        """Not public: see `graph`."""
        self._diagrams = diagrams

    def dot(self) -> str:
        """Returns the graph as text in Graphviz's DOT language."""
        return as_dot(self._diagrams)

    def mermaid(self) -> str:
        """Returns the graph as Mermaid text. It gives a DefinitionWarning for more than 500 arrows, which Mermaid
        refuses by default.
        """
        if (arrows := sum(len(diagram.arrows) for diagram in self._diagrams)) > MERMAID_EDGES:
            warn(
                f"this graph has {arrows} arrows, and Mermaid draws at most {MERMAID_EDGES} unless its 'maxEdges' is "
                "raised; pick one definition, or ask for the format dot",
                DefinitionWarning,
            )
        return as_mermaid(self._diagrams)

    def svg(self) -> str:
        """Returns the graph as SVG text, laid out by Graphviz. Raises Error if Graphviz is missing or fails, and
        LimitError for more than 500 boxes or 2,000 arrows.
        """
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


@svg_of.register
def _definition_as_svg(definition: Definition) -> str:
    sections = {"packs": definition._packs, "vocabulary": definition._vocabulary, **definition._shared}
    return Graph([DRAWERS[definition._section](definition._name, definition, sections)])._repr_svg_()
