// It runs in the page, and then again in a worker.
import { init, Library, State, World } from "../node_modules/mindstack/src/index.js";

await init();
let thinks = 0;
class Count extends State {
  think() {
    ++thinks;
  }
}
const library = new Library();
library.addState("Count", Count);
const world = new World(library);
world.spawn("Count");
for (let tick = 0; tick < 3; ++tick) world.tick(1);
const result = `${thinks} thinks; ${await library.loadPath("ai").catch(({ code }) => code)}`;

if (globalThis.document) {
  const show = (textContent) =>
    document.querySelector("ul").append(Object.assign(document.createElement("li"), { textContent }));
  show(result);
  new Worker(import.meta.url, { type: "module" }).onmessage = ({ data }) => show(data);
} else {
  postMessage(result);
}
