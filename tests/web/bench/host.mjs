// The JavaScript side of ../bench_speed.py: node host.mjs DEFINITIONS ARCHETYPE. host.c makes the same calls, frame for frame.
import { CommandKind, init, Library, State, World } from "../../../build/web/package/src/index.js";

const [SIDE, THIEF_EVERY, WARM_FRAMES, FRAMES] = [100, 50, 30, 60];
const AGENTS = SIDE * SIDE;
const [definitions, archetype] = process.argv.slice(2);

class Tire extends State {
  think(ctx) {
    ctx.setValue("fatigue", ctx.value("fatigue") + 1);
  }
}

function tireAtOnce(batch) {
  const fatigue = batch.values("fatigue");
  for (let row = 0; row < batch.count; ++row) fatigue[row] += 1;
  batch.setValues("fatigue", fatigue);
}

function answerQueries({ count, from, to }) {
  const fractions = new Float32Array(count);
  for (let row = 0; row < count; ++row) fractions[row] = from[3 * row] - to[3 * row] < 10 ? 1 : 0;
  return fractions;
}

await init();
const library = new Library();
await library.loadPath(definitions);
library.addState("Tire", Tire);
library.addBatchedState("TireAtOnce", tireAtOnce);
const world = new World(library, { answerQueries });
const agents = world.spawnMany(archetype, { count: AGENTS });
for (let body = 0; body < AGENTS; body += THIEF_EVERY) {
  world.setArchetype(agents[body], null);
  world.setTags(agents[body], "Player");
}
const positions = new Float32Array(3 * AGENTS);

/** It returns how many rows the World had for the host. */
function runFrame(frame) {
  for (let body = 0; body < AGENTS; ++body) {
    positions[3 * body] = 4 * (body % SIDE) + ((body + frame) % 8) * 0.25;
    positions[3 * body + 1] = 4 * Math.floor(body / SIDE);
  }
  world.setPositions(agents, positions);
  world.tick(0.125);
  const { count, kind, task } = world.drainCommandColumns();
  let started = 0;
  for (let row = 0; row < count; ++row) if (kind[row] === CommandKind.task_start) task[started++] = task[row];
  world.finishTasks(task.subarray(0, started));
  return count;
}

for (let frame = 0; frame < WARM_FRAMES; ++frame) runFrame(frame);
let rows = 0;
const start = performance.now();
for (let frame = 0; frame < FRAMES; ++frame) rows += runFrame(WARM_FRAMES + frame);
const milliseconds = (performance.now() - start) / FRAMES;

const alertLevels = world.alertLevels(agents);
const sum = world.values(agents, "fatigue").reduce((total, fatigue, body) => total + (fatigue + alertLevels[body]), 0);
console.log(`${milliseconds} ${rows} ${sum}`);
