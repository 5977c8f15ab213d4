"""Writes diagrams as DOT, as Mermaid, and as SVG in a simple layout that needs no Graphviz."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from html import escape

from .graph_shapes import Box, Diagram, Style

_INK, _FRAME, _LIT = "#44505c", "#8fa3bf", "#b36b00"
_COLOURS: dict[Style, tuple[str, str]] = {
    "start": ("#d9f0dc", "#2f7d3b"),
    "plain": ("#e6eefa", "#3b64a0"),
    "outside": ("#f4f4f4", "#858585"),
    "missing": ("#fde3e1", "#c0392b"),
    "leaf": ("#ffffff", "#3b64a0"),
    "broken": ("#fde3e1", "#c0392b"),
    "running": ("#ffe08a", _LIT),
}
"""Fill and border."""
_ARROW_COLOURS = ("#2b5797", "#a8480f", "#22703a", "#85379b", "#0d6f7a", "#a32a55", "#6b5d00")
"""An arrow and its label take their colour from the box that they lead to, so that the eye can pair them."""


def _lines_of(box: Box) -> list[str]:
    return ["(not defined)", *box.lines] if box.style == "missing" else box.lines


def _nested(diagram: Diagram, draw: Callable[[int], str], opening: Callable[[int], str], closing: str) -> Iterator[str]:
    """The lines for every box, with a frame around each parent and its children."""
    children: dict[int | None, list[int]] = defaultdict(list)
    for number, box in enumerate(diagram.boxes):
        children[box.parent].append(number)

    def family(number: int) -> list[str]:
        if number not in children:
            return [draw(number)]
        inside = [draw(number), *(line for child in children[number] for line in family(child))]
        return [opening(number), *(f"  {line}" for line in inside), closing]

    return (line for number in children[None] for line in family(number))


def _dot_text(text: str) -> str:
    # Even in an HTML label, Graphviz expands \N and stumbles over a bracket.
    return escape(text).replace("\\", "\\\\").replace("]", "&#93;")


def _dot_diagram(diagram: Diagram, prefix: str) -> Iterator[str]:
    def frame(number: int) -> str:
        label = f'label=<in {_dot_text(diagram.boxes[number].title)}>; labeljust="l"; fontsize=10; fontcolor="{_INK}"'
        return f'subgraph cluster_{prefix}{number} {{ {label}; style="rounded"; color="{_FRAME}";'

    def node(number: int) -> str:
        box = diagram.boxes[number]
        fill, border = _COLOURS[box.style]
        label = f"<b>{_dot_text(box.title)}</b>"
        if lines := "".join(f'{_dot_text(line)}<br align="left"/>' for line in _lines_of(box)):
            details = f'<tr><td align="left"><font point-size="10">{lines}</font></td></tr>'
            label = f'<table border="0" cellpadding="1"><tr><td>{label}</td></tr>{details}</table>'
        keys = ', ordering="out"' * diagram.is_tree + ", penwidth=2" * (box.style == "running")
        return f'{prefix}{number} [label=<{label}>, fillcolor="{fill}", color="{border}"{keys}];'

    yield from _nested(diagram, node, frame, "}")
    for arrow in diagram.arrows:
        colour = _ARROW_COLOURS[arrow.target % len(_ARROW_COLOURS)] if diagram.direction == "TB" else _INK
        if diagram.is_tree:
            colour = _LIT if arrow.bold else _INK
        keys = [f'color="{colour}"', f'fontcolor="{colour}"', *['style="dashed"'] * arrow.dashed]
        keys += ["penwidth=2.5"] * arrow.bold
        if arrow.lines:
            keys.append(
                "label=<" + "".join(f'&#160;{_dot_text(line)}&#160;<br align="left"/>' for line in arrow.lines) + ">"
            )
        yield f"{prefix}{arrow.source} -> {prefix}{arrow.target} [{', '.join(keys)}];"


def as_dot(diagrams: Sequence[Diagram]) -> str:
    def title(diagram: Diagram) -> str:
        return f"label=<<b>{_dot_text(diagram.title)}</b>>"

    # From the top down, a Tree would be as wide as all its leaves together.
    directions = {it.direction for it in [it for it in diagrams if it.is_tree] or diagrams}
    lines = [
        f'graph [rankdir="{directions.pop() if len(directions) == 1 else "TB"}", fontname="Helvetica", fontsize=16, '
        'nodesep=0.3, ranksep=0.35, pad=0.2, color="#c8ced4"];',
        'node [shape="box", style="rounded,filled", fontname="Helvetica", fontsize=12, margin="0.15,0.06"];',
        'edge [fontname="Helvetica", fontsize=10, arrowsize=0.8];',
    ]
    if len(diagrams) == 1:
        lines += [f'{title(diagrams[0])}; labelloc="t";', *_dot_diagram(diagrams[0], "n")]
    for index, diagram in enumerate(diagrams if len(diagrams) > 1 else []):
        inside = list(_dot_diagram(diagram, f"d{index}n"))
        if diagram.is_tree:
            # In a cluster, Graphviz would turn the order of the children upside down.
            lines += [f'd{index} [{title(diagram)}, shape="plaintext", style="", fontsize=16];', *inside]
            lines.append(f'd{index} -> d{index}n0 [style="dotted", arrowhead="none"];')
        else:
            inside.insert(0, f'{title(diagram)}; labelloc="t";')
            lines += [f"subgraph cluster_{index} {{", *(f"  {it}" for it in inside), "}"]
    return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _mermaid_text(lines: Sequence[str]) -> str:
    """Quoted, with an entity code for each sign that Mermaid, Markdown or HTML might act on."""
    signs = r"[^\w ,.\-\x80-\U0010ffff]|(?<![^\W_])_|_(?![^\W_])|^-|(?<=^\d)\."
    return '"' + "<br/>".join(re.sub(signs, lambda sign: f"#{ord(sign[0])};", line) for line in lines) + '"'


def _mermaid_diagram(diagram: Diagram, prefix: str) -> Iterator[str]:
    def frame(number: int) -> str:
        return f"subgraph in{prefix}{number}[{_mermaid_text([f'in {diagram.boxes[number].title}'])}]"

    def node(number: int) -> str:
        box = diagram.boxes[number]
        return f"{prefix}{number}({_mermaid_text([box.title, *_lines_of(box)])}):::{box.style}"

    yield from _nested(diagram, node, frame, "end")
    for arrow in diagram.arrows:
        label = f"|{_mermaid_text(arrow.lines)}|" if arrow.lines else ""
        line = "-.->" if arrow.dashed else "==>" if arrow.bold else "-->"
        yield f"{prefix}{arrow.source} {line}{label} {prefix}{arrow.target}"


def as_mermaid(diagrams: Sequence[Diagram]) -> str:
    lines = list(_mermaid_diagram(diagrams[0], "n")) if len(diagrams) == 1 else []
    for index, diagram in enumerate(diagrams if len(diagrams) > 1 else []):
        lines += [f"subgraph d{index}[{_mermaid_text([diagram.title])}]", f"  direction {diagram.direction}"]
        lines += [*(f"  {line}" for line in _mermaid_diagram(diagram, f"d{index}n")), "end"]
    lines += [f"classDef {style} fill:{fill},stroke:{border},color:#000" for style, (fill, border) in _COLOURS.items()]
    return f"flowchart {diagrams[0].direction}\n" + "".join(f"  {line}\n" for line in lines)


# The simple layout, in pixels. Its font is monospaced, so that a text's width is known.
_LETTER, _LINE, _GAP, _LANE, _INDENT = 7.3, 16, 14, 9, 24


def _take_lanes(spans: list[tuple[int, int]]) -> list[int]:
    """A lane for each span of rows, such that those in one lane do not overlap, and short ones are innermost."""
    lanes: list[list[tuple[int, int]]] = []
    chosen = [0] * len(spans)
    for index in sorted(range(len(spans)), key=lambda index: abs(spans[index][0] - spans[index][1])):
        low, high = sorted(spans[index])
        free = (number for number, lane in enumerate(lanes) if all(high < a or b < low for a, b in lane))
        chosen[index] = next(free, len(lanes))
        if chosen[index] == len(lanes):
            lanes.append([])
        lanes[chosen[index]].append((low, high))
    return chosen


def _height(rows: Sequence[str]) -> int:
    return len(rows) * _LINE + 8


def _simple_title(diagram: Diagram, top: int) -> str:
    return f'<text x="{_GAP}" y="{top + _LINE}" font-weight="bold">{escape(diagram.title)}</text>'


def _simple_box(rows: Sequence[str], style: Style, left: int, top: int, width: float) -> Iterator[str]:
    fill, border = _COLOURS[style]
    size = f'width="{width:.0f}" height="{_height(rows)}"'
    yield f'<rect x="{left}" y="{top}" {size} rx="6" fill="{fill}" stroke="{border}"/>'
    for index, row in enumerate(rows):
        weight = "normal" if index else "bold"
        yield f'<text x="{left + 7}" y="{top + (index + 1) * _LINE}" font-weight="{weight}">{escape(row)}</text>'


def _simple_tree(diagram: Diagram, top: int) -> tuple[list[str], float, int]:
    """An outline, with each box indented under its parent. Also gives its right and bottom."""
    arrows = {arrow.target: arrow for arrow in diagram.arrows}
    parts, right, bottom = [_simple_title(diagram, top)], _GAP + len(diagram.title) * _LETTER, top + 2 * _LINE
    corners: list[tuple[int, int]] = []  # The left and bottom of each box.
    lit = []  # They come last, so that the lines to later siblings do not cover them.
    for number, box in enumerate(diagram.boxes):
        rows, left = [box.title, *_lines_of(box)], _GAP
        if arrow := arrows.get(number):
            x, y = corners[arrow.source]
            left = x + _INDENT
            path = f'<path d="M{x + _INDENT // 2} {y}V{bottom + 12}H{left}" fill="none"'
            if arrow.bold:
                lit.append(f'{path} stroke="{_LIT}" stroke-width="2.5"/>')
            else:
                parts.append(f'{path} stroke="{_INK}"/>')
        width = max(map(len, rows)) * _LETTER + _GAP
        parts += _simple_box(rows, box.style, left, bottom, width)
        corners.append((left, bottom + _height(rows)))
        right, bottom = max(right, left + width), bottom + _height(rows) + _GAP // 2
    return parts + lit, right, bottom + _GAP // 2


def _simple_diagram(diagram: Diagram, top: int) -> tuple[list[str], float, int]:
    """One column of boxes. An arrow's labels are rows of the box that it leaves. Also gives its right and bottom."""
    rows = [[box.title, *_lines_of(box)] for box in diagram.boxes]
    for box, own in zip(diagram.boxes, rows, strict=True):
        if box.parent is not None:
            own.insert(1, f"in {diagram.boxes[box.parent].title}")
    starts = []
    for arrow in diagram.arrows:
        rows[arrow.source] += [f"{line}," for line in arrow.lines[:-1]]
        rows[arrow.source].append(f"{''.join(arrow.lines[-1:])} → {diagram.boxes[arrow.target].title}".strip())
        starts.append(len(rows[arrow.source]) - 1)
    width = max((len(row) for box in rows for row in box), default=0) * _LETTER + _GAP
    parts = [_simple_title(diagram, top)]
    tops, bottom = {}, top + 2 * _LINE
    for number in range(len(rows))[:: -1 if diagram.direction == "BT" else 1]:
        tops[number] = bottom
        parts += _simple_box(rows[number], diagram.boxes[number].style, _GAP, bottom, width)
        bottom += _height(rows[number]) + _GAP
    spans = [
        (tops[arrow.source] + row * _LINE + 12, tops[arrow.target] + 12)
        for arrow, row in zip(diagram.arrows, starts, strict=True)
    ]
    lanes, edge = _take_lanes(spans), round(_GAP + width)
    for arrow, (start, end), lane in zip(diagram.arrows, spans, lanes, strict=True):
        colour = _ARROW_COLOURS[arrow.target % len(_ARROW_COLOURS)]
        dashes = ' stroke-dasharray="4 3"' if arrow.dashed else ""
        path = f"M{edge} {start}h{2 * _LANE + lane * _LANE}V{end}H{edge}"
        parts.append(f'<path d="{path}" fill="none" stroke="{colour}"{dashes}/>')
        parts.append(f'<path d="M{edge} {end}l8 -4v8z" fill="{colour}"/>')
    return parts, max(edge + (max(lanes, default=0) + 2) * _LANE, _GAP + len(diagram.title) * _LETTER), bottom


def as_simple_svg(diagrams: Sequence[Diagram]) -> str:
    parts: list[str] = []
    width, height = 0, 0
    for diagram in diagrams:
        more, right, height = (_simple_tree if diagram.is_tree else _simple_diagram)(diagram, height)
        parts += more
        width = max(width, round(right) + _GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="monospace" font-size="12">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "".join(f"{part}\n" for part in parts)
        + "</svg>\n"
    )
