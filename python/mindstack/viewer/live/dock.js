// @ts-check
// The dock under the map: its tabs, and its height.

const LEAST_DOCK_HEIGHT = 120;

/**
 * @typedef {object} DockTab
 * @property {string} title
 * @property {HTMLElement} root
 * @property {() => void} draw It is called only while the tab shows.
 * @property {() => void} [open]
 * @property {number} [badge]
 */

class Dock {
  /** @type {?DockTab} Null while the dock is folded. */
  #shown = null;
  /** @type {Map<DockTab, HTMLElement>} */
  #buttons = new Map();
  #root = /** @type {HTMLElement} */ (byId("live-panel"));
  #fold = actionButton("", () => this.show(this.#shown ? null : this.#latest), { id: "fold-dock" });
  #enlarge = actionButton("Larger", () => this.#setTall(!this.#root.matches(".tall")), { id: "enlarge-dock" });
  #latest;

  /**
   * @param {Session} session
   * @param {DockTab[]} tabs
   */
  constructor(session, tabs) {
    this.session = session;
    this.#latest = tabs[0];
    for (const tab of tabs) {
      const button = actionButton(tab.title, () => this.show(tab), { role: "tab" });
      button.append(element("span.badge"));
      this.#buttons.set(tab, button);
      Object.assign(tab.root, { role: "tabpanel", ariaLabel: tab.title });
    }
    const edge = control("div", { id: "dock-edge", title: "Drag to resize" });
    edge.onpointerdown = ({ pointerId }) => edge.setPointerCapture(pointerId);
    edge.onpointermove = ({ pointerId, clientY }) => {
      if (edge.hasPointerCapture(pointerId)) this.#resize(clientY);
    };
    const list = control("div", { role: "tablist" }, [...this.#buttons.values()]);
    this.#root.append(edge, element("div.tabs", list, this.#enlarge, this.#fold), ...tabs.map(({ root }) => root));
    // In a field the page's shortcuts are off, so there must be a way out of it.
    this.#root.onkeydown = ({ key, target }) => {
      if (key === "Escape") /** @type {HTMLElement} */ (target).blur();
    };
    this.show(tabs[0]);
  }

  /** @param {?DockTab} shown */
  show(shown) {
    this.#shown = shown;
    this.#latest = shown ?? this.#latest;
    for (const [tab, button] of this.#buttons) {
      tab.root.hidden = tab !== shown;
      button.ariaSelected = String(tab === shown);
    }
    this.#root.classList.toggle("shut", !shown);
    this.#fold.textContent = shown ? "Hide" : "Show";
    shown?.open?.();
    this.session.redraw();
  }

  draw() {
    for (const [{ badge }, button] of this.#buttons) setText(button.children[0], `${badge || ""}`);
    this.#shown?.draw();
  }

  /** @param {boolean} isTall */
  #setTall(isTall) {
    this.#root.classList.toggle("tall", isTall);
    this.#enlarge.textContent = isTall ? "Smaller" : "Larger";
  }

  /** @param {number} top In pixels from the top of the window. */
  #resize(top) {
    const height = Math.max(this.#root.getBoundingClientRect().bottom - top, LEAST_DOCK_HEIGHT);
    this.#setTall(false);
    this.#root.style.setProperty("--dock-height", `${height}px`);
  }
}
