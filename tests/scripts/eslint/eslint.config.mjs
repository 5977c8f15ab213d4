// `./dev lint` runs this from the root of the repository.
import { readdirSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import { parse } from "espree";
import globals from "globals";

const VIEWER = "python/mindstack/viewer";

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

// The page joins its scripts into one, so each may use what the others declare. A replay has none of the debugger's.
const replay = scriptsIn(VIEWER);
const scripts = [...replay, ...scriptsIn(`${VIEWER}/live`)];
const viewer = scripts.map((path) => {
  const shared = (replay.includes(path) ? replay : scripts).filter((other) => other !== path).flatMap(declaredIn);
  return {
    files: [path],
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, "readonly"])) },
    },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: `^(${declaredIn(path).join("|")})$` }] },
  };
});

const vscode = { files: ["python/vscode/*.{js,mjs}"], languageOptions: { globals: globals.node } };

export default [{ ignores: ["build", ".venv"] }, js.configs.recommended, ...viewer, vscode];
