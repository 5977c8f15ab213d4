// The charts that run along the recording's time. Dragging on any of them seeks.

class TimeChart {
  #picture = element("canvas");
  #paintedFor = [];

  constructor(app, canvas) {
    this.app = app;
    this.surface = new Surface(canvas, () => app.redraw());
    const seek = (event) => app.pauseAt(this.timeAt(event.offsetX));
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      app.scrubbing = true;
      seek(event);
    };
    canvas.onlostpointercapture = () => (app.scrubbing = false);
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) seek(event);
      else canvas.title = this.describe?.(this.timeAt(event.offsetX)) ?? "";
    };
  }

  timeAt(x) {
    const { start, end } = this.app.recording;
    return start + ((end - start) * x) / this.surface.width;
  }

  xOf(time) {
    const { start, end } = this.app.recording;
    return ((time - start) / (end - start || 1)) * this.surface.width;
  }

  /** Draws a level that holds from each step to the next, so that it never rises before its cause. */
  paintSteps(pen, steps, yOf, colour, thickness) {
    const { width, height } = this.surface,
      points = [];
    for (let at = 0; at < steps.length; ) {
      // The steps that share a column of pixels become one upright line.
      const x = Math.ceil(this.xOf(steps[at].time)),
        before = points.at(-1)?.y ?? yOf(steps[at].level);
      let [top, bottom, y] = [before, before, before];
      do {
        y = yOf(steps[at].level);
        [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
      } while (++at < steps.length && this.xOf(steps[at].time) <= x);
      points.push({ x, y: before }, { x, y: top }, { x, y: bottom }, { x, y });
    }
    if (!points.length) return;
    pen.lineJoin = "round";
    strokeLine(pen, [...points, { x: width, y: points.at(-1).y }], colour, thickness);
    pen.lineTo(width, height);
    pen.lineTo(points[0].x, height);
    pen.fillStyle = faded(colour, 0.1);
    pen.fill();
  }

  /** Wipes out the spans from each of `changes` whose `flag` is false to the next. */
  clearUnless(pen, changes, flag) {
    changes.forEach((change, at) => {
      const [from, to] = [change.time, changes[at + 1]?.time ?? this.app.recording.end].map((time) => this.xOf(time));
      if (!change[flag]) pen.clearRect(from, 0, to - from, this.surface.height);
    });
  }

  /** `paint` is called only when the size, the recording or the chosen agent has changed. */
  draw() {
    const { canvas, width, height } = this.surface,
      { selected, time, recording } = this.app;
    if (width < 1 || height < 1) return;
    const pen = this.surface.begin(),
      key = [selected, selected?.identity, recording, recording.revision, canvas.width, canvas.height];
    if (key.every((part, at) => part === this.#paintedFor[at])) {
      pen.drawImage(this.#picture, 0, 0, width, height);
    } else {
      this.#paintedFor = key;
      this.paint(pen, width, height);
      Object.assign(this.#picture, { width: canvas.width, height: canvas.height })
        .getContext("2d")
        .drawImage(canvas, 0, 0);
    }
    pen.fillStyle = INK.plain;
    pen.fillRect(clamp(this.xOf(time) - 0.75, 0, width - 1.5), 0, 1.5, height);
  }
}

/** How many agents are in each mood over time, under marks for notes, sounds and faults. */
class ScrubBar extends TimeChart {
  /** Counts of moods by time. Counting a crowd at every column would be too slow for a recording that grows. */
  #counts = new Map();
  #step = 0;
  #countedMoods = null;

  /** The counts at a time near `time`, which stays the same while the recording grows. */
  #countsNear(time) {
    const { start, end } = this.app.recording;
    const near = Math.max(start, Math.floor(time / this.#step) * this.#step);
    const counts = this.#counts.get(near) ?? this.app.countMoods(near);
    if (near < end) this.#counts.set(near, counts);
    return counts;
  }

  paint(pen, width, height) {
    const { recording, moods, selected } = this.app,
      top = 14,
      bottom = height - 16,
      column = 2;
    const step = 2 ** Math.floor(Math.log2(Math.max(((recording.end - recording.start) * column) / width, 1 / 16)));
    if (moods !== this.#countedMoods) this.#counts.clear();
    this.#countedMoods = moods;
    if (step !== this.#step) for (const time of this.#counts.keys()) if (time % step) this.#counts.delete(time);
    this.#step = step;
    pen.fillStyle = INK.void;
    pen.fillRect(0, top, width, bottom - top);
    const columns = Array.from({ length: Math.ceil(width / column) }, (_, at) =>
      this.#countsNear(this.timeAt((at + 0.5) * column)),
    );
    // Where agents are born and die, far fewer are there at once than in all.
    const totals = columns.map((counts) => moods.all.reduce((sum, mood) => sum + (counts.get(mood) ?? 0), 0));
    const most = Math.max(1, ...totals);
    for (const [at, counts] of columns.entries()) {
      const x = at * column;
      let y = bottom;
      for (const mood of moods.all.toReversed()) {
        const size = ((counts.get(mood) ?? 0) / most) * (bottom - top);
        pen.fillStyle = faded(mood.colour, mood.rung === 0 ? 0.22 : 0.75);
        if (size) pen.fillRect(x, (y -= size), column, size);
      }
    }
    this.#paintTicks(pen, width, bottom);
    this.#paintMarks(
      pen,
      recording.sounds,
      () => faded(INK.sound, 0.5),
      (at) => traceCircle(pen, at, 1.5),
    );
    this.#paintMarks(
      pen,
      selected?.moods ?? [],
      ({ mood }) => mood?.colour ?? INK.dim,
      ({ x }) => {
        pen.beginPath();
        pen.rect(x - 1, 2, 2, 10);
      },
    );
    this.#paintMarks(
      pen,
      recording.notes,
      () => INK.plain,
      (at) => traceDiamond(pen, at, 4),
    );
    this.#paintMarks(
      pen,
      recording.faults,
      () => INK.danger,
      (at) => traceDiamond(pen, at, 5),
    );
  }

  #paintMarks(pen, items, colourOf, trace) {
    for (let at = 0; at < items.length; ) {
      const x = this.xOf(items[at].time);
      trace({ x, y: 7 });
      pen.fillStyle = colourOf(items[at]);
      pen.fill();
      at = Math.max(at, lastAt(items, this.timeAt(x + 2))) + 1;
    }
  }

  #paintTicks(pen, width, y) {
    const { start, end } = this.app.recording,
      step = roundStep(((end - start || 1) * 64) / width);
    pen.fillStyle = INK.dim;
    // Counted from 0, since adding 1 to a very late tick would not change it.
    for (let count = 0; count < width; ++count) {
      const tick = Math.ceil(start / step) + count;
      if (!(tick * step <= end)) break;
      const x = Math.round(this.xOf(tick * step));
      pen.fillRect(x, y, 1, 4);
      if (x < width - 34) pen.fillText(`${short(tick * step, 3)} s`, x + 4, y + 10);
    }
  }

  describe(time) {
    const x = this.xOf(time),
      notes = this.app.recording.notesBetween(this.timeAt(x - 5) - JUST_BEFORE, this.timeAt(x + 5));
    return [seconds(time), ...notes.slice(0, 8).map((note) => note.name)].join("\n");
  }
}

/** The chosen agent's alert level, against its ladder's thresholds. */
class AlertPlot extends TimeChart {
  paint(pen, width, height) {
    const { selected, moods } = this.app,
      { identity } = selected,
      steps = selected.levelSteps();
    const most = identity.thresholds.at(-1) || steps.reduce((high, { level }) => Math.max(high, level), 1);
    const yOf = (level) => height - 1 - (level / most) * (height - 3);
    const bands = identity.rungs.map((name, rung) => ({
      name,
      colour: moods.ofRung(identity, rung).colour,
      from: identity.thresholds[rung],
      top: yOf(identity.thresholds[rung + 1]),
      bottom: yOf(identity.thresholds[rung]),
    }));
    this.paintSteps(pen, steps, yOf, INK.text, 1.5);
    this.clearUnless(pen, selected.presence, "present");
    pen.globalCompositeOperation = "destination-over";
    for (const { colour, top, bottom } of bands) {
      pen.fillStyle = faded(colour, 0.07);
      pen.fillRect(0, top, width, bottom - top);
      pen.fillStyle = faded(colour, 0.35);
      pen.fillRect(0, Math.round(bottom), width, 1);
    }
    pen.globalCompositeOperation = "source-over";
    pen.textAlign = "right";
    for (const { name, from, colour, top, bottom } of bands) {
      pen.fillStyle = colour;
      if (from > 0 && bottom - top >= 9) pen.fillText(`${name} ${short(from)}`, width - 4, bottom - 5.5);
    }
  }

  describe(time) {
    const { selected } = this.app;
    return `${seconds(time)}${selected.isPresent(time) ? `: ${selected.levelAt(time).toFixed(2)}` : ""}`;
  }
}

/** The chosen agent's leading State over time, and below it the Machine's state or the Brain's behaviour. */
class StateStrip extends TimeChart {
  paint(pen, width, height) {
    const { moods, selected } = this.app,
      lane = (height - 2) / 2;
    pen.fillStyle = INK.void;
    pen.fillRect(0, 0, width, height);
    const stateOf = (top, time) =>
      top.rung >= 0 ? moods.ofRung(selected.identityAt(time), top.rung) : moods.named(top.name);
    if (selected.parts.stack.some((version) => leadingState(readPart("stack", version))?.activity)) {
      this.#paintLane(pen, 0, lane, stateOf);
      this.#paintLane(pen, lane + 2, lane, (top) => top.activity && moods.named(top.activity));
    } else {
      this.#paintLane(pen, 0, height, stateOf);
    }
  }

  #paintLane(pen, y, height, moodOf) {
    const { selected } = this.app,
      { width } = this.surface;
    const moodAt = (x) => {
      const time = this.timeAt(x),
        top = selected.isPresent(time) && this.#leadingAt(time);
      return top && moodOf(top, time);
    };
    for (let from = 0, to = 0; from < width; from = to) {
      const mood = moodAt(from);
      while (to < width && moodAt(to) === mood) ++to;
      if (!mood) continue;
      pen.fillStyle = faded(mood.colour, 0.85);
      pen.fillRect(from, y, to - from, height);
      pen.fillStyle = INK.void;
      if (pen.measureText(mood.name).width + 8 < to - from) pen.fillText(mood.name, from + 4, y + height / 2 + 0.5);
    }
  }

  /** A Brain that has pushed a State for some work leads, as if that were its job. */
  #leadingAt(time) {
    const { selected } = this.app,
      stack = selected.part("stack", time) ?? [],
      activity = pushedWork(selected, stack, time);
    return activity ? { ...stack.findLast(({ kind }) => kind === "Brain"), activity } : leadingState(stack);
  }

  describe(time) {
    const top = this.#leadingAt(time);
    return [seconds(time), top?.name, top?.activity].filter(Boolean).join(" · ");
  }
}
