// @ts-check
// The page's shortcuts, and the list of them in the help.

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "=": "+" };
const PRESSED_CONTROLS = `button, summary, a[href], [role="button"], [role="link"], [role="tab"],
  input:is([type="checkbox"], [type="button"], [type="submit"], [type="reset"])`;

/**
 * Whether the key already means something to the control that has the focus.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToControl({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches(PRESSED_CONTROLS)) return key === " " || key === "Enter";
  return target.matches("input, textarea, select") || target.isContentEditable;
}

/**
 * Many keyboards need Alt or AltGr to type a bracket, so Alt with a sign is not left to the browser.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToBrowser({ key, altKey, ctrlKey, metaKey }) {
  return metaKey || (altKey ? !/^[^\w\s]$/.test(key) : ctrlKey);
}

class Keys {
  /** @type {Map<string, () => void>} */
  #actions = new Map();

  /** @param {() => void} afterAction */
  constructor(afterAction) {
    document.addEventListener("keydown", (event) => {
      const act = this.#actionFor(event);
      if (!act) return;
      event.preventDefault();
      act();
      afterAction();
    });
  }

  /**
   * Adds shortcuts, and one line of the help for them all.
   * @param {string[]} keys Such as "P", "Space" or "Shift →".
   * @param {string} meaning
   * @param {(() => void)[]} actions One for each key.
   */
  add(keys, meaning, actions) {
    keys.forEach((key, at) => this.#actions.set(key.toUpperCase(), actions[at]));
    const caps = keys.map((key) => element("kbd", key));
    byId("keys")?.append(element("dt", caps), element("dd", meaning));
  }

  /** @param {KeyboardEvent} event */
  #actionFor(event) {
    if (event.defaultPrevented || belongsToControl(event) || belongsToBrowser(event)) return null;
    if (document.querySelector("dialog[open]")) return null;
    const name = (KEY_NAMES[event.key] ?? event.key).toUpperCase();
    return (event.shiftKey && this.#actions.get(`SHIFT ${name}`)) || this.#actions.get(name);
  }
}
