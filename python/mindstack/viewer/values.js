// @ts-check
// The inspector's values: each as a number at the playhead, and as a small chart over the whole recording.

/** @typedef {{time: number, level: number}} Step A value holds until the next step. */
/** @typedef {{name: string, value: number}} NamedValue */

/** The steps of each value in a list of samples, which may grow. */
class ValueSeries {
  /** @type {Map<string, Step[]>} */
  steps = new Map();
  #read = 0;

  /**
   * @template {{time: number}} T
   * @param {T[]} samples
   * @param {(sample: T) => NamedValue[]} valuesOf It leaves out those that are 0.
   */
  grow(samples, valuesOf) {
    for (; this.#read < samples.length; ++this.#read) {
      const { time } = samples[this.#read];
      const levels = new Map(valuesOf(samples[this.#read]).map(({ name, value }) => [name, value]));
      for (const name of levels.keys())
        if (!this.steps.has(name)) this.steps.set(name, this.#read ? [{ time: samples[0].time, level: 0 }] : []);
      for (const [name, steps] of this.steps) {
        const level = levels.get(name) ?? 0;
        if (steps.at(-1)?.level !== level) steps.push({ time, level });
      }
    }
    return this;
  }
}

class ValuePlot extends TimeChart {
  /** @type {Step[]} */
  steps = [];
  /** @type {?Agent} Whose value it is, unless it is the World's. */
  owner = null;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} width
   * @param {number} height
   */
  paint(pen, width, height) {
    const { low, high } = this.#range();
    pen.fillStyle = INK.void;
    pen.fillRect(0, 0, width, height);
    /** @param {number} level */
    const yOf = (level) => height - 2 - clamp((level - low) / (high - low || 1), 0, 1) * (height - 4);
    this.paintSteps(pen, this.steps, yOf, INK.accent, 1);
    if (!this.owner) return;
    this.clearUnless(pen, this.owner.presence, "present");
    this.clearUnless(pen, this.owner.details, "isDetailed");
  }

  /** It takes in 0, so that a small wobble does not look like a swing, and leaves out infinity. */
  #range() {
    const range = { low: 0, high: 0 };
    for (const { level } of this.steps) {
      if (Math.abs(level) >= RECORDED_INFINITY) continue;
      range.low = Math.min(range.low, level);
      range.high = Math.max(range.high, level);
    }
    return range;
  }

  /** @param {number} time */
  describe(time) {
    const { low, high } = this.#range(),
      step = this.steps[lastAt(this.steps, time)],
      isKnown = step && (!this.owner || (this.owner.isPresent(time) && this.owner.isDetailed(time)));
    const level = isKnown ? amount(step.level, 3) : "not known";
    return `${seconds(time)}: ${level}\nThe chart runs from ${short(low, 3)} to ${short(high, 3)}.`;
  }
}

class ValueCharts {
  /** @type {WeakMap<object, ValueSeries>} By the list of samples. */
  #series = new WeakMap();
  /** @type {{row: HTMLElement, name: HTMLElement, number: HTMLElement, plot: ValuePlot}[]} They are used again. */
  #rows = [];

  /**
   * @param {App} app
   * @param {string} id
   * @param {string} title
   */
  constructor(app, id, title) {
    this.app = app;
    this.section = new Section(id, title);
  }

  /**
   * @template {{time: number}} T
   * @param {?T[]} samples Null to show none.
   * @param {(sample: T) => NamedValue[]} valuesOf
   * @param {?Agent} owner
   */
  draw(samples, valuesOf, owner) {
    const series = samples && (this.#series.get(samples) ?? new ValueSeries()).grow(samples, valuesOf);
    if (series) this.#series.set(samples, series);
    const all = [...(series?.steps ?? [])];
    while (this.#rows.length < all.length) this.#rows.push(this.#row());
    this.section.show([all.length], () => this.#rows.slice(0, all.length).map(({ row }) => row));
    all.forEach(([words, steps], at) => {
      const { name, number, plot } = this.#rows[at],
        step = steps[lastAt(steps, this.app.time)];
      setText(name, words);
      setText(number, step ? amount(step.level, 3) : "");
      Object.assign(plot, { steps, owner }).draw();
    });
  }

  #row() {
    const [name, number, canvas] = ["span.dim", "output", "canvas"].map((selector) => element(selector));
    return { row: element("div.value", name, number, canvas), name, number, plot: new ValuePlot(this.app, canvas) };
  }
}
