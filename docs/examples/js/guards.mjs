// The story under node.
//
//     node guards.mjs ../guards [--save FILE | --resume FILE]
//
// --save also writes the half-way save to FILE, and --resume plays the second half from such a file.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { tell } from "./story.mjs";

const [folder, ...rest] = process.argv.slice(2);
const [option, file] = rest;
try {
  if (!folder || !(rest.length === 0 || (rest.length === 2 && ["--save", "--resume"].includes(option))))
    throw new Error("usage: node guards.mjs FOLDER [--save FILE | --resume FILE]");
  const earlier = option === "--resume" ? await readFile(file) : undefined;
  const save = await tell((name) => readFile(join(folder, name)), console.log, earlier);
  if (option === "--save") await writeFile(file, save);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
