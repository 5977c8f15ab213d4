// The page's text around the editor. What comes from the definitions is only ever set as text.
import { isEdited } from "./keeping.js";

/** @import { Finding, SourceFile } from "../messages.js" */
/** @import { Scene } from "./keeping.js" */

const MOST_FINDINGS_LISTED = 100;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const fileChoice = /** @type {HTMLSelectElement} */ (byId("file"));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Scene[]} scenes
 * @param {Scene} chosen
 */
export function showScenes(scenes, chosen) {
  const link = (/** @type {Scene} */ { name }) =>
    element("a", { href: `#${name}`, ariaCurrent: name === chosen.name ? "page" : null }, name);
  byId("scenes").replaceChildren(...scenes.map(link));
  byId("try").textContent = `Try this: ${chosen.hint.words}`;
  byId("description").textContent = "";
  document.title = `${chosen.name} · Mindstack playground`;
}

/**
 * @param {Scene} scene
 * @param {SourceFile[]} files
 * @param {string} shown
 * @param {boolean} areKept
 */
export function showFiles(scene, files, shown, areKept) {
  const option = (/** @type {SourceFile} */ file) =>
    element(
      "option",
      { value: file.name, selected: file.name === shown },
      file.name,
      isEdited(scene, file) ? " *" : "",
    );
  fileChoice.replaceChildren(...files.map(option));
  const hasEdits = files.some((file) => isEdited(scene, file));
  const keeping = areKept ? "Saved in this browser" : "Not saved: download your edits";
  byId("keeping").textContent = byId("keeping").title = hasEdits ? keeping : "";
  byId("reset").toggleAttribute("disabled", !hasEdits);
}

/**
 * @param {"checking" | "running" | "broken"} state
 * @param {string} words
 */
export function showVerdict(state, words) {
  byId("verdict").dataset.state = state;
  byId("verdict").textContent = words;
}

/**
 * As in "1 error, 2 warnings"; empty if there are none.
 * @param {Finding[]} findings
 */
export function tally(findings) {
  const counts = ["error", "warning", "note"].map((kind) => {
    const { length } = findings.filter(({ severity }) => severity === kind);
    return length ? `${length} ${kind}${length > 1 ? "s" : ""}` : "";
  });
  return counts.filter(Boolean).join(", ");
}

/**
 * @param {Finding[]} findings
 * @param {(finding: Finding) => void} goTo
 */
export function showFindings(findings, goTo) {
  const isError = (/** @type {Finding} */ { severity }) => Number(severity === "error");
  const listed = findings.toSorted((a, b) => isError(b) - isError(a)).slice(0, MOST_FINDINGS_LISTED);
  const items = listed.map((finding) => {
    const { severity, file, line, message } = finding;
    const place = file && element("code", {}, line ? `${file}:${line} ` : `${file} `);
    return element("li", {}, element("button", { className: severity, onclick: () => goTo(finding) }, place, message));
  });
  byId("findings").replaceChildren(...items);
}

export function makeDividerDraggable() {
  const divider = byId("divider");
  divider.onpointerdown = ({ pointerId }) => divider.setPointerCapture(pointerId);
  divider.onpointermove = ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) document.body.style.setProperty("--split", `${clientX}px`);
  };
}
