// Definitions as the C API takes them: files in memory.
import { contents } from "./native/arguments.js";
import { array, object, string } from "./native/checks.js";
import { fileSystem, hasNode, pathOf } from "./native/node.js";
import { MindstackError } from "./errors.js";
import { structArray } from "./native/structs.js";

/** @import { Bytes } from "./types.js" */

/**
 * The last part of a file's name is a machine's name, and all of it appears in messages.
 * @typedef {{name: string, contents: string | Bytes}} SourceFile
 */

/** @type {(files: readonly SourceFile[], label: string) => [address: number, count: number]} */
export function sourceFiles(files, label) {
  const rows = Array.from(array(files, label), (file, index) => {
    const name = string(object(file, `${label}[${index}]`).name, `${label}[${index}].name`);
    const [bytes, byteCount] = contents(file.contents, `${label}[${index}].contents`);
    return { name, bytes, byteCount };
  });
  return structArray("mst_file", rows, label);
}

/**
 * A file, or those of a folder and below it that may be definitions. A folder is listed too, ending with a slash.
 * @param {string | URL} place
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function readPath(place) {
  if (!(place instanceof URL)) string(place, "path");
  if (!hasNode()) throw new MindstackError("file_error", "only node has paths: fetch the file, and give it to load()");
  const path = place instanceof URL || place.startsWith("file:") ? await pathOf(new URL(place)) : place;
  const { readdirSync, readFileSync, statSync } = await fileSystem();
  try {
    if (!statSync(path).isDirectory()) return new Map([[path, readFileSync(path)]]);
    const folder = path.replace(/[/\\]?$/, "/");
    const names = readdirSync(path, { recursive: true })
      .map((name) => folder + name.replaceAll("\\", "/"))
      .filter((name) => /\.(plist|json|xml)$/i.test(name) && statSync(name, { throwIfNoEntry: false })?.isFile());
    return new Map(
      [folder, ...names.sort()].map((name) => [name, name === folder ? Uint8Array.of() : readFileSync(name)]),
    );
  } catch (cause) {
    throw new MindstackError("file_error", `cannot read ${path} (${cause})`, { cause });
  }
}
