// The editor: one view, and for each file a text with its own history and findings.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

import { plist } from "./plist.js";

/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { Text, TransactionSpec } from "@codemirror/state" */
/** @import { Finding, SourceFile } from "../messages.js" */

const theme = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "var(--void)", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    ".cm-gutters": { border: "none", backgroundColor: "var(--void)", color: "#66738a" },
    ".cm-activeLine": { backgroundColor: "#ffffff0a" },
    ".cm-line::selection, .cm-line ::selection": { backgroundColor: "#35507a" },
    ".cm-lintRange-error": { backgroundColor: "#ff556633" },
    ".cm-tooltip": { maxWidth: "440px" },
  },
  { dark: true },
);

/**
 * Mindstack counts a line's characters, and the editor its UTF-16 units.
 * @param {Text} text
 * @param {number} line
 * @param {number} column Without one, it is where the line's indentation ends.
 */
function offsetOf(text, line, column) {
  const row = text.line(Math.min(Math.max(line, 1), text.lines));
  if (!column) return row.to - row.text.trimStart().length;
  return row.from + [...row.text].slice(0, column - 1).join("").length;
}

/**
 * @param {Text} text
 * @param {Finding} finding
 * @returns {Diagnostic}
 */
function diagnosticOf(text, { severity, line, column, endLine, endColumn, message, rule }) {
  const from = offsetOf(text, line, column);
  return {
    from,
    to: Math.max(from, endLine ? offsetOf(text, endLine, endColumn) : text.lineAt(from).to),
    severity: severity === "error" || severity === "warning" ? severity : "info",
    message,
    source: rule,
  };
}

export class Editor {
  /** The name of the file that is shown. */
  shown = "";
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #view;
  #onEdit;

  /**
   * @param {HTMLElement} parent
   * @param {() => void} onEdit
   */
  constructor(parent, onEdit) {
    this.#onEdit = onEdit;
    this.#view = new EditorView({ parent });
  }

  /** @param {SourceFile[]} files The first is shown. */
  open(files) {
    const extensions = [
      [lineNumbers(), lintGutter(), history(), highlightActiveLine(), bracketMatching(), indentUnit.of("    ")],
      [plist, theme, EditorView.contentAttributes.of({ "aria-label": "Definitions" })],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
      EditorView.updateListener.of(({ state, docChanged }) => {
        this.#states.set(this.shown, state);
        if (docChanged) this.#onEdit();
      }),
    ];
    this.#states = new Map(files.map(({ name, text }) => [name, EditorState.create({ doc: text, extensions })]));
    this.show(files[0].name);
  }

  /** @returns {SourceFile[]} */
  get files() {
    return [...this.#states].map(([name, { doc }]) => ({ name, text: doc.toString() }));
  }

  /** @param {string} name */
  show(name) {
    const state = this.#states.get(name);
    if (!state || state === this.#view.state) return;
    this.shown = name;
    this.#view.setState(state);
    // `scrollIntoView` would also scroll a narrow page away from the map.
    const { scrollDOM, defaultLineHeight } = this.#view;
    const linesAbove = state.doc.lineAt(state.selection.main.head).number - 1;
    scrollDOM.scrollTo(0, linesAbove * defaultLineHeight - scrollDOM.clientHeight / 2);
  }

  /**
   * Shows a place, and puts the cursor there. A file that is not among its own is passed over.
   * @param {string} name
   * @param {number} line
   * @param {number} column
   */
  goTo(name, line, column = 0) {
    const text = this.#states.get(name)?.doc;
    if (text) this.#select(name, offsetOf(text, line, column), 0);
  }

  /**
   * Selects what follows `before`, up to the next semicolon.
   * @param {string} name
   * @param {string} before
   */
  selectValue(name, before) {
    const text = this.#states.get(name)?.doc.toString() ?? "";
    const start = text.indexOf(before) + before.length;
    if (text.includes(before)) this.#select(name, start, Math.max(0, text.indexOf(";", start) - start));
  }

  /** @param {SourceFile[]} files Each change can be undone. */
  replace(files) {
    for (const { name, text } of files)
      this.#change(name, (old) =>
        old.toString() === text
          ? {}
          : { changes: { from: 0, to: old.length, insert: text }, annotations: isolateHistory.of("full") },
      );
    this.#onEdit();
  }

  /** @param {Finding[]} findings They must be of the text as it is now. */
  mark(findings) {
    for (const [name, state] of this.#states) {
      const own = findings.filter(({ file, line }) => file === name && line > 0);
      const diagnostics = own.map((finding) => diagnosticOf(state.doc, finding));
      this.#change(name, () => setDiagnostics(state, diagnostics));
    }
  }

  /**
   * @param {string} name
   * @param {number} start
   * @param {number} length
   */
  #select(name, start, length) {
    this.show(name);
    this.#view.dispatch({
      selection: { anchor: start, head: start + length },
      effects: EditorView.scrollIntoView(start + length, { y: "center", xMargin: 80 }),
    });
    this.#view.focus();
  }

  /**
   * @param {string} name
   * @param {(text: Text) => TransactionSpec} describe
   */
  #change(name, describe) {
    const state = this.#states.get(name);
    if (name === this.shown) this.#view.dispatch(describe(this.#view.state.doc));
    else if (state) this.#states.set(name, state.update(describe(state.doc)).state);
  }
}
