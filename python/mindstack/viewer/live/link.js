// @ts-check
// The connection to the game, as docs/reference/debugger-protocol.md describes it.

/** With more of the stream than this, the page reads afresh, so that it can stay open for hours. */
const MOST_BYTES_HELD = 64 * 2 ** 20;
/** A game may itself keep more than that, and the page must not read it over and over. */
const LEAST_READING_MILLISECONDS = 60_000;
/** A game that has not answered for so long is not responding. */
const SILENT_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 1500;

/** @typedef {"connecting" | "connected" | "silent" | "ended" | "refused"} LinkState */

/**
 * @typedef {object} Diagnostic
 * @property {string} severity
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} message
 * @property {string} excerpt
 */

/**
 * @typedef {object} StreamReader
 * @property {(entries: ArrayBuffer, isFresh: boolean) => void} take
 * @property {() => void} changed The link's state has.
 * @property {() => boolean} needsPast
 */

/** @typedef {Pick<GameLink, "state" | "entries" | "isOpen" | "ask" | "order" | "read">} Link What a Session needs. */

/** A request that the game refused, or did not get. */
class RequestError extends Error {
  /**
   * @param {string} message
   * @param {Diagnostic[]} diagnostics
   */
  constructor(message, diagnostics = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

class GameLink {
  /** @type {LinkState} */
  state = "connecting";
  /** @type {ArrayBuffer[]} The stream since its `world` entry. */
  entries = [];
  #bytesHeld = 0;
  #startedAt = 0;
  /** @type {?number} When the game was asked for a sign of life that it has yet to give. */
  #probedAt = null;
  #headers;
  #reader;
  /** @type {Promise<unknown>} */
  #latestOrder = Promise.resolve();

  /**
   * @param {string} token
   * @param {StreamReader} reader
   */
  constructor(token, reader) {
    this.#headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
    this.#reader = reader;
  }

  /** Whether a request may get through. */
  get isOpen() {
    return this.state === "connected" || this.state === "silent";
  }

  /**
   * @param {string} verb
   * @param {object} [keys]
   * @returns {Promise<any>} The reply. It rejects with a RequestError.
   */
  async ask(verb, keys = {}) {
    let response, reply;
    try {
      const body = JSON.stringify({ do: verb, ...keys });
      response = await fetch("/request", { method: "POST", headers: this.#headers, body });
      reply = await response.json();
    } catch {
      throw new RequestError("The game cannot be reached.");
    }
    if (response.status === 503 && this.isOpen) this.#become("silent");
    if (!response.ok) throw new RequestError(reply.error, reply.diagnostics);
    if (this.state === "silent") this.#become("connected");
    return reply;
  }

  /**
   * Asks for a change once the earlier ones have been answered, since two connections may overtake each other.
   * @param {string} verb
   * @param {object} [keys]
   * @returns {Promise<any>}
   */
  order(verb, keys) {
    const reply = this.#latestOrder.then(() => this.ask(verb, keys));
    this.#latestOrder = reply.catch(() => {});
    return reply;
  }

  /**
   * Reads the stream until the token is refused. No timer comes between two replies: a hidden tab's timers are slow,
   * and a paused game goes on when nobody has read for five seconds.
   */
  async read() {
    let cursor = "0";
    while (this.state !== "refused") {
      // A connection can be closed while the game goes on, so one failure does not mean that it has ended.
      const reply = (await this.#fetchFrom(cursor)) ?? (this.isOpen ? await this.#fetchFrom(cursor) : null);
      if (reply?.status === 200) {
        this.#accept(reply.entries);
        cursor = this.#holdsTooMuch ? "0" : reply.cursor;
      } else if (reply?.status === 401 || reply?.status === 403) {
        this.#become("refused");
      } else {
        this.#become(reply?.status === 503 ? "silent" : "ended");
        // What answers next may be another run of the game, in whose stream the cursor means nothing.
        if (this.state === "ended") cursor = "0";
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  get #holdsTooMuch() {
    const most = this.#reader.needsPast() ? 2 * MOST_BYTES_HELD : MOST_BYTES_HELD;
    return this.#bytesHeld > most && performance.now() - this.#startedAt > LEAST_READING_MILLISECONDS;
  }

  /** @param {string} cursor */
  async #fetchFrom(cursor) {
    try {
      const response = await fetch(`/stream?from=${cursor}`, { headers: this.#headers, cache: "no-store" });
      const next = response.headers.get("Mindstack-Cursor") ?? cursor;
      return { status: response.status, cursor: next, entries: await response.arrayBuffer() };
    } catch {
      return null;
    }
  }

  /** @param {ArrayBuffer} entries */
  #accept(entries) {
    if (!entries.byteLength) return this.#probe();
    const isFresh = ENTRIES[new Uint8Array(entries)[0]] === "world";
    if (isFresh) [this.entries, this.#bytesHeld, this.#startedAt] = [[], 0, performance.now()];
    this.entries.push(entries);
    this.#bytesHeld += entries.byteLength;
    this.#become("connected");
    this.#reader.take(entries, isFresh);
  }

  /** A game that does not tick writes nothing, whether it is paused or hangs. Only a request tells which. */
  #probe() {
    if (this.#probedAt === null) {
      this.#probedAt = performance.now();
      this.ask("attach")
        .catch(() => {})
        .then(() => (this.#probedAt = null));
    } else if (performance.now() - this.#probedAt > SILENT_MILLISECONDS) {
      this.#become("silent");
    }
  }

  /** @param {LinkState} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#reader.changed();
  }
}
