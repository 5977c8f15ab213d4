// @ts-check
// Doors, lamps, hiding places and stairs. On a map, an agent with no Mind and one of these tags is drawn as that thing.

const FIXTURE_TAGS = ["Door", "Lamp", "HidingPlace", "Stair"];
const FIXTURE_INK = { wood: "#b08a5a", ajar: "#ffb347", flame: "#ffe2a0", cover: "#7fa38f", stair: "#8ea3c9" };
/** What a lamp adds to the floor at its foot. */
const LAMP_GLOW = "#8a7040";
/** A lamp that is carried about shines from a new place at every frame. */
const MOST_GLOWS_KEPT = 2000;

/**
 * @typedef {object} Shown An agent as it is now.
 * @property {Agent} agent
 * @property {Pose} pose
 * @property {Point} at On the screen.
 * @property {string} colour
 * @property {string[]} tags
 * @property {boolean} isThing
 */

/**
 * Sets each agent's `fixture` to its tag, if it is one.
 * @param {Recording} recording
 */
function findFixtures({ agents, map }) {
  for (const agent of agents)
    agent.fixture = map && !agent.hasMind ? FIXTURE_TAGS.find((tag) => agent.identity.tags.includes(tag)) : undefined;
}

/**
 * @param {Agent} fixture
 * @param {number} time
 * @returns {string} A word or two on how it stands.
 */
function fixtureStatus(fixture, time) {
  const tags = fixture.tagsAt(time);
  if (fixture.fixture === "Door") return tags.includes("Ajar") ? "left open" : isOpen(tags) ? "open" : "shut";
  if (fixture.fixture === "Lamp") return tags.includes("Dark") ? "dark" : "lit";
  return fixture.fixture === "Stair" ? "stair" : "hiding place";
}

/** @param {string[]} tags A door's. */
const isOpen = (tags) => tags.includes("Open") || tags.includes("Ajar");

class FixturePainter {
  /** @type {Map<string, Place[]>} The rim of a lamp's light, by the place from which it shines. */
  #glows = new Map();

  /**
   * @param {Floors} floors
   * @param {Camera} camera
   * @param {Recording} recording
   */
  constructor(floors, camera, recording) {
    this.floors = floors;
    this.camera = camera;
    this.recording = recording;
  }

  /**
   * Tells the floors which doors stop sight now.
   * @param {Shown[]} fixtures
   */
  shutDoors(fixtures) {
    this.#block(fixtures.filter(({ tags }) => !isOpen(tags)));
  }

  /** @param {Shown[]} fixtures */
  #block(fixtures) {
    for (const floor of this.floors.all) floor.tiles?.shut.clear();
    for (const { agent, pose } of fixtures) if (agent.fixture === "Door") this.floors.at(pose).tiles?.shutAt(pose);
  }

  /**
   * As in the sandbox, a lamp shines past no door, open or shut. Call `shutDoors` after it.
   * @param {CanvasRenderingContext2D} pen
   * @param {Shown[]} fixtures
   */
  drawLight(pen, fixtures) {
    const { camera, floors } = this,
      { lampRadius } = this.recording,
      reach = lampRadius * camera.scale;
    if (!(reach > 0)) return;
    this.#block(fixtures);
    pen.save();
    pen.globalCompositeOperation = "screen";
    for (const { agent, pose, at, tags } of fixtures) {
      if (agent.fixture !== "Lamp" || tags.includes("Dark") || !camera.sees(at, reach)) continue;
      const key = `${pose.x} ${pose.y} ${pose.height}`;
      if (this.#glows.size > MOST_GLOWS_KEPT) this.#glows.clear();
      const rim =
        this.#glows.get(key) ?? sightOutline(floors.at(pose), pose, { sight: lampRadius, fieldOfView: 360 }, 2);
      this.#glows.set(key, rim);
      camera.trace(pen, rim);
      pen.fillStyle = pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, reach);
      for (const out of [0, 0.25, 0.5, 0.75, 1])
        pen.fillStyle.addColorStop(out, faded(LAMP_GLOW, 0.62 * (1 - out * out)));
      pen.fill();
    }
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Shown} fixture
   */
  draw(pen, { agent, pose, at, tags }) {
    const { tiles } = this.floors.at(pose),
      size = this.floors.tile * this.camera.scale;
    if (!this.camera.sees(at, size)) return;
    // Each is drawn in a tile that reaches from -0.5 to 0.5.
    pen.save();
    pen.translate(at.x, at.y);
    pen.scale(size, size);
    pen.lineWidth = Math.max(0.07, 1 / size);
    pen.lineJoin = "round";
    if (agent.fixture === "Door") drawDoor(pen, tags, tiles?.hasWallAboveOrBelow(pose) ?? false);
    else if (agent.fixture === "Lamp") drawLamp(pen, !tags.includes("Dark"));
    else if (agent.fixture === "HidingPlace") drawHidingPlace(pen);
    else drawStair(pen, this.#leadsDown(pose));
    pen.restore();
  }

  /**
   * Whether the stair's other end is on the floor below.
   * @param {Pose} pose
   */
  #leadsDown(pose) {
    const below = this.floors.indexAt(pose) - 1;
    return this.recording.agents.some(
      ({ fixture, poses: [other] }) =>
        fixture === "Stair" && other.x === pose.x && other.y === pose.y && this.floors.indexAt(other) === below,
    );
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} tags
 * @param {boolean} isUpright Its wall runs down the screen.
 */
function drawDoor(pen, tags, isUpright) {
  if (isUpright) pen.rotate(Math.PI / 2);
  pen.translate(-0.5, 0);
  if (isOpen(tags)) {
    pen.beginPath();
    pen.arc(0, 0, 1, -1.35, 0);
    pen.strokeStyle = faded(tags.includes("Ajar") ? FIXTURE_INK.ajar : FIXTURE_INK.wood, 0.45);
    pen.stroke();
    pen.rotate(-1.35);
  }
  const thickness = isOpen(tags) ? 0.16 : 0.3;
  pen.fillStyle = tags.includes("Ajar") ? FIXTURE_INK.ajar : FIXTURE_INK.wood;
  pen.fillRect(0, -thickness / 2, 1, thickness);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {boolean} isLit
 */
function drawLamp(pen, isLit) {
  traceCircle(pen, { x: 0, y: 0 }, 0.2);
  pen.fillStyle = isLit ? FIXTURE_INK.flame : INK.void;
  pen.strokeStyle = isLit ? FIXTURE_INK.flame : INK.scenery;
  pen.fill();
  for (let ray = 0; isLit && ray < 8; ++ray) {
    pen.rotate(Math.PI / 4);
    pen.moveTo(0.32, 0);
    pen.lineTo(0.44, 0);
  }
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen */
function drawHidingPlace(pen) {
  pen.beginPath();
  pen.roundRect(-0.4, -0.4, 0.8, 0.8, 0.12);
  pen.fillStyle = "#16221f";
  pen.fill();
  for (const side of [-0.28, 0.28]) {
    pen.moveTo(side, -0.28);
    pen.lineTo(-side, 0.28);
  }
  pen.strokeStyle = faded(FIXTURE_INK.cover, 0.8);
  pen.stroke();
}

/**
 * Steps that rise to the right, or fall.
 * @param {CanvasRenderingContext2D} pen
 * @param {boolean} leadsDown
 */
function drawStair(pen, leadsDown) {
  pen.fillStyle = "#1b2434";
  pen.fillRect(-0.5, -0.5, 1, 1);
  pen.fillStyle = FIXTURE_INK.stair;
  for (let step = 0; step < 3; ++step) {
    const rise = 0.26 * (leadsDown ? 3 - step : step + 1);
    pen.fillRect(-0.39 + 0.26 * step, 0.39 - rise, 0.265, rise);
  }
}
