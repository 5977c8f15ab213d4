// @ts-check
// Places a diagram's boxes and routes its arrows. All three layouts read from left to right, as the dock is wide.

const DIAGRAM_MARGIN = 10,
  BOX_GAP = 12,
  COLUMN_GAP = 22,
  BRANCH_GAP = 4;
const ORDERING_SWEEPS = 8;

/**
 * @typedef {object} Slot Room in a column, for a box, for a label, or for an arrow that passes by.
 * @property {number} x Of its left side.
 * @property {number} y Of its middle.
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Route
 * @property {Arrow} arrow
 * @property {Point[]} points The arrow is level at each.
 * @property {?Slot} label
 * @property {number} bulge For an arrow within one column, how far it swings out to the right.
 */

/** @typedef {{boxes: Map<Box, Slot>, routes: Route[]}} Layout */
/** @typedef {Slot & {column: number, joined: ColumnSlot[], isBox: boolean}} ColumnSlot */

/**
 * How many arrows lie between each box and the start. What cannot be reached from there is a start of its own.
 * @param {Diagram} diagram
 * @returns {Map<Box, number>} In the order in which they are reached.
 */
function ranksOf({ boxes, arrows }) {
  /** @type {Map<Box, Box[]>} */
  const successors = new Map(boxes.map((box) => [box, []]));
  for (const { from, to } of arrows) successors.get(from)?.push(to);
  const entered = new Set(arrows.map(({ to }) => to));
  /** @type {Map<Box, number>} */
  const ranks = new Map();
  for (const root of [...boxes.filter((box) => box.isStart), ...boxes.filter((box) => !entered.has(box)), ...boxes]) {
    if (ranks.has(root)) continue;
    ranks.set(root, 0);
    const reached = [root];
    for (const box of reached)
      for (const next of successors.get(box) ?? []) {
        if (ranks.has(next)) continue;
        ranks.set(next, (ranks.get(box) ?? 0) + 1);
        reached.push(next);
      }
  }
  return ranks;
}

/**
 * Puts each slot as near to where it wants to be as it can, keeping their order and their distance.
 * @param {ColumnSlot[]} column
 * @param {Map<ColumnSlot, number>} wanted
 */
function packColumn(column, wanted) {
  /** @type {{sum: number, count: number}[]} Runs of slots that touch, and so move together. */
  const runs = [];
  let offset = 0;
  const offsets = column.map((slot, at) => {
    const above = column[at - 1];
    if (above) offset += (above.height + slot.height) / 2 + (above.isBox || slot.isBox ? BOX_GAP : BOX_GAP / 2);
    const run = { sum: (wanted.get(slot) ?? 0) - offset, count: 1 };
    for (let last = runs.at(-1); last && last.sum / last.count > run.sum / run.count; last = runs.at(-1)) {
      run.sum += last.sum;
      run.count += last.count;
      runs.pop();
    }
    runs.push(run);
    return offset;
  });
  let at = 0;
  for (const { sum, count } of runs)
    for (const end = at + count; at < end; ++at) column[at].y = sum / count + offsets[at];
}

/**
 * Moves each slot towards those it is joined to, which undoes most crossings.
 * @param {ColumnSlot[][]} columns
 */
function untangle(columns) {
  for (const column of columns) packColumn(column, new Map());
  for (let sweep = 0; sweep <= ORDERING_SWEEPS; ++sweep) {
    // The first sweeps look to one side, to find an order. The others look to both, to straighten the arrows.
    const way = sweep % 2 ? -1 : 1,
      looksBothWays = sweep > ORDERING_SWEEPS / 2;
    for (const column of way > 0 ? columns : columns.toReversed()) {
      const wanted = new Map(
        column.map((slot) => {
          const near = slot.joined.filter((other) => looksBothWays || other.column === slot.column - way);
          return [slot, near.length ? near.reduce((sum, { y }) => sum + y, 0) / near.length : slot.y];
        }),
      );
      column.sort((a, b) => (wanted.get(a) ?? 0) - (wanted.get(b) ?? 0));
      packColumn(column, wanted);
    }
  }
}

/**
 * Where each arrow meets its boxes. Those on one side of a box are spread along it, so that they do not cross there.
 * @param {ColumnSlot[][]} chains For each arrow, the slots from its first box to its last.
 * @returns {Point[][]} For each arrow, its start and its end.
 */
function portsOf(chains) {
  /** @type {Map<ColumnSlot, {point: Point, towards: ColumnSlot}[]>} */
  const ends = new Map();
  /** @type {(box: ColumnSlot, towards: ColumnSlot) => Point} */
  const port = (box, towards) => {
    const point = { x: box.x + (towards.column > box.column ? box.width : 0), y: box.y };
    ends.set(box, [...(ends.get(box) ?? []), { point, towards }]);
    return point;
  };
  const ports = chains.map((chain) => [
    port(chain[0], chain[1]),
    port(chain[chain.length - 1], chain[chain.length - 2]),
  ]);
  for (const [box, all] of ends)
    for (const way of [-1, 1]) {
      const side = all.filter(({ towards }) => towards.column === box.column + way);
      const step = Math.min(10, (box.height - 6) / side.length);
      side.sort((a, b) => a.towards.y - b.towards.y);
      side.forEach(({ point }, at) => (point.y += (at - (side.length - 1) / 2) * step));
    }
  return ports;
}

/**
 * For machines, Flows and ladders. Boxes are in the even columns, by their rank, and labels in the odd ones.
 * @param {Diagram} diagram
 * @returns {Layout}
 */
function layOutInRanks(diagram) {
  /** @type {ColumnSlot[][]} */
  const columns = [];
  /** @type {(column: number, size: {width: number, height: number}, isBox?: boolean) => ColumnSlot} */
  const reserve = (column, size, isBox = false) => {
    const slot = { x: 0, y: 0, ...size, column, joined: [], isBox };
    while (columns.length <= column) columns.push([]);
    columns[column].push(slot);
    return slot;
  };
  const boxes = new Map([...ranksOf(diagram)].map(([box, rank]) => [box, reserve(2 * rank, boxSize(box), true)]));
  const chains = diagram.arrows.map((arrow) => {
    const [from, to] = [arrow.from, arrow.to].map((box) => /** @type {ColumnSlot} */ (boxes.get(box)));
    const way = to.column < from.column ? -1 : 1;
    const chain = [from, reserve(from.column + way, labelSize(arrow))];
    if (to.column !== from.column)
      for (let column = from.column + 2 * way; column !== to.column; column += way)
        chain.push(reserve(column, { width: 0, height: 2 }));
    chain.push(to);
    for (let at = 1; at < chain.length; ++at) {
      chain[at].joined.push(chain[at - 1]);
      chain[at - 1].joined.push(chain[at]);
    }
    return chain;
  });
  untangle(columns);

  const top = columns.flat().reduce((least, { y, height }) => Math.min(least, y - height / 2), Infinity);
  let left = DIAGRAM_MARGIN;
  for (const column of columns) {
    const width = column.reduce((most, slot) => Math.max(most, slot.width), 0);
    for (const slot of column) Object.assign(slot, { x: left, y: slot.y - top + DIAGRAM_MARGIN, width });
    // Many arrows need more room to fan out in.
    left += width + COLUMN_GAP + 2 * Math.min(column.length, 12);
  }

  const routes = portsOf(chains).map(([start, end], at) => {
    const arrow = diagram.arrows[at],
      [from, label, ...rest] = chains[at];
    if (rest[0].column === from.column) {
      const beside = { ...label, width: labelSize(arrow).width };
      return { arrow, points: [start, { x: label.x - 3, y: label.y }, end], label: beside, bulge: label.x - start.x };
    }
    const passes = [label, ...rest.slice(0, -1)].flatMap(({ x, y, width, height }) => {
      const sides = [x, x + width].map((side) => ({ x: side, y: y + height / 2 - 1 }));
      return label.column > from.column ? sides : sides.toReversed();
    });
    return { arrow, points: [start, ...passes, end], label, bulge: 0 };
  });
  return { boxes, routes };
}

/**
 * For Trees. Each leaf has a row, and a parent is level with its first child, so that it reads in the order it runs.
 * @param {Diagram} diagram The root is first, and the arrows are in the order of the children.
 * @returns {Layout}
 */
function layOutAsTree({ boxes: [root], arrows }) {
  /** @type {Map<Box, Arrow[]>} */
  const branches = new Map();
  for (const arrow of arrows) branches.set(arrow.from, [...(branches.get(arrow.from) ?? []), arrow]);
  /** @type {Layout} */
  const layout = { boxes: new Map(), routes: [] };
  /** @type {(box: Box, x: number, top: number) => number} It returns the bottom of the branch. */
  const place = (box, x, top) => {
    const { width, height } = boxSize(box);
    layout.boxes.set(box, { x, y: top + height / 2, width, height });
    const start = { x: x + width, y: top + TITLE_HEIGHT / 2 };
    let next = top;
    for (const arrow of branches.get(box) ?? []) {
      const end = { x: start.x + COLUMN_GAP, y: next + TITLE_HEIGHT / 2 };
      layout.routes.push({ arrow, points: [start, end], label: null, bulge: 0 });
      next = place(arrow.to, end.x, next) + BRANCH_GAP;
    }
    return Math.max(top + height, next - BRANCH_GAP);
  };
  place(root, DIAGRAM_MARGIN, DIAGRAM_MARGIN);
  return layout;
}

/**
 * For Brains, whose behaviours do not lead to one another.
 * @param {Diagram} diagram
 * @param {number} room The width to fill.
 * @returns {Layout}
 */
function layOutInRows({ boxes }, room) {
  const sizes = boxes.map(boxSize),
    width = sizes.reduce((most, size) => Math.max(most, size.width), 0);
  const across = Math.max(1, Math.floor((room - 2 * DIAGRAM_MARGIN + BOX_GAP) / (width + BOX_GAP)));
  /** @type {Layout} */
  const layout = { boxes: new Map(), routes: [] };
  for (let first = 0, top = DIAGRAM_MARGIN; first < boxes.length; first += across) {
    const height = Math.max(...sizes.slice(first, first + across).map((size) => size.height));
    boxes.slice(first, first + across).forEach((box, at) => {
      layout.boxes.set(box, { x: DIAGRAM_MARGIN + at * (width + BOX_GAP), y: top + height / 2, width, height });
    });
    top += height + BOX_GAP;
  }
  return layout;
}
