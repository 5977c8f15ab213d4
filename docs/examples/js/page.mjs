// The story in a browser. index.html?resume=ADDRESS plays the second half from the save that is there.
import { tell } from "./story.mjs";

const output = /** @type {HTMLElement} */ (document.querySelector("pre"));
const link = /** @type {HTMLAnchorElement} */ (document.querySelector("a"));

/** @param {string} line */
const print = (line) => output.append(`${line}\n`);

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gives status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

try {
  const resume = new URLSearchParams(location.search).get("resume");
  const save = await tell((name) => download(`../guards/${name}`), print, resume ? await download(resume) : undefined);
  link.href = URL.createObjectURL(new Blob([save.slice()]));
  link.hidden = false;
} catch (error) {
  print(String(error));
}
