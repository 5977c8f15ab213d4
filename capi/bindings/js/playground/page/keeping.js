// Keeps a scene's edits in the browser, and hands them out as a zip.
import { strToU8, zipSync } from "fflate";

/** @import { SourceFile } from "../messages.js" */

/**
 * A shipped scene, as the build lists it.
 * @typedef {object} Scene
 * @property {string} name
 * @property {SourceFile[]} files Its own come first, and then those of its kits.
 * @property {{words: string, file: string, before: string}} hint A first thing to try, and the text before that value.
 */

/** The browser reads a download some time after the click. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * Each file has a key of its own, so that two tabs can edit two files.
 * @param {Scene} scene
 * @param {string} file
 */
const keyOf = (scene, file) => `mindstack-playground/${scene.name}/${file}`;

/**
 * @param {Scene} scene
 * @returns {SourceFile[]}
 */
export function keptFiles(scene) {
  try {
    return scene.files.map(({ name, text }) => ({ name, text: localStorage.getItem(keyOf(scene, name)) ?? text }));
  } catch {
    return scene.files;
  }
}

/**
 * @param {Scene} scene
 * @param {SourceFile[]} files
 * @returns {boolean} False if the browser forbids it, or has no room.
 */
export function keep(scene, files) {
  try {
    for (const file of files)
      if (isEdited(scene, file)) localStorage.setItem(keyOf(scene, file.name), file.text);
      else localStorage.removeItem(keyOf(scene, file.name));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Scene} scene
 * @param {SourceFile} file
 */
export const isEdited = (scene, file) => scene.files.find(({ name }) => name === file.name)?.text !== file.text;

/**
 * The zip has the folder that `mindstack new` would make.
 * @param {Scene} scene
 * @param {SourceFile[]} files
 */
export function download(scene, files) {
  const zip = zipSync(Object.fromEntries(files.map(({ name, text }) => [`${scene.name}/${name}`, strToU8(text)])));
  const href = URL.createObjectURL(new Blob([new Uint8Array(zip)], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: `${scene.name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
