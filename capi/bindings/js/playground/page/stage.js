// The frame with the replay page. It has keys of its own, so typing in the editor never reaches them.

/** @import { FromFrame, ToFrame } from "../messages.js" */
/** @import { Run } from "./run.js" */

export class Stage {
  /** @type {?Run} */
  run = null;
  #frame = Object.assign(document.createElement("iframe"), { src: "viewer.html", title: "The running scene" });
  #loaded = new Promise((resolve) => (this.#frame.onload = resolve));
  #ending = new AbortController();

  /**
   * @param {HTMLElement} parent
   * @param {(message: FromFrame) => void} listen
   */
  constructor(parent, listen) {
    parent.replaceChildren(this.#frame);
    const hear = (/** @type {MessageEvent<FromFrame>} */ { source, data }) =>
      source === this.#frame.contentWindow && listen(data);
    window.addEventListener("message", hear, { signal: this.#ending.signal });
  }

  /** @param {Run} run It takes the place of the one before. */
  play(run) {
    this.run?.end();
    this.run = run;
    this.#tell({ port: run.port, files: run.files.map(({ name }) => name) }, [run.port]);
  }

  /** @param {boolean} isStale Whether the editor has other text than that which is running. */
  markStale(isStale) {
    this.#tell({ isStale });
  }

  end() {
    this.run?.end();
    this.#ending.abort();
  }

  /**
   * @param {ToFrame} message
   * @param {Transferable[]} transfer
   */
  #tell(message, transfer = []) {
    this.#loaded.then(() => this.#frame.contentWindow?.postMessage(message, { transfer }));
  }
}
