// `./dev lint` runs this from the root of the repository.
import { readdirSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import { parse } from "espree";
import globals from "globals";

const VIEWER = "python/mindstack/viewer";
const PACKAGE = "capi/bindings/js";

/**
 * The names that a script declares at its top level.
 * @param {string} path
 * @returns {string[]}
 */
function declaredIn(path) {
  const { body } = parse(readFileSync(path, "utf8"), { ecmaVersion: "latest", sourceType: "module" });
  return body.flatMap((statement) => statement.declarations ?? [statement]).flatMap(({ id }) => id?.name ?? []);
}

/** @param {string} folder */
const scriptsIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".js") ? `${folder}/${name}` : []));

/**
 * Each of these scripts is joined with the others and with `base`, and may use what they declare.
 * @param {string[]} paths
 * @param {string[]} base
 */
function joined(paths, base = []) {
  return paths.map((path) => {
    const shared = [...base, ...paths].filter((other) => other !== path).flatMap(declaredIn);
    return {
      files: [path],
      languageOptions: {
        globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, "readonly"])) },
      },
      rules: { "no-unused-vars": ["error", { varsIgnorePattern: `^(${declaredIn(path).join("|")})$` }] },
    };
  });
}

// The page joins its scripts into one. A replay has none of the debugger's, and the playground's frame has them all.
const replay = scriptsIn(VIEWER);
const live = scriptsIn(`${VIEWER}/live`);
const frame = scriptsIn(`${PACKAGE}/playground/frame`);

/** @type {(files: string[], ...known: object[]) => object} */
const runIn = (files, ...known) => ({ files, languageOptions: { globals: Object.assign({}, ...known) } });

export default [
  { ignores: ["build", "dist", ".venv"] },
  js.configs.recommended,
  ...joined(replay),
  ...joined(live, replay),
  ...joined(frame, [...replay, ...live]),
  runIn(["python/vscode/*.{js,mjs}", "tests/web/**/*.{js,mjs}", `${PACKAGE}/playground/build.js`], globals.node),
  runIn([`${PACKAGE}/src/**/*.js`], globals["shared-node-browser"]),
  runIn([`${PACKAGE}/playground/page/*.js`, "tests/web/pages/**/*.js"], globals.browser),
  runIn([`${PACKAGE}/playground/worker/*.js`], globals.worker),
  runIn(["docs/examples/js/*.mjs"], globals.node, globals.browser),
  // The package must work under a content security policy that forbids these.
  { files: [`${PACKAGE}/**/*.js`], rules: { "no-eval": "error", "no-implied-eval": "error", "no-new-func": "error" } },
];
