// @ts-check
// Takes the place of the debugger's link to a game. The game is a worker, and it goes on only when this asks it to, so
// it can never outrun the page.

/** @typedef {import("../messages.js").Answer} Answer */
/** @typedef {import("../messages.js").Call} Call */

/** A hidden tab, or a slow frame, does not have to be caught up with. */
const LONGEST_ADVANCE_SECONDS = 0.25;
const MOST_STREAM_BYTES = 192 * 2 ** 20;

class WorkerLink {
  /** @type {LinkState} */
  state = "connecting";
  /** @type {ArrayBuffer[]} */
  entries = [];
  /** Seconds of the game for each real one. */
  speed = () => 1;
  /** @type {(answer: Answer) => void} */
  onAnswer = () => {};
  #reader;
  /** @type {?MessagePort} */
  #port = null;
  /** @type {{resolve: (answer: Answer) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  #answeredAt = 0;
  #bytesHeld = 0;

  /** @param {StreamReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  get isOpen() {
    return this.state === "connected" || this.state === "silent";
  }

  /** @param {MessagePort} port That of a new run. */
  connect(port) {
    this.#disconnect();
    this.#port = port;
    port.onmessage = ({ data }) => this.#accept(data);
    this.tell({ call: "advance", seconds: 0 });
  }

  /**
   * @param {string} verb
   * @param {object} [keys]
   */
  async ask(verb, keys = {}) {
    const answer = await this.#call({ call: "request", json: JSON.stringify({ do: verb, ...keys }) });
    const reply = JSON.parse(answer.reply ?? JSON.stringify({ error: answer.failure }));
    if (reply.error) throw new RequestError(reply.error, reply.diagnostics);
    return reply;
  }

  /**
   * A port keeps the order by itself.
   * @param {string} verb
   * @param {object} [keys]
   */
  order(verb, keys) {
    return this.ask(verb, keys);
  }

  /** @param {Call} call Its answer goes only to `onAnswer`. */
  tell(call) {
    this.#call(call).catch(() => {});
  }

  /** Drives the game for as long as the page is open. */
  async read() {
    for (let advancedAt = 0; ;) {
      const now = await new Promise(requestAnimationFrame);
      if (this.#waiting.length) {
        if (this.isOpen && now - this.#answeredAt > SILENT_MILLISECONDS) this.#become("silent");
        continue;
      }
      const seconds = clamp((now - advancedAt) / 1000, 0, LONGEST_ADVANCE_SECONDS) * this.speed();
      advancedAt = this.#answeredAt = now;
      if (this.#port) this.tell({ call: "advance", seconds });
    }
  }

  /**
   * @param {Call} call
   * @returns {Promise<Answer>}
   */
  #call(call) {
    return new Promise((resolve, reject) => {
      if (!this.#port) return reject(new RequestError("The scene is not running."));
      this.#waiting.push({ resolve, reject });
      this.#port.postMessage(call);
    });
  }

  /** @param {Answer} answer */
  #accept(answer) {
    const { entries } = answer;
    this.#answeredAt = performance.now();
    this.#waiting.shift()?.resolve(answer);
    this.#become("connected");
    if (entries.byteLength) {
      const isFresh = ENTRIES[new Uint8Array(entries)[0]] === "world";
      if (isFresh) [this.entries, this.#bytesHeld] = [[], 0];
      this.entries.push(entries);
      this.#bytesHeld += entries.byteLength;
      this.#reader.take(entries, isFresh);
    }
    if (this.#bytesHeld > MOST_STREAM_BYTES) answer.failure ||= "The run is too long for the page to hold.";
    if (answer.failure) {
      this.#disconnect();
      this.#become("ended");
    }
    this.onAnswer(answer);
  }

  #disconnect() {
    if (this.#port) this.#port.onmessage = null;
    this.#port = null;
    this.#bytesHeld = 0;
    for (const { reject } of this.#waiting.splice(0)) reject(new RequestError("That run has ended."));
  }

  /** @param {LinkState} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#reader.changed();
  }
}
