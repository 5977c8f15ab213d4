// The map panel: everyone at one moment.

const TRAIL_SECONDS = 6,
  SOUND_SECONDS = 1.4,
  FRAMING_SECONDS = 4;
/** With more people than this on the screen, only the chosen one gets every detail. */
const CROWD = 40;
/** In pixels. */
const WIDEST_NAME = 160;

class MapView {
  /** @type {Shown[]} All but the fixtures, as far as they are on the screen. */
  #shown = [];
  /** @type {Shown[]} */
  #fixtures = [];
  #hovered = null;
  /** @type {?(place: Required<Place>, agent: ?Agent) => void} */
  #onPick = null;
  /** @type {?() => void} */
  #onCancel = null;
  /** What the floors were made from. */
  #scenery = [];
  /** @type {?Floors} */
  floors = null;

  constructor(app) {
    this.app = app;
    this.surface = new Surface(byId("map"), () => app.redraw());
    this.camera = new Camera(this.surface);
    this.#listen(this.surface.canvas);
  }

  /** Catches up with a recording that has grown, or has been replaced. */
  grow() {
    const { recording } = this.app,
      { map, walls, agents } = recording,
      { camera } = this;
    const scenery = [recording, recording.up, map, map?.floors.length, walls.length, agents.length > 0];
    if (scenery.every((part, at) => part === this.#scenery[at])) return;
    this.#scenery = scenery;
    const all = floorsOf(recording);
    camera.down = map || recording.up === "y" ? 1 : -1;
    this.floors = camera.floors = all.length ? new Floors(all, camera.down, this.floors) : null;
    this.painter = map && new FixturePainter(this.floors, camera, recording);
  }

  /**
   * Gives the next click to `onPick`, in place of choosing an agent. Escape cancels it, and so does another call.
   * @param {?(place: Required<Place>, agent: ?Agent) => void} onPick The place is in metres.
   * @param {?() => void} [onCancel]
   */
  pickOnce(onPick, onCancel = null) {
    const cancelEarlier = this.#onCancel;
    [this.#onPick, this.#onCancel] = [onPick, onCancel];
    this.#setCursor();
    cancelEarlier?.();
  }

  #setCursor() {
    this.surface.canvas.style.cursor = this.#onPick ? "crosshair" : this.#hovered ? "pointer" : "";
  }

  /** @param {Point} point On the screen. */
  #click(point) {
    const agent = this.#agentAt(point),
      onPick = this.#onPick;
    if (!onPick) return agent && this.app.select(agent);
    this.#onPick = this.#onCancel = null;
    this.#setCursor();
    const spot = this.camera.toWorld(point);
    onPick(this.floors?.placeAt(spot) ?? { ...spot, height: 0 }, agent);
  }

  #listen(canvas) {
    const place = (event) => ({ x: event.offsetX, y: event.offsetY });
    let drag = null;
    canvas.onpointerdown = (event) => {
      drag = { ...place(event), moved: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      const at = place(event);
      if (drag && (drag.moved || Math.hypot(at.x - drag.x, at.y - drag.y) > 4)) {
        this.camera.pan(at.x - drag.x, at.y - drag.y);
        drag = { ...at, moved: true };
      } else if (this.#agentAt(at) === this.#hovered) {
        return;
      }
      this.#hovered = this.#agentAt(at);
      this.#setCursor();
      this.app.redraw();
    };
    canvas.onpointerup = (event) => {
      if (drag && !drag.moved) this.#click(place(event));
      drag = null;
    };
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.pickOnce(null));
    canvas.onpointercancel = () => (drag = null);
    canvas.addEventListener(
      "wheel",
      (event) => {
        // In a notebook, the wheel scrolls the notebook until the replay has been clicked.
        if (window.top !== window && !document.hasFocus()) return;
        event.preventDefault();
        this.camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), place(event));
        this.app.redraw();
      },
      { passive: false },
    );
  }

  /** A fixture is picked only where nobody is. */
  #agentAt(point) {
    const nearest = (candidates, least) => {
      let found = null;
      for (const { agent, at } of candidates) {
        const distance = Math.hypot(at.x - point.x, at.y - point.y);
        if (distance < least) [found, least] = [agent, distance];
      }
      return found;
    };
    return nearest(this.#shown, 18) ?? nearest(this.#fixtures, 12);
  }

  #aim(present) {
    const { camera, floors } = this,
      { time, selected } = this.app;
    if (camera.fitting) {
      // A tile map is the whole level, but walls may stand in only a part of it.
      const moments = floors?.hasTiles ? [] : [-1, -0.5, 0, 0.5, 1].map((share) => time + share * FRAMING_SECONDS);
      const places = present.flatMap((agent) => moments.map((moment) => agent.poseAt(moment)));
      // The title of the top floor must not slip under the caption.
      const room = camera.room(floors ? 16 : 56, floors?.all.length > 1 ? 116 : 64);
      floors?.arrange(room, places);
      camera.fit(floors?.corners() ?? places, room);
    }
    if (camera.following && selected) camera.lookAt(selected.poseAt(time));
  }

  #gather() {
    const { recording, moods, time } = this.app,
      { camera } = this;
    const present = recording.agents.filter((agent) => agent.isPresent(time));
    this.#aim(present);
    const all = present.map((agent) => {
      const pose = agent.poseAt(time);
      const look = { colour: moods.colourAt(agent, time), tags: agent.tagsAt(time), isThing: isThing(agent) };
      return { agent, pose, at: camera.toScreen(pose), ...look };
    });
    this.#fixtures = all.filter(({ agent }) => agent.fixture);
    this.#shown = all.filter(
      ({ agent, at }) => !agent.fixture && camera.sees(at, 60 + agent.identity.sight * camera.scale),
    );
  }

  draw() {
    const { layers, selected } = this.app,
      { camera, floors, painter } = this;
    const pen = this.surface.begin();
    this.#gather();
    const everyone = [...this.#shown, ...this.#fixtures],
      people = this.#shown.filter((one) => !one.isThing),
      crowded = people.length > CROWD,
      chosen = everyone.find(({ agent }) => agent === selected);
    const radius = clamp(camera.scale * 0.42, crowded ? 3.5 : 6, 13);

    if (!floors || (!floors.hasTiles && floors.all.length === 1)) this.#drawGrid(pen);
    floors?.drawGround(pen, camera);
    painter?.drawLight(pen, this.#fixtures);
    painter?.shutDoors(this.#fixtures);
    if (layers.Vision) drawSights(this.surface, camera, this.#shown, chosen);
    floors?.drawWalls(pen, camera);
    for (const fixture of this.#fixtures) painter.draw(pen, fixture);
    floors?.drawTitles(pen, camera);
    const movers = layers.Trails ? this.#shown.filter(({ agent }) => hasStirred(agent)) : [];
    for (const one of movers) this.#drawTrail(pen, one, crowded && one !== chosen);
    if (layers.Sounds) this.#drawSounds(pen, crowded);
    if (chosen) this.#drawAttention(pen, chosen, radius);
    const things = this.#shown.length > CROWD ? [] : this.#shown.filter((one) => one.isThing);
    const hovered = everyone.find(({ agent }) => agent === this.#hovered);
    const named = new Set([chosen, hovered, ...(layers.Names && !crowded ? [...people, ...things] : [])]);
    const meters = this.#meters(radius);
    // Things and those who lie on the floor are drawn first, and people with a Mind last.
    const layerOf = ({ agent, tags }) => (tags.includes("Body") ? 0 : 1 + agent.hasMind);
    for (const one of this.#shown) if (one.isThing) drawFigure(pen, one, radius, camera.down);
    if (chosen) this.#drawGoals(pen, chosen);
    this.#drawNames(pen, [...named].filter(Boolean), radius, meters);
    for (const one of people.sort((a, b) => layerOf(a) - layerOf(b))) drawFigure(pen, one, radius, camera.down);
    for (const { level, ...at } of meters) drawMeter(pen, at, level);
    this.#drawScale(pen);
  }

  /**
   * @param {number} radius
   * @returns {{x: number, y: number, level: number}[]} The fullest meter of each observer, and where it goes.
   */
  #meters(radius) {
    return this.#shown.flatMap(({ agent, at }) => {
      const level = Math.max(0, ...(agent.part("awareness", this.app.time) ?? []).map((meter) => meter.level));
      return level > 0 ? { x: at.x, y: at.y - radius - (agent === this.app.selected ? 13 : 9), level } : [];
    });
  }

  #drawGrid(pen) {
    const { camera } = this,
      { width, height } = this.surface;
    const spacing = roundStep(60 / camera.scale) * camera.scale,
      origin = camera.toScreen({ x: 0, y: 0 });
    pen.fillStyle = "#ffffff0b";
    for (let x = origin.x % spacing; x < width; x += spacing) pen.fillRect(Math.round(x), 0, 1, height);
    for (let y = origin.y % spacing; y < height; y += spacing) pen.fillRect(0, Math.round(y), width, 1);
  }

  #drawTrail(pen, { agent, colour }, plain) {
    const { time } = this.app,
      pieces = plain ? 1 : 6,
      steps = 6;
    const step = (plain ? TRAIL_SECONDS / 3 : TRAIL_SECONDS) / (pieces * steps);
    for (let piece = 0; piece < pieces; ++piece) {
      const poses = Array.from({ length: steps + 1 }, (_, at) => agent.poseAt(time - (piece * steps + at) * step));
      for (const stretch of this.#stretchesOf(poses))
        strokeLine(
          pen,
          stretch.map((pose) => this.camera.toScreen(pose)),
          faded(colour, plain ? 0.3 : 0.6 * (1 - piece / pieces)),
          plain ? 1 : 2,
        );
    }
  }

  /**
   * Cuts a line wherever it changes floor, or the World was rewound.
   * @param {Pose[]} poses
   * @returns {Pose[][]}
   */
  #stretchesOf(poses) {
    const stretches = [];
    poses.forEach((pose, at) => {
      const last = poses[at - 1];
      if (!last || pose.era !== last.era || this.floors?.at(pose) !== this.floors?.at(last)) stretches.push([]);
      stretches.at(-1).push(pose);
    });
    return stretches;
  }

  #drawSounds(pen, crowded) {
    const {
      recording: { sounds },
      time,
    } = this.app;
    const last = lastAt(sounds, time),
      first = Math.max(lastAt(sounds, time - SOUND_SECONDS) + 1, last - CROWD);
    for (const sound of sounds.slice(first, last + 1)) {
      const age = (time - sound.time) / SOUND_SECONDS,
        place = { x: 0, y: 0, ...sound.point, height: sound.height },
        at = this.camera.toScreen(place);
      const reach = Math.min(sound.number * this.camera.scale, 1e4) * (1 - (1 - age) ** 2);
      pen.save();
      this.floors?.clip(pen, this.camera, place);
      pen.lineWidth = 1.5;
      for (const share of crowded ? [1] : [1, 0.6]) {
        traceCircle(pen, at, Math.max(3, reach * share));
        pen.strokeStyle = faded(INK.sound, (crowded ? 0.25 : 0.5) * share * (1 - age));
        pen.stroke();
      }
      pen.restore();
      if (crowded || sound.agent) continue;
      pen.textAlign = "center";
      pen.fillStyle = faded(INK.sound, 1.5 * (1 - age));
      pen.fillText(sound.name, at.x, at.y - 11);
    }
  }

  /** A goal's point has no height, so it is put on the floor of the task's subject, or else on the agent's. */
  #drawGoals(pen, { agent, pose, at }) {
    const { time } = this.app,
      tasks = agent.part("tasks", time) ?? [];
    agent.part("goals", time).forEach(({ subject, point }, index) => {
      const other = subject !== agent && subject?.isPresent(time) ? subject.poseAt(time) : null;
      const place = point ? { ...point, height: (other ?? pose).height } : other;
      if (place) drawGoal(pen, at, this.camera.toScreen(place), tasks[index]?.running);
    });
  }

  /** Whom the chosen agent sees, fights, has claimed or acts on, and the place that alerted it. */
  #drawAttention(pen, { agent, at, colour }, radius) {
    const { time } = this.app,
      { camera } = this,
      { enemy, cause, seen } = agent.part("attention", time);
    const join = (other, ...style) => {
      if (other?.isPresent(time)) strokeLine(pen, [at, camera.toScreen(other.poseAt(time))], ...style);
    };
    for (const other of seen) join(other, faded(INK.plain, 0.5));
    for (const { target } of agent.part("ties", time)?.claims ?? []) join(target, faded(colour, 0.35), 4);
    join(agent.part("stack", time).at(-1)?.target, colour, 1.5, [2, 4]);
    join(enemy, INK.danger, 1.5, [6, 4]);
    if (cause && !enemy) {
      const place = camera.toScreen(cause);
      strokeLine(pen, [at, place], faded(colour, 0.7), 1, [2, 4]);
      traceDiamond(pen, place, 6);
      pen.stroke();
    }
    pen.lineWidth = 1;
    if (!agent.identity.sight && agent.identity.neighborRadius) {
      traceCircle(pen, at, agent.identity.neighborRadius * camera.scale);
      pen.strokeStyle = faded(colour, 0.25);
      pen.stroke();
    }
    traceCircle(pen, at, radius + 7);
    pen.strokeStyle = INK.plain;
    pen.lineWidth = 1.5;
    pen.stroke();
  }

  /** Each name goes on a side of its agent that is free. With none it is left out, unless it is the chosen one's. */
  #drawNames(pen, named, radius, meters) {
    const taken = [...named.map(({ at }) => ({ ...at, half: radius })), ...meters.map((at) => ({ ...at, half: 14 }))];
    pen.font = `500 11px ${FONT}`;
    pen.textAlign = "center";
    for (const { agent, at } of named) {
      const isChosen = agent === this.app.selected,
        gap = radius + (isChosen ? 10 : 5);
      const name = cutToFit(pen, agent.name, WIDEST_NAME),
        half = pen.measureText(name).width / 2 + 4;
      const sides = [
        [0, gap + 8],
        [0, -gap - 8],
        [gap + half, 0],
        [-gap - half, 0],
      ].map(([right, down]) => ({ x: at.x + right, y: at.y + down, half }));
      const isFree = ({ x, y }) =>
        taken.every((box) => Math.abs(box.y - y) > 16 || Math.abs(box.x - x) > box.half + half);
      const box = sides.find(isFree) ?? (isChosen && sides[0]);
      if (!box) continue;
      taken.push(box);
      pen.beginPath();
      pen.roundRect(box.x - half, box.y - 8, 2 * half, 16, 4);
      pen.fillStyle = faded(INK.void, 0.7);
      pen.fill();
      pen.fillStyle = isChosen ? INK.plain : "#b9c3d3";
      pen.fillText(name, box.x, box.y + 0.5);
    }
  }

  #drawScale(pen) {
    const { scale, down } = this.camera,
      metres = roundStep(36 / scale);
    const right = this.surface.width - 14.5,
      left = right - Math.round(metres * scale),
      y = this.surface.height - 14.5;
    strokeLine(
      pen,
      [
        { x: left, y: y - 4 },
        { x: left, y },
        { x: right, y },
        { x: right, y: y - 4 },
      ],
      INK.dim,
    );
    const [first, second] = [..."xyz"].filter((axis) => axis !== this.app.recording.up);
    const length = metres >= 1000 ? `${short(metres / 1000)} km` : `${short(metres)} m`;
    pen.font = `10px ${FONT}`;
    pen.textAlign = "right";
    pen.fillStyle = INK.dim;
    pen.fillText(`${first} →  ${second} ${down > 0 ? "↓" : "↑"}   ${length}`, right, y - 15);
  }
}
