// @ts-check
// The keys of one who plays. They go by their place on the keyboard, so WASD is the same shape in every layout.

/** @type {Record<string, [number, number]>} Right, and down the screen. */
const STEERING_KEYS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

class SteeringKeys {
  isOn = false;
  /** @type {Set<string>} */
  #held = new Set();
  #runs = false;
  #actions;

  /** @param {{steer: () => void, interact: () => void, leave: () => void}} actions */
  constructor(actions) {
    this.#actions = actions;
    // These capture, so that the replay's own shortcuts see that a key is taken.
    window.addEventListener("keydown", (event) => this.#press(event), true);
    window.addEventListener("keyup", (event) => this.#change(this.#held.delete(event.code), event.shiftKey), true);
    // A key that is let go elsewhere is never heard of.
    window.addEventListener("blur", () => {
      this.#held.clear();
      this.#change(true, false);
    });
  }

  get wanted() {
    const ways = [...this.#held].map((code) => STEERING_KEYS[code]);
    const along = (/** @type {number} */ axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0));
    return { right: along(0), down: along(1), runs: this.#runs };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, repeat, shiftKey } = event;
    if (!this.isOn || belongsToControl(event) || belongsToBrowser(event) || document.querySelector("dialog[open]"))
      return;
    const isMove = code in STEERING_KEYS;
    if (isMove || code === "KeyE") event.preventDefault();
    if (repeat) return;
    if (isMove) this.#held.add(code);
    this.#change(isMove, shiftKey);
    if (code === "KeyE") this.#actions.interact();
    if (code === "Escape") this.#actions.leave();
  }

  /**
   * @param {boolean} hasMoveChanged
   * @param {boolean} runs
   */
  #change(hasMoveChanged, runs) {
    const hasChanged = hasMoveChanged || runs !== this.#runs;
    this.#runs = runs;
    if (this.isOn && hasChanged) this.#actions.steer();
  }
}
