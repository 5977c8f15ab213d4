// The playground: each pause in typing is checked, and if it has no errors it takes the stage.
import { Editor } from "./editor.js";
import { download, isEdited, keep, keptFiles } from "./keeping.js";
import * as panels from "./panels.js";
import { Run } from "./run.js";
import { Stage } from "./stage.js";

/** @import { Finding, FromFrame, SourceFile, Verdict } from "../messages.js" */
/** @import { Scene } from "./keeping.js" */

const TYPING_MILLISECONDS = 350;
const SLOW_CHECK_MILLISECONDS = 4000;

const { byId, fileChoice } = panels;

class Playground {
  #editor = new Editor(byId("editor"), () => this.#takeEdit());
  #module;
  #scenes;
  #scene;
  /** @type {?Stage} */
  #stage = null;
  /** @type {?Run} The editor's text, until it has its verdict. */
  #candidate = null;
  /** @type {?Run} An earlier text that is being started again. */
  #rerun = null;
  /** @type {Finding[]} The verdict's, without the problems of the run. */
  #findings = [];
  /** Whether the stage has the editor's text. */
  #isCurrent = false;
  #areEditsKept = true;
  #timer = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Scene[]} scenes
   */
  constructor(module, scenes) {
    this.#module = module;
    this.#scenes = scenes;
    this.#scene = scenes[0];
    const editor = this.#editor;
    fileChoice.onchange = () => editor.show(fileChoice.value);
    byId("reset").onclick = () => editor.replace(this.#scene.files);
    byId("download").onclick = () => download(this.#scene, editor.files);
    byId("try").onclick = () => {
      editor.selectValue(this.#scene.hint.file, this.#scene.hint.before);
      this.#showFiles();
    };
    window.addEventListener("hashchange", () => this.#openScene());
    panels.makeDividerDraggable();
    this.#openScene();
  }

  #openScene() {
    const scene = (this.#scene = this.#scenes.find(({ name }) => `#${name}` === location.hash) ?? this.#scenes[0]);
    this.#rerun?.end();
    this.#stage?.end();
    this.#stage = new Stage(byId("stage"), (message) => this.#hearFrame(message));
    this.#editor.open(keptFiles(scene));
    panels.showScenes(this.#scenes, scene);
    this.#showFiles();
    this.#showFindings([]);
    this.#checkAfter(0);
  }

  /** @param {FromFrame} message */
  #hearFrame(message) {
    if ("file" in message) this.#goTo(message);
    else if (this.#stage?.run) this.#playAgain(this.#stage.run.files);
  }

  #takeEdit() {
    this.#areEditsKept = keep(this.#scene, this.#editor.files);
    this.#showFiles();
    this.#checkAfter(TYPING_MILLISECONDS);
  }

  /** @param {number} milliseconds */
  #checkAfter(milliseconds) {
    this.#isCurrent = false;
    this.#candidate?.end();
    this.#candidate = null;
    clearTimeout(this.#timer);
    panels.showVerdict("checking", "Checking…");
    this.#timer = setTimeout(() => {
      const run = (this.#candidate = new Run(this.#module, this.#scene.name, this.#editor.files));
      run.onVerdict = (verdict) => this.#takeVerdict(run, verdict);
      const stillChecking = () => panels.showVerdict("checking", "Still checking… You can go on editing meanwhile.");
      this.#timer = setTimeout(stillChecking, SLOW_CHECK_MILLISECONDS);
    }, milliseconds);
  }

  /**
   * @param {Run} run
   * @param {Verdict} verdict
   */
  #takeVerdict(run, verdict) {
    const { findings, runs } = verdict;
    clearTimeout(this.#timer);
    this.#candidate = null;
    this.#isCurrent = runs;
    this.#showFindings((this.#findings = findings));
    this.#stage?.markStale(!runs);
    if (runs) {
      this.#rerun?.end();
      this.#play(run, verdict);
      return panels.showVerdict("running", `${panels.tally(findings) || "No findings"}. This text is running.`);
    }
    run.end();
    // Edits that were kept may be broken from the start, and then the shipped files are the last good version.
    const hasEdits = run.files.some((file) => isEdited(this.#scene, file));
    if (!this.#stage?.run && hasEdits) this.#playAgain(this.#scene.files);
    const instead = this.#stage?.run || hasEdits ? " The last good version is still running." : "";
    panels.showVerdict("broken", `${panels.tally(findings)}.${instead}`);
  }

  /** @param {SourceFile[]} files They have run before. */
  #playAgain(files) {
    this.#rerun?.end();
    const run = (this.#rerun = new Run(this.#module, this.#scene.name, files));
    run.onVerdict = (verdict) => {
      this.#rerun = null;
      if (verdict.runs) return this.#play(run, verdict);
      run.end();
      panels.showVerdict("broken", `The scene cannot start again. ${verdict.findings[0]?.message ?? ""}`);
    };
  }

  /**
   * @param {Run} run
   * @param {Verdict} verdict
   */
  #play(run, { description }) {
    byId("description").textContent = byId("description").title = description;
    run.onVerdict = ({ findings }) => panels.showVerdict("broken", findings[0].message);
    run.onProblems = (problems) => {
      if (!this.#isCurrent) return;
      this.#showFindings([...this.#findings, ...problems]);
      panels.showVerdict("running", `${panels.tally([...this.#findings, ...problems])}. This text is running.`);
    };
    this.#stage?.play(run);
  }

  /** @param {{file: string, line: number, column?: number}} place */
  #goTo({ file, line, column }) {
    this.#editor.goTo(file, line, column);
    this.#showFiles();
  }

  #showFiles() {
    panels.showFiles(this.#scene, this.#editor.files, this.#editor.shown, this.#areEditsKept);
  }

  /** @param {Finding[]} findings */
  #showFindings(findings) {
    this.#editor.mark(findings);
    panels.showFindings(findings, (finding) => this.#goTo(finding));
  }
}

/** @param {string} path */
async function fetchOwn(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} gives status ${response.status}`);
  return response;
}

try {
  // Not every server gives .wasm the type that compiling from a stream asks for.
  const compiling = fetchOwn("mindstack.wasm").then(async (it) => WebAssembly.compile(await it.arrayBuffer()));
  new Playground(...(await Promise.all([compiling, fetchOwn("scenes.json").then((it) => it.json())])));
} catch (error) {
  panels.showVerdict("broken", `The playground cannot start: ${error instanceof Error ? error.message : error}`);
}
