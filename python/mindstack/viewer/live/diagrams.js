// @ts-check
// Turns a ladder, a Tree's nodes or the reply to `graph` into boxes and arrows, and says how large they are drawn.

const TITLE_HEIGHT = 22,
  LINE_HEIGHT = 13,
  BOX_PADDING = 9;
const LONGEST_LINE = 34,
  LINES_IN_A_BOX = 5,
  LINES_IN_A_LABEL = 3;
/** With more arrows, those that go a long way back are written in their boxes, where they hide no others. */
const ARROWS_DRAWN = 16;

/** @type {Record<string, string>} The words for an edge that leaves the definition. */
const WAYS_OUT = {
  pushes_machine: "push",
  switches_machine: "switch to",
  pushes_state: "push",
  switches_state: "switch to",
  pops_machine: "exit",
  ends: "end",
  removes_agent: "removed",
};

/**
 * @typedef {object} Box
 * @property {string} key What the stream calls it when it is active.
 * @property {string} title
 * @property {string[]} lines
 * @property {string} [where]
 * @property {{on: string, name: string}} [breakpoint] What pauses the game here.
 * @property {string} [parent]
 * @property {boolean} [isStart]
 * @property {boolean} [isPlain] It has no name of its own.
 * @property {boolean} [isScored]
 * @property {string} [colour] When it is lit.
 */

/** @typedef {{from: Box, to: Box, labels: string[]}} Arrow */
/** @typedef {{shape: "ranks" | "tree" | "rows", boxes: Box[], arrows: Arrow[]}} Diagram */

/**
 * @typedef {object} OutlineNode
 * @property {string} name
 * @property {string} role
 * @property {string} where
 * @property {?string} parent
 * @property {{trigger: string, kind: string, to: string}[]} edges
 */

/** @typedef {{kind: string, where: string, start: string, nodes: OutlineNode[]}} GraphReply */

/**
 * @param {{rungs: string[], thresholds: number[]}} identity
 * @param {Moods} moods
 * @returns {Diagram}
 */
function ladderDiagram(identity, moods) {
  const boxes = identity.rungs.map((name, rung) => ({
    key: String(rung),
    title: name,
    lines: [rung ? `alert ≥ ${short(identity.thresholds[rung])}` : "calm"],
    breakpoint: { on: "state", name },
    colour: moods.ofRung(identity, rung).colour,
  }));
  return { shape: "ranks", boxes, arrows: boxes.slice(1).map((to, at) => ({ from: boxes[at], to, labels: [] })) };
}

/**
 * Joins phrases into as few lines as will hold them.
 * @param {string[]} phrases
 * @returns {string[]}
 */
function packed(phrases) {
  /** @type {string[]} */
  const lines = [];
  for (const phrase of phrases) {
    const joined = `${lines.at(-1)} · ${phrase}`;
    if (lines.length && joined.length <= LONGEST_LINE) lines[lines.length - 1] = joined;
    else lines.push(phrase);
  }
  return lines;
}

/**
 * @param {TreeNode[]} nodes
 * @returns {Diagram}
 */
function treeDiagram(nodes) {
  const boxes = nodes.map(({ index, path, name, kind, text, decorators, where }) => ({
    key: String(index),
    title: name || `${kind} ${text}`.trim(),
    lines: packed([name && `${kind} ${text}`.trim(), ...decorators.split("; ")].filter(Boolean)),
    where,
    breakpoint: { on: "node", name: path },
    isPlain: !name,
  }));
  const arrows = nodes.flatMap(({ index, parent }) =>
    parent ? { from: boxes[parent.index], to: boxes[index], labels: [] } : [],
  );
  return { shape: "tree", boxes, arrows };
}

/**
 * For a machine, a Flow or a Brain.
 * @param {GraphReply} graph
 * @returns {Diagram}
 */
function outlineDiagram({ kind, start, nodes: all }) {
  const nodes = all.filter(({ role, edges }) => role !== "whole" || edges.length);
  /** @type {Box[]} */
  const boxes = nodes.map(({ name, role, where, parent }) => ({
    key: role === "whole" ? "" : name,
    title: role === "whole" ? "Messages" : name,
    lines: parent ? [`in ${parent}`] : [],
    where,
    breakpoint: role === "whole" ? undefined : { on: "state", name },
    parent: parent ?? undefined,
    isStart: name === start,
    isPlain: role === "whole",
    isScored: role === "option",
  }));
  const named = new Map(boxes.map((box) => [box.key, box]));
  /** @type {Arrow[]} */
  const arrows = [];
  nodes.forEach(({ edges }, at) => {
    const from = boxes[at],
      first = arrows.length;
    for (const { trigger, kind: way, to: name } of edges) {
      const to = WAYS_OUT[way] ? null : named.get(name);
      if (to && to !== from) {
        const arrow = arrows.slice(first).find((other) => other.to === to);
        if (!arrow) arrows.push({ from, to, labels: [trigger] });
        else if (!arrow.labels.includes(trigger)) arrow.labels.push(trigger);
      } else if (trigger === "on_start" && way === "pushes_state") {
        from.lines.push(`runs ${name}`);
      } else {
        from.lines.push(`${trigger} → ${to ? "again" : [WAYS_OUT[way], name].filter(Boolean).join(" ")}`);
      }
    }
    from.lines = [...new Set(from.lines)];
  });
  return kind === "brain" ? { shape: "rows", boxes, arrows: [] } : thinned({ shape: "ranks", boxes, arrows });
}

/**
 * @param {Diagram} diagram
 * @returns {Diagram} It has no arrows that would have to thread their way back through a crowd of others.
 */
function thinned(diagram) {
  if (diagram.arrows.length <= ARROWS_DRAWN) return diagram;
  const ranks = ranksOf(diagram),
    mostBack = diagram.arrows.length <= 2 * ARROWS_DRAWN ? 1 : -1;
  /** @param {Arrow} arrow */
  const isDrawn = ({ from, to }) => (ranks.get(from) ?? 0) - (ranks.get(to) ?? 0) <= mostBack;
  for (const arrow of diagram.arrows)
    if (!isDrawn(arrow)) arrow.from.lines.push(...arrow.labels.map((label) => `${label} → ${arrow.to.title}`));
  return { ...diagram, arrows: diagram.arrows.filter(isDrawn) };
}

/**
 * As much of some lines as is drawn. A tooltip has the rest.
 * @param {string[]} lines
 * @param {number} most
 * @returns {string[]}
 */
function abridged(lines, most) {
  const kept = lines.length > most ? [...lines.slice(0, most - 1), `and ${lines.length - most + 1} more`] : lines;
  return kept.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line));
}

const measuringPen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {string[]} lines
 * @param {string} font As in live.css.
 * @returns {number}
 */
function widthOfLines(lines, font) {
  measuringPen.font = `${font} ${FONT}`;
  return Math.ceil(Math.max(0, ...lines.map((line) => measuringPen.measureText(line).width)));
}

/** @param {Box} box */
function boxSize({ title, lines: all, isScored, isPlain }) {
  const lines = abridged(all, LINES_IN_A_BOX),
    titleWidth = widthOfLines(abridged([title], 1), isPlain ? "11.5px" : "600 11.5px") + (isScored ? 40 : 0);
  return {
    width: Math.max(titleWidth, widthOfLines(lines, "10px")) + 2 * BOX_PADDING,
    height: TITLE_HEIGHT + lines.length * LINE_HEIGHT + (lines.length ? 2 : 0) + (isScored ? 6 : 0),
  };
}

/** @param {Arrow} arrow */
function labelSize({ labels }) {
  const lines = abridged(labels, LINES_IN_A_LABEL);
  return { width: widthOfLines(lines, "10px"), height: lines.length * LINE_HEIGHT + 2 };
}
