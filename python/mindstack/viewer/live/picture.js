// @ts-check
// Draws a diagram as SVG, and lights its boxes without drawing it again.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes None may hold the game's text.
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Route} route
 * @returns {string}
 */
function pathThrough({ points: [start, ...rest], bulge }) {
  let from = start,
    path = `M${start.x} ${start.y}`;
  if (bulge) {
    const [turn, end] = rest;
    return `${path}Q${turn.x} ${start.y} ${turn.x} ${(start.y + end.y) / 2}Q${turn.x} ${end.y} ${end.x} ${end.y}`;
  }
  for (const to of rest) {
    const middle = (from.x + to.x) / 2;
    path += `C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
    from = to;
  }
  return path;
}

/**
 * A Tree's branch, which turns at right angles.
 * @param {Route} route
 * @returns {string}
 */
const elbowThrough = ({ points: [start, end] }) => `M${start.x} ${start.y}H${(start.x + end.x) / 2}V${end.y}H${end.x}`;

class Picture {
  /** @type {Map<Box, SVGElement>} */
  #boxes = new Map();
  /** @type {Map<Arrow, SVGElement>} */
  #arrows = new Map();

  /**
   * @param {Diagram} diagram
   * @param {number} room The width that can be seen without scrolling.
   * @param {(box: Box) => void} choose
   */
  constructor(diagram, room, choose) {
    this.diagram = diagram;
    const layOut = { ranks: layOutInRanks, tree: layOutAsTree, rows: layOutInRows }[diagram.shape];
    const { boxes, routes } = layOut(diagram, room);
    for (const route of routes) this.#arrows.set(route.arrow, this.#drawArrow(route));
    for (const [box, slot] of boxes)
      this.#boxes.set(
        box,
        this.#drawBox(box, slot, () => choose(box)),
      );
    const slots = [...boxes.values(), ...routes.flatMap(({ label }) => label ?? [])];
    const points = routes.flatMap((route) => route.points);
    const right = slots.reduce((most, { x, width }) => Math.max(most, x + width), 0);
    const bottom = Math.max(
      slots.reduce((most, { y, height }) => Math.max(most, y + height / 2), 0),
      points.reduce((most, { y }) => Math.max(most, y), 0),
    );
    this.width = Math.ceil(right + DIAGRAM_MARGIN);
    this.height = Math.ceil(bottom + DIAGRAM_MARGIN);
    const head = svgElement(
      "marker",
      { id: "arrowhead", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" },
      svgElement("path", { d: "M0 0.5L8 4L0 7.5z" }),
    );
    head.setAttribute("markerUnits", "userSpaceOnUse");
    this.root = svgElement(
      "svg",
      { viewBox: `0 0 ${this.width} ${this.height}`, class: diagram.shape },
      head,
      svgElement("g", {}, ...this.#arrows.values()),
      ...this.#boxes.values(),
    );
  }

  /** @param {number} scale */
  scaleTo(scale) {
    Object.assign(this.root.style, { width: `${this.width * scale}px`, height: `${this.height * scale}px` });
  }

  /** @param {Route} route */
  #drawArrow(route) {
    const { arrow, label } = route,
      d = this.diagram.shape === "tree" ? elbowThrough(route) : pathThrough(route);
    const group = svgElement("g", { class: "arrow" }, svgElement("path", { d }));
    if (!label || !arrow.labels.length) return group;
    const lines = abridged(arrow.labels, LINES_IN_A_LABEL).map((line, at) =>
      svgElement("text", { x: label.x + label.width / 2, y: label.y - label.height / 2 + 10 + at * LINE_HEIGHT }, line),
    );
    group.append(
      ...lines,
      svgElement("title", {}, `${arrow.from.title} → ${arrow.to.title}\n${arrow.labels.join("\n")}`),
    );
    return group;
  }

  /**
   * @param {Box} box
   * @param {Slot} slot
   * @param {() => void} choose
   */
  #drawBox(box, { x, y, width, height }, choose) {
    const classes = ["box", box.isStart && "start", box.isPlain && "plain"].filter(Boolean).join(" ");
    const group = svgElement(
      "g",
      { class: classes, transform: `translate(${x} ${y - height / 2})`, role: "button", tabindex: 0 },
      svgElement("title", {}, [box.title, ...box.lines].join("\n")),
      svgElement("rect", { width, height, rx: 5 }),
      svgElement("text", { class: "name", x: BOX_PADDING, y: 15 }, ...abridged([box.title], 1)),
      ...abridged(box.lines, LINES_IN_A_BOX).map((line, at) =>
        svgElement("text", { x: BOX_PADDING, y: TITLE_HEIGHT + 7 + at * LINE_HEIGHT }, line),
      ),
      svgElement("circle", { class: "stop", r: 4.5, cx: 1, cy: 1 }),
    );
    if (box.isScored)
      group.append(
        svgElement("text", { class: "score", x: width - BOX_PADDING, y: 15 }),
        svgElement("line", { x1: BOX_PADDING, x2: width - BOX_PADDING, y1: height - 6, y2: height - 6, pathLength: 1 }),
      );
    if (box.colour) group.style.setProperty("--lit", box.colour);
    group.onclick = choose;
    group.onkeydown = ({ key }) => {
      if (key === "Enter" || key === " ") choose();
    };
    return group;
  }

  /**
   * Gives a class to the boxes that pass a test, and takes it from the others.
   * @param {string} name
   * @param {(box: Box) => unknown} test
   */
  mark(name, test) {
    for (const [box, group] of this.#boxes) group.classList.toggle(name, Boolean(test(box)));
  }

  /**
   * @param {Set<string>} keys Those of the active boxes.
   * @returns {SVGElement | undefined} The last that is lit, which in a Tree is a leaf.
   */
  light(keys) {
    this.mark("lit", ({ key }) => keys.has(key));
    // A Tree shows the way to what runs, and the others the ways on from it.
    const isTree = this.diagram.shape === "tree";
    for (const [{ from, to }, group] of this.#arrows) {
      const wasLit = group.classList.contains("lit");
      // Branches share a stem, so one that lights up goes on top of the others.
      if (group.classList.toggle("lit", keys.has((isTree ? to : from).key)) && !wasLit) group.parentNode?.append(group);
    }
    return [...this.#boxes].findLast(([{ key }]) => keys.has(key))?.[1];
  }

  /** @param {Map<string, number>} scores By a behaviour's name. */
  showScores(scores) {
    const best = Math.max(1, ...scores.values());
    for (const [{ key, isScored }, group] of this.#boxes) {
      if (!isScored) continue;
      const score = scores.get(key);
      setText(/** @type {Element} */ (group.querySelector(".score")), score?.toFixed(2) ?? "");
      group.style.setProperty("--share", String((score ?? 0) / best));
    }
  }
}
