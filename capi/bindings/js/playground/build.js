// node build.js ROOT SITE ZIP
// Writes the playground's static files. ./dev web runs it in a copy of this folder, whose node_modules has mindstack.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

import { buildSync } from "esbuild";
import { zipSync } from "fflate";

const [root, site, zip] = process.argv.slice(2);
const here = dirname(process.argv[1]);
const FRAME_PARTS = ["frame.css", "link.js", "steering.js", "hud.js", "player.js", "start.js"];

/** @param {...string} path */
const read = (...path) => readFileSync(join(...path), "utf8");

/**
 * @param {string} folder
 * @param {string} prefix For the files' names.
 */
const definitionsIn = (folder, prefix = "") =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".plist"))
    .sort()
    .map((name) => ({ name: prefix + name, text: read(folder, name) }));

/** Each has a copy of the kits that it asks for, as from `mindstack new`, so that they can be edited too. */
function scenes() {
  const folder = join(root, "python/mindstack/scenes"),
    kits = join(root, "modules/stock/kits");
  const hints = JSON.parse(read(here, "hints.json"));
  const unlisted = readdirSync(folder).find((name) => !(name in hints));
  if (unlisted) throw new Error(`hints.json lacks the scene ${unlisted}`);
  return Object.entries(hints).map(([name, hint]) => {
    const isMain = (/** @type {{name: string}} */ file) => Number(file.name === `${name}.plist`);
    const own = definitionsIn(join(folder, name)).sort((a, b) => isMain(b) - isMain(a));
    const asked = own[0].text.match(/\bkits = \((.*?)\)/)?.[1].match(/\w+/g) ?? [];
    const files = [...own, ...asked.flatMap((kit) => definitionsIn(join(kits, kit), `kits/${kit}/`))];
    if (!files.some((file) => file.name === hint.file && file.text.includes(hint.before)))
      throw new Error(`${hint.file} no longer has "${hint.before}", which hints.json points to`);
    return { name, files, hint };
  });
}

/** The debugger's page, with the playground's start in place of its own. */
function viewerPage() {
  const viewer = join(root, "python/mindstack/viewer");
  const shared = read(viewer, "parts.txt").trim().split("\n");
  const parts = [
    ...shared.filter((part) => part !== "live/start.js").map((part) => join(viewer, part)),
    ...FRAME_PARTS.map((part) => join(here, "frame", part)),
  ];
  const joined = (/** @type {string} */ suffix) =>
    parts.flatMap((it) => (it.endsWith(suffix) ? read(it) : [])).join("\n");
  /** @type {Record<string, string>} */
  const blanks = { style: joined(".css"), script: joined(".js"), recording: "", connect: "'none'" };
  return read(viewer, "page.html").replace(/\$(style|script|recording|connect)/g, (_, blank) => blanks[blank]);
}

/** @returns {string[]} The npm packages that went into the bundles. */
function bundle() {
  const { metafile } = buildSync({
    absWorkingDir: here,
    entryPoints: { main: "page/main.js", worker: "worker/worker.js" },
    external: ["node:*"],
    outdir: site,
    bundle: true,
    minify: true,
    // The package names its classes in its errors.
    keepNames: true,
    format: "esm",
    metafile: true,
  });
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  return [...new Set(used.flatMap((path) => path.match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? []))].sort();
}

/** @param {string[]} packages */
function notices(packages) {
  const sections = packages.map((name) => {
    const folder = join(here, "node_modules", name);
    const title = `${name} ${JSON.parse(read(folder, "package.json")).version}`;
    return `${title}\n${"=".repeat(title.length)}\n\n${read(folder, "LICENSE")}`;
  });
  const mindstack = `Mindstack\n=========\n\n${read(root, "LICENSE")}`;
  return [mindstack, read(root, "NOTICES.txt"), "The playground's page also has these packages.\n", ...sections].join(
    "\n",
  );
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
for (const name of ["index.html", "style.css"]) cpSync(join(here, "page", name), join(site, name));
cpSync(join(root, "LICENSE"), join(site, "LICENSE"));
cpSync(join(here, "node_modules/mindstack/mindstack.wasm"), join(site, "mindstack.wasm"));
writeFileSync(join(site, "scenes.json"), JSON.stringify(scenes()));
writeFileSync(join(site, "viewer.html"), viewerPage());
writeFileSync(join(site, "NOTICES.txt"), notices(bundle()));

mkdirSync(dirname(zip), { recursive: true });
const files = readdirSync(site).map((name) => [`mindstack-playground/${name}`, readFileSync(join(site, name))]);
writeFileSync(zip, zipSync(Object.fromEntries(files)));
console.log(`The playground is in ${relative(root, site)}, and zipped in ${relative(root, zip)}`);
