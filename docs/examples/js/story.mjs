// Three guards and a thief in a yard with a thicket: the story of ../c/guards.c, with the same output. This is their
// game engine: it walks them, and says who can see whom. guards.mjs runs it under node, and index.html in a browser.
import { init, Library, World } from "mindstack";

/** @import { Command, Query } from "mindstack" */

const DEFINITIONS = ["watchman.plist", "thief.json"];

const TICKS = 1200;
const [DT, WALK_SPEED, RUN_SPEED, REACH] = [0.05, 1.5, 4, 1]; // Seconds and metres.
const THICKET = { x: 3, y: -4, radius: 4 };
// Each starts at the first point of its route. Its key is its index plus 1.
const CAST = [
  { name: "Ada", archetype: "watchman", route: [[-8, 6, 0], [8, 6, 0]] },
  { name: "Bram", archetype: "watchman", route: [[10, -6, 0], [10, 8, 0]] },
  { name: "Cole", archetype: "watchman", route: [[24, 12, 0], [16, 12, 0]] },
  { name: "the thief", archetype: "thief", route: [[-20, -9, 0], [14, -2, 0]] },
];

/**
 * No sight passes through the thicket.
 * @param {Query} query
 */
function answerQuery({ kind, from, to }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [cx, cy] = [THICKET.x - from.x, THICKET.y - from.y];
  const [along, square] = [cx * dx + cy * dy, dx * dx + dy * dy];
  const t = along <= 0 ? 0 : along >= square ? 1 : along / square;
  const [x, y] = [cx - t * dx, cy - t * dy];
  return kind === "sight" && x * x + y * y < THICKET.radius * THICKET.radius ? 0 : 1;
}

/** All that this engine knows is in the World, so it can take up a new one or a loaded one. */
class Game {
  /** @type {(Command | undefined)[]} The row that started each body's movement. */
  moves = [];
  /** @type {string[]} */
  states = [];

  /**
   * @param {World} world
   * @param {(line: string) => void} print
   */
  constructor(world, print) {
    this.world = world;
    this.print = print;
    this.agents = BigUint64Array.from(CAST, (_, body) => world.find(body + 1));
    this.positions = world.positions(this.agents);
  }

  resume() {
    this.states = this.world.topStates(this.agents).map((state) => state.name);
    for (const row of this.world.openHostTasks()) this.carryOut(row);
    this.print("loaded the save");
  }

  /** @param {Command} row */
  carryOut(row) {
    const body = Number(row.key) - 1;
    if (row.kind !== "task_start" && row.kind !== "task_resume") {
      if (row.task === this.moves[body]?.task) this.moves[body] = undefined;
    } else if (row.name === "attack") {
      this.world.finishTask(row.task); // It takes no time here.
    } else {
      this.moves[body] = row; // walkTo, runTo, steerTo or turnTo.
    }
  }

  /** @param {number} body */
  placeOf(body) {
    return { x: this.positions[3 * body], y: this.positions[3 * body + 1] };
  }

  /**
   * @param {number} body
   * @param {Command} move
   */
  advance(body, move) {
    const { x, y } = this.placeOf(body);
    const goal = move.subjectKey ? this.placeOf(Number(move.subjectKey) - 1) : (move.position ?? { x, y });
    const [dx, dy] = [goal.x - x, goal.y - y];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > 0) this.world.setFacings(this.agents[body], [dx, dy, 0]);
    if (move.name === "turnTo" || distance <= REACH) {
      this.world.finishTask(move.task);
      this.moves[body] = undefined;
    } else {
      const share = ((move.name === "runTo" ? RUN_SPEED : WALK_SPEED) * DT) / distance;
      this.positions.set([x + dx * share, y + dy * share], 3 * body);
    }
  }

  /** @param {number} tick */
  runFrame(tick) {
    this.moves.forEach((move, body) => move && this.advance(body, move));
    this.world.setPositions(this.agents, this.positions);
    this.world.tick(DT);
    for (const row of this.world.drainCommands()) this.carryOut(row);
    for (const event of this.world.drainEvents()) throw new Error(event.text);

    this.world.topStates(this.agents).forEach(({ name }, body) => {
      if (name !== this.states[body]) this.print(`tick ${tick}: ${CAST[body].name} is in ${name}`);
      this.states[body] = name;
    });
  }
}

/**
 * @param {Library} library
 * @param {(line: string) => void} print
 */
function playFirstHalf(library, print) {
  const world = new World(library, { seed: 7, answerQuery });
  CAST.forEach(({ archetype, route }, body) => world.spawn(archetype, { key: body + 1, position: route[0], route }));
  const game = new Game(world, print);
  for (let tick = 0; tick < TICKS / 2; ++tick) game.runFrame(tick);
  const save = world.save();
  world.dispose();
  return save;
}

/**
 * @param {(name: string) => Promise<Uint8Array>} read It gives each of DEFINITIONS.
 * @param {(line: string) => void} print
 * @param {Uint8Array} [save] With one, only the second half is played.
 * @returns The half-way save.
 */
export async function tell(read, print, save) {
  await init();
  const library = new Library();
  for (const name of DEFINITIONS) library.load(name, await read(name));
  save ??= playFirstHalf(library, print);

  const world = World.load(library, save, { answerQuery });
  const game = new Game(world, print);
  game.resume();
  for (let tick = TICKS / 2; tick < TICKS; ++tick) game.runFrame(tick);
  print(`state hash ${world.stateHash().toString(16).padStart(16, "0")}`);
  world.dispose();
  library.dispose();
  return save;
}
