// @ts-check
// node grammar.test.mjs REPOSITORY: runs the grammar on the engine that VS Code has.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const repository = process.argv[2];
/** @param {string} path */
const read = (path) => readFileSync(join(repository, path), "utf8");

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
/** @type {Record<string, string>} */
const grammars = {
  "source.mindstack": read("python/mindstack/editors/mindstack.tmLanguage.json"),
  // VS Code brings the grammar of XML. This one only shows that it is asked.
  "text.xml": JSON.stringify({ scopeName: "text.xml", patterns: [{ match: ".+", name: "meta.xml" }] }),
};
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => textmate.parseRawGrammar(grammars[scope], "grammar.json"),
});
const grammar = (await registry.loadGrammar("source.mindstack")) ?? assert.fail("the grammar does not load");

/**
 * Each token that is not blank, with its innermost scope; and how many rules are open at the end.
 * @param {string} text
 */
function tokenize(text) {
  let stack = textmate.INITIAL;
  const tokens = text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scope: scopes[scopes.length - 1].replace(/\.mindstack$/, ""),
    }));
  });
  return { tokens: tokens.filter((token) => token.text), openRules: stack.depth - 1 };
}

/** @type {[string, Record<string, string>][]} */
const cases = [
  ["machines = { Rat = { sight = 5; }; };", { machines: "keyword.other.section", Rat: "entity.name.type" }],
  ["sight = { range = -1.5e3; };", { sight: "support.type.property-name", "-1.5e3": "constant.numeric" }],
  ["sighted = yes; mode = yesterday;", { sighted: "entity.name.type", yesterday: "string.unquoted" }],
  ['"HEARD bell" = (setEnemy, bite);', { '"HEARD bell"': "keyword.control.message", setEnemy: "support.function" }],
  ['("setStateTo: FLEE", "shout: 3")', { "setStateTo:": "support.function", "shout:": "entity.name.function" }],
  [
    '"check: (min(health, 3) < 25 and enemy.visible) HURT"',
    {
      min: "support.function",
      health: "variable.other",
      "<": "keyword.operator",
      and: "keyword.operator.word",
      enemy: "variable.language",
      visible: "support.variable.property",
      HURT: "variable.parameter",
    },
  ],
  ['when = "not has_enemy";', { not: "keyword.operator.word", has_enemy: "support.variable" }],
  ['task = "action wait timeout=2";', { action: "variable.parameter", timeout: "keyword.other.argument" }],
  ['say = "look: a rat";', { "look: a rat": "string.quoted.double" }],
  ['"a \\" // b" // c', { '\\"': "constant.character.escape", "// c": "comment.line.double-slash" }],
  ["url = a//b; /* x\ny */ z", { "a//b": "string.unquoted", y: "comment.block", z: "string.unquoted" }],
  ['("check: ((a", findSeen)', { findSeen: "support.function" }],
  ['<?xml version="1.0"?>\n<dict/>', { "<dict/>": "meta.xml" }],
];
for (const [text, wanted] of cases) {
  test(text, () => {
    const found = Object.fromEntries(tokenize(text).tokens.map((token) => [token.text, token.scope]));
    assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((word) => [word, found[word]])), wanted);
  });
}

test("every built-in command is known", () => {
  for (const name of Object.keys(JSON.parse(read("python/mindstack/editors/language.json")).commands)) {
    assert.deepEqual(tokenize(`"${name} 1"`).tokens[1], { text: name, scope: "support.function" });
  }
});

for (const folder of ["python/mindstack/scenes", "modules/stock/kits", "docs/examples"]) {
  test(`all of ${folder} is coloured, and nothing is left open`, () => {
    const names = readdirSync(join(repository, folder), { recursive: true, encoding: "utf8" });
    const plists = names.filter((name) => name.endsWith(".plist"));
    assert.notEqual(plists.length, 0);
    for (const name of plists) {
      const { tokens, openRules } = tokenize(read(join(folder, name)));
      const plain = tokens.filter((token) => token.scope === "source");
      assert.deepEqual({ name, plain, openRules }, { name, plain: [], openRules: 0 });
    }
  });
}
