// @ts-check
// The inspector's outline of a Tree: which nodes run, and how each of the others last ended.

/** A Tree with more nodes starts with the branches that are not running folded. */
const NODES_UNFOLDED = 30;
/** Of more siblings, only the running ones and their neighbours are listed at first. */
const SIBLINGS_LISTED = 12;
const NEIGHBOURS_LISTED = 3;
const REASONS_LISTED = 3;
const DEEPEST_INDENT = 12;
/** @type {Record<string, string>} */
const NODE_SIGNS = { succeeded: "✓", failed: "✗", skipped: "✗", aborted: "⊘" };

/** @typedef {{state: StackedState, nodes: TreeNode[], running: Set<number>}} StackedTree */
/** @typedef {HTMLElement & {key?: string, act?: () => void}} OutlineRow See `makeActive`. */
/** @typedef {HTMLElement | unknown[]} OutlineRows One row, or arrays of them nested to any depth. */

/**
 * Whether one of a node's decorators starts with `setting`, as in `hasDecorator(node, "force success")`.
 * @param {TreeNode} node
 * @param {string} setting
 * @returns {boolean}
 */
const hasDecorator = (node, setting) => `; ${node.decorators}`.includes(`; ${setting}`);

/**
 * @param {TreeNode} node
 * @returns {boolean}
 */
const isInverted = (node) => /(^|; )invert (yes|true|1)(;|$)/i.test(node.decorators);

/** What is known of the nodes of one State, for one agent at one moment. */
class NodeStanding {
  /**
   * @param {Agent} agent
   * @param {Set<number>} running
   * @param {number} time
   */
  constructor(agent, running, time) {
    this.agent = agent;
    this.running = running;
    this.time = time;
  }

  /**
   * The record of how a node last ended, unless it has started since.
   * @param {TreeNode} node
   * @returns {?AgentRecord}
   */
  endOf(node) {
    const record = !this.running.has(node.index) && this.agent.lastOfNode("node", node, this.time);
    return record && record.detail !== "started" ? record : null;
  }

  /**
   * Whether its parent took its last end for a failure. A node that did not start, or was cut short, has a record
   * that does not allow for `invert` and `force`.
   * @param {TreeNode} node
   * @returns {boolean}
   */
  hasFailed(node) {
    const detail = this.endOf(node)?.detail;
    if (detail === "skipped" || detail === "aborted") return !hasDecorator(node, "force success") && !isInverted(node);
    return detail === "failed";
  }

  /**
   * The nodes that made this one fail; or itself, if none inside it did.
   * @param {TreeNode} node
   * @returns {TreeNode[]}
   */
  culpritsOf(node) {
    if (this.endOf(node)?.detail !== "failed" || isInverted(node) || hasDecorator(node, "force ")) return [node];
    let failed = node.children.filter((child) => this.hasFailed(child));
    // A sequence stops at a failure, and a parallel then aborts the rest.
    if (node.kind === "sequence") failed = failed.slice(0, 1);
    if (node.kind === "parallel") failed = failed.filter((child) => this.endOf(child)?.cause !== node.path);
    return failed.length ? failed.flatMap((child) => this.culpritsOf(child)) : [node];
  }

  /**
   * The record of the condition that decided a node's last end, if one did.
   * @param {TreeNode} node
   * @returns {?AgentRecord}
   */
  conditionOf(node) {
    const { detail, cause } = this.endOf(node) ?? {};
    const isDecided =
      detail === "failed"
        ? node.kind === "condition" && !isInverted(node) && !hasDecorator(node, "force ")
        : (cause === "if" || cause === "while") && hasDecorator(node, `${cause} `);
    return isDecided ? this.agent.lastOfNode("condition", node, this.time) : null;
  }
}

/** A section of the inspector, with an outline for each State on the stack that has nodes. */
class Outlines {
  #everything = false;
  /**
   * By State and path, whether the reader has opened a node or folded it. It holds for every agent.
   * @type {Map<string, boolean>}
   */
  #opened = new Map();
  /** @type {Set<string>} The nodes that list all their children, however many. */
  #listed = new Set();
  #clicks = 0;
  /** @type {?RunningNodes[]} */
  #followed = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const toggle = Object.assign(element("button", "All nodes"), { id: "all-nodes", ariaPressed: "false" });
    toggle.onclick = () =>
      this.#change(() => {
        this.#everything = !this.#everything;
        toggle.ariaPressed = String(this.#everything);
        this.#opened.clear();
        this.#listed.clear();
        this.#followed = null;
      });
    this.section = new Section("tree", "Tree", toggle);
    this.section.body.onclick = ({ target }) => {
      /** @type {?OutlineRow} */
      const row = /** @type {Element} */ (target).closest(".node");
      if (row?.act) this.#change(row.act);
    };
    this.section.body.onkeydown = ({ key, target }) => {
      const { act } = /** @type {OutlineRow} */ (target);
      if (key === "Enter" && act) this.#change(act);
    };
  }

  /**
   * @param {Agent} agent
   * @param {?StackedState[]} stack Null if its nodes are not known.
   * @param {number} time
   */
  draw(agent, stack, time) {
    /** @type {?RunningNodes[]} */
    const running = stack && agent.part("running_nodes", time);
    const trees = this.#treesOf(stack ?? [], running ?? [], time);
    // Touching the scroll position makes the browser lay the page out, which an agent with no Tree can do without.
    const { body } = this.section,
      scrollTop = trees.length && body.scrollTop;
    const latest = trees.length && agent.latest(agent.nodeRecords, time);
    const sources = [stack, running, latest, this.#clicks, trees.length, ...trees.map(({ nodes }) => nodes)];
    const isBuilt = this.section.show(sources, () =>
      trees.map((tree) => this.#outline(tree, new NodeStanding(agent, tree.running, time), trees.length > 1)),
    );
    if (!trees.length) this.#followed = null;
    if (!isBuilt || !trees.length) return;
    body.scrollTop = scrollTop;
    if (running !== this.#followed) this.#scrollToRunning();
    this.#followed = running;
  }

  /** @param {() => void} act */
  #change(act) {
    act();
    ++this.#clicks;
    this.app.redraw();
  }

  #scrollToRunning() {
    const { body } = this.section,
      row = rowsIn(body.querySelector(".outline"), ".running").at(-1);
    if (!row) return;
    const top = row.offsetTop - body.scrollTop,
      isSeen = top >= 0 && top + row.offsetHeight <= body.clientHeight;
    if (!isSeen) body.scrollTop = row.offsetTop - body.clientHeight / 2;
  }

  /**
   * The States that have nodes, from the top, each with the indices of those that run.
   * @param {StackedState[]} stack
   * @param {RunningNodes[]} running
   * @param {number} time
   * @returns {StackedTree[]}
   */
  #treesOf(stack, running, time) {
    const left = [...running];
    return stack.toReversed().flatMap((state) => {
      const nodes = this.app.recording.nodesOf(state.name, time);
      // A State may be on the stack twice, and run nodes in only one of its places.
      const own = state.activity && left.at(-1)?.state === state.name ? left.pop()?.indices : [];
      return state.kind === "Tree" && state.entered && nodes?.length
        ? [{ state, nodes, running: new Set(own) }]
        : [];
    });
  }

  /**
   * @param {StackedTree} tree
   * @param {NodeStanding} standing
   * @param {boolean} isNamed
   * @returns {HTMLElement}
   */
  #outline({ state, nodes }, standing, isNamed) {
    const isUnfolded = this.#everything || nodes.length <= NODES_UNFOLDED;
    /** @type {(node: TreeNode) => OutlineRows} */
    const rows = (node) => {
      const key = `${state.name}\n${node.path}`,
        runs = standing.running.has(node.index);
      const isOpen = this.#opened.get(key) ?? (isUnfolded || runs || !node.parent);
      const row = this.#row(node, standing, isOpen);
      if (node.children.length) makeActive(row, key, () => this.#opened.set(key, !isOpen)).ariaExpanded = `${isOpen}`;
      if (!isOpen) return row;
      const listed = this.#everything || this.#listed.has(key) ? node.children : nearRunning(node.children, standing);
      /** @param {number} count */
      const gap = (count) => {
        const made = element("div.node.gap", element("span.sign", "⋮"), dim(`${count} more`));
        return makeActive(indented(made, node.depth + 1), key, () => this.#listed.add(key));
      };
      return [row, listed.map((child) => (typeof child === "number" ? gap(child) : rows(child)))];
    };
    const isIdle = !standing.running.size,
      heading = [isNamed && bold(state.name), isIdle && dim(isNamed && " · ", "No node is running.")];
    return element("div.outline", heading.some(Boolean) && element("div", heading), rows(nodes[0]));
  }

  /**
   * @param {TreeNode} node
   * @param {NodeStanding} standing
   * @param {boolean} isOpen
   * @returns {HTMLElement}
   */
  #row(node, standing, isOpen) {
    const runs = standing.running.has(node.index),
      end = standing.endOf(node);
    const sign = element("span.sign", runs ? "▶" : end ? NODE_SIGNS[end.detail] : "·");
    sign.dataset.end = end?.detail ?? "";
    // A branch tells what stopped it, so the nodes inside it need not.
    const { parent } = node,
      isBranch = parent ? standing.running.has(parent.index) || !parent.parent : !node.children.length;
    const title = [node.name && [bold(node.name), " "], element("span.kind", node.kind), node.text && ` ${node.text}`];
    const row = element(
      runs ? "div.node.running" : "div.node",
      sign,
      element(
        "div",
        element("span.title", title),
        !isOpen && node.size > 1 && element("span.folded", `+${node.size - 1}`),
        node.decorators && element("div.decorators", node.decorators),
        isBranch && end && end.detail !== "succeeded" && this.#reasons(node, standing),
      ),
    );
    row.title = [node.path, node.where, end && `${end.detail} at ${seconds(end.time)}`].filter(Boolean).join("\n");
    return indented(row, node.depth);
  }

  /**
   * Each has its time, since a condition that is only watched leaves no record.
   * @param {TreeNode} node
   * @param {NodeStanding} standing
   * @returns {(OutlineRows | false)[]}
   */
  #reasons(node, standing) {
    const culprits = standing.culpritsOf(node);
    /** @param {TreeNode} culprit Each has ended. */
    const reason = (culprit) => {
      const end = /** @type {AgentRecord} */ (standing.endOf(culprit)),
        condition = standing.conditionOf(culprit);
      const called = culprit.name || `${culprit.kind} ${culprit.text}`;
      const words = condition ? conditionPhrase(condition) : [culprit !== node && `${called} `, nodeEndPhrase(end)];
      return element("div.reason", dim(seconds((condition ?? end).time), " "), words);
    };
    const more = culprits.length - REASONS_LISTED;
    return [culprits.slice(0, REASONS_LISTED).map(reason), more > 0 && element("div.reason", dim(`and ${more} more`))];
  }
}

/**
 * The siblings to list. A number stands for so many that are left out.
 * @param {TreeNode[]} siblings
 * @param {NodeStanding} standing
 * @returns {(TreeNode | number)[]}
 */
function nearRunning(siblings, { running }) {
  if (siblings.length <= SIBLINGS_LISTED) return siblings;
  /** @type {(TreeNode | number)[]} */
  const listed = [];
  siblings.forEach((node, at) => {
    const near = siblings.slice(Math.max(0, at - NEIGHBOURS_LISTED), at + NEIGHBOURS_LISTED + 1);
    const last = listed.at(-1);
    if (at < NEIGHBOURS_LISTED || near.some(({ index }) => running.has(index))) listed.push(node);
    else if (typeof last === "number") listed[listed.length - 1] = last + 1;
    else listed.push(1);
  });
  return listed;
}

/**
 * @param {HTMLElement} row
 * @param {number} depth
 * @returns {HTMLElement}
 */
function indented(row, depth) {
  row.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return row;
}

/**
 * @param {?Element} parent
 * @param {string} selector
 * @returns {OutlineRow[]}
 */
const rowsIn = (parent, selector) => /** @type {OutlineRow[]} */ ([...(parent?.querySelectorAll(selector) ?? [])]);

/**
 * Has a click on the row, or Enter, call `act`. The row with the same `key` keeps the focus when all are built again.
 * @param {HTMLElement} row
 * @param {string} key
 * @param {() => void} act
 * @returns {HTMLElement}
 */
const makeActive = (row, key, act) => Object.assign(row, { key, act, tabIndex: 0, role: "button" });
