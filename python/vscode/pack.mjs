// @ts-check
// node pack.mjs REPOSITORY OUTPUT_FOLDER: packs the extension. `./dev` runs it in a copy of this folder.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const [repository, outputFolder] = process.argv.slice(2);

const { metafile } = await build({
  entryPoints: ["extension.js"],
  outfile: "out/extension.js",
  bundle: true,
  platform: "node",
  target: "node18",
  external: ["vscode"],
  metafile: true,
});

// The bundle holds the code of other packages, whose licences must go with it.
const bundled = new Set(Object.keys(metafile.inputs).flatMap((path) => path.match(/.*node_modules\/[^/]+/) ?? []));
const notices = [...bundled].sort().map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} has no licence to ship`);
  return `${basename(folder)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
});
writeFileSync("out/third-party-licences.txt", notices.join("\n\n"));

copyFileSync(join(repository, "LICENSE"), "LICENSE");
for (const name of ["mindstack.schema.json", "mindstack.tmLanguage.json"]) {
  copyFileSync(join(repository, "python/mindstack/editors", name), join("out", name));
}

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const packagePath = join(outputFolder, `mindstack-${version}.vsix`);
await createVSIX({ packagePath, dependencies: false, allowMissingRepository: true });
