// @ts-check
// The parts of which the inspector is made.

/** A press that moves more pixels than this selects text, and is no click. */
const LONGEST_CLICK = 4;

/** A titled part of the inspector. It is built again only when what it shows has changed, and hides when empty. */
class Section {
  /** @type {?{target: ?EventTarget, x: number, y: number}} The latest press in the inspector. */
  static #press = null;
  static #isPressed = false;
  /** @type {?unknown[]} */
  #sources = null;

  /**
   * @param {string} id
   * @param {string} [title]
   * @param {HTMLElement} [extra] It stands beside the title.
   */
  constructor(id, title, extra) {
    this.body = element("div");
    this.root = Object.assign(element("section", title && element("h3", title, extra), this.body), { id });
    byId("inspector")?.append(this.root);
  }

  /**
   * Keeps a section as it is while it is pressed, since a row that is rebuilt before the release gets no click.
   * @param {HTMLElement} inspector
   * @param {() => void} redraw
   */
  static holdWhilePressed(inspector, redraw) {
    inspector.onpointerdown = ({ target, button, x, y }) => {
      if (button !== 0) return;
      Section.#press = { target, x, y };
      Section.#isPressed = true;
      const listening = new AbortController();
      const release = () => {
        listening.abort();
        Section.#isPressed = false;
        redraw();
      };
      for (const type of ["pointerup", "pointercancel", "blur"])
        window.addEventListener(type, release, { signal: listening.signal });
    };
  }

  /**
   * Whether a click is neither the rest of a double click, which may land on another row, nor the end of a drag.
   * @param {MouseEvent} click
   */
  static isPlain({ detail, x, y }) {
    const press = Section.#press ?? { x, y };
    return detail === 0 || (detail === 1 && Math.hypot(x - press.x, y - press.y) <= LONGEST_CLICK);
  }

  /**
   * @param {unknown[]} sources All that `build` depends on.
   * @param {() => unknown} build Gives children for `element`.
   * @returns {boolean} Whether it was built again.
   */
  show(sources, build) {
    const { body } = this,
      pressed = Section.#isPressed && Section.#press?.target;
    if (areSame(sources, this.#sources)) return false;
    if (pressed instanceof Node && body.contains(pressed)) return false;
    // The dialog can give the focus back only to an element that is still in the page.
    if (body.contains(sourceView.opener)) return false;
    this.#sources = sources;
    rebuild(body, build());
    this.root.hidden = !body.firstChild;
    return true;
  }
}

/** @type {(left: unknown, right: unknown) => HTMLElement} */
const split = (left, right) => element("div.split", element("span", left), element("span.dim", right));

/** @type {<T>(items: readonly T[], line: (item: T, at: number) => unknown) => HTMLElement[] | 0} */
const lines = (items, line) => items.length && items.map((item, at) => element("div", line(item, at)));

/** @param {[string, unknown][]} rows Pairs of a name and a value. Those with no value are left out. */
function facts(rows) {
  const known = rows.filter(([, value]) => value);
  const pairs = known.map(([name, value]) => [element("dt", name), element("dd", value)]);
  return known.length && element("dl.facts", pairs);
}

/**
 * @param {number} share
 * @param {string} colour
 * @returns {HTMLElement}
 */
function bar(share, colour) {
  const made = tinted(element("div.bar"), colour);
  made.style.setProperty("--share", `${clamp(share, 0, 1) * 100}%`);
  return made;
}
