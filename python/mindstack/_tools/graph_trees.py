"""Draws a Tree: as it is written, in a file that may be unfinished, or as an agent runs it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from .._values.definitions import entries
from .._values.records import NodeInfo
from .graph_shapes import Arrow, Box, Diagram, Style, few, printable, wrapped

_COMPOSITES = ("sequence", "selector", "parallel", "random", "utility")
_KINDS = (*_COMPOSITES, "tree", "do", "task", "wait", "wait_for", "condition", "state")
_ROOT_KEYS = ("ends", "check_alert_level")
# In the order of `NodeInfo.decorators`.
_DECORATORS = (
    *("if", "while", "cooldown", "timeout", "repeat", "retry", "invert", "force", "claim", "claim_score", "on_exit"),
    *("weight", "score", "reactive", "until", "momentum", "fails_on"),
)
_DEEPEST = 64
# Subtrees that use others twice over would double the picture at each level.
_MOST_NODES_OF_SUBTREES = 300
# In a larger Tree, the running nodes would be hard to find.
_MOST_NODES_UNFOLDED = 80
_LINE = 44


@dataclass(frozen=True)
class _Label:
    name: str
    kind: str
    text: str
    notes: Sequence[str]


def _add(diagram: Diagram, label: _Label, style: Style, parent: int | None, place: int | None) -> int:
    """`place` is its number among its siblings, which no layout can then leave in doubt."""
    what = wrapped(f"{label.kind} {label.text}", _LINE)
    title, *lines = [label.name, *what] if label.name else what
    title = f"{'▶ ' * (style == 'running')}{f'{place}. ' if place else ''}{title}"
    lines += [line for note in label.notes for line in wrapped(note, _LINE)]
    diagram.boxes.append(Box(printable(title), style, few(lines)))
    if parent is not None:
        diagram.arrows.append(Arrow(parent, len(diagram.boxes) - 1, [], bold=style == "running"))
    return len(diagram.boxes) - 1


def _style_of(kind: str, is_root: bool) -> Style:
    if is_root:
        return "start"
    return "outside" if kind in ("state", "tree") else "plain" if kind in _COMPOSITES else "leaf"


def _in_words(value: Any) -> str:
    items = value if isinstance(value, list) else [value]
    return ", ".join(
        str(it).lower() if isinstance(it, bool) else str(it) for it in items if isinstance(it, str | int | float)
    )


def _kinds_of(node: Any) -> list[str]:
    return [kind for kind in _KINDS if kind in entries(node)]


def _children(node: Any) -> list[Any]:
    kinds = _kinds_of(node)
    return node[kinds[0]] if kinds and kinds[0] in _COMPOSITES and isinstance(node[kinds[0]], list) else []


def _count_nodes(root: Any, most: int) -> int:
    """Without its subtrees. It stops counting past `most`."""
    nodes = [root]
    for node in nodes:  # It grows on the way.
        nodes += _children(node)[: most + 1 - len(nodes)]
    return len(nodes)


def _root_notes(root: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"{key} {_in_words(root[key])}" for key in _ROOT_KEYS if key in root)
    yield from (f"on {message}: {_in_words(commands)}" for message, commands in entries(root.get("messages")).items())


class _WrittenTree:
    def __init__(self, name: str, trees: Mapping[str, Any]) -> None:
        self.diagram = Diagram(printable(f"tree {name}"), "LR", is_tree=True)
        self._trees = trees
        self._open = [name]
        self._room = _MOST_NODES_OF_SUBTREES
        self._sizes: dict[str, int] = {}

    def add(self, written: Any, parent: int | None = None, place: int | None = None, depth: int = 1) -> None:
        node, kinds = entries(written), _kinds_of(written)
        kind = kinds[0] if kinds else "(no kind)"
        text = "" if kind in _COMPOSITES else _in_words(node.get(kind))
        notes = [f"{key} {_in_words(node[key])}" for key in _DECORATORS if key in node]
        notes += _root_notes(node) if parent is None else ()
        children, style = _children(node), _style_of(kind, parent is None)
        if fault := self._fault(kinds, text, children, depth):
            notes, style, children = [f"({fault})", *notes], "broken", []
        elif not kinds:
            style = "broken"
        elif kind == "tree" and text not in self._trees:
            style = "missing"
        elif kind == "tree" and self._takes_room_for(text):
            children = [self._trees[text]]
        elif kind == "tree":
            notes.append("(not drawn here, to save room)")
        box = _add(self.diagram, _Label(_in_words(node.get("name")), kind, text, notes), style, parent, place)
        self._open += [text] * (kind == "tree")
        for number, child in enumerate(children, 1):
            self.add(child, box, number if len(children) > 1 else None, depth + 1)
        if kind == "tree":
            self._open.pop()

    def _fault(self, kinds: Sequence[str], text: str, children: Sequence[Any], depth: int) -> str:
        if len(kinds) != 1:
            return f"it is also a {kinds[1]}" if kinds else ""
        if kinds[0] == "tree" and text in self._open:
            return "it contains itself"
        if kinds[0] in _COMPOSITES and not children:
            return "it has no nodes"
        return "too deep" if depth == _DEEPEST and (children or kinds[0] == "tree") else ""

    def _takes_room_for(self, subtree: str) -> bool:
        if subtree not in self._sizes:
            self._sizes[subtree] = _count_nodes(self._trees[subtree], self._room)
        fits = self._sizes[subtree] <= self._room
        self._room -= self._sizes[subtree] * fits
        return fits


def draw_tree(name: str, root: dict[str, Any], sections: Mapping[str, Any]) -> Diagram:
    tree = _WrittenTree(name, entries(sections.get("trees")))
    tree.add(root)
    return tree.diagram


def draw_running(nodes: Sequence[NodeInfo], running: Set[int], time: float) -> Diagram:
    """`nodes` are all those of one State, and `running` has the indices of those to light."""
    title = f"tree {nodes[0].state} at {time:g} s{'' if running else ', with no node running'}"
    diagram = Diagram(printable(title), "LR", is_tree=True)
    children, sizes = defaultdict(list), [1] * len(nodes)
    for node in nodes[1:]:
        children[node.parent].append(node)
    for node in reversed(nodes[1:]):
        sizes[node.parent] += sizes[node.index]

    def add(node: NodeInfo, parent: int | None, place: int | None) -> None:
        notes, own = node.decorators.split("; "), children[node.index]
        if own and len(nodes) > _MOST_NODES_UNFOLDED and parent is not None and node.index not in running:
            inside = sizes[node.index] - 1
            notes, own = [*notes, f"({inside} node{'s' * (inside > 1)} inside)"], []
        style = "running" if node.index in running else _style_of(node.kind, parent is None)
        box = _add(diagram, _Label(node.name, node.kind, node.text, notes), style, parent, place)
        for number, child in enumerate(own, 1):
            add(child, box, number if len(own) > 1 else None)

    add(nodes[0], None, None)
    return diagram
