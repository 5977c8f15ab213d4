// @ts-check
// Has the game read its files again, and says what came of it.

class ReloadTab {
  title = "Reload";
  /** How many errors the latest reload had. */
  badge = 0;
  #result = new Region(control("div", { id: "reloaded", role: "status" }));
  root = this.#result.root;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#show(element("p.dim", "Edit the game's definitions, save them, and press Reload files."));
  }

  draw() {}

  /** @param {...unknown} children */
  #show(...children) {
    this.#result.show([children], () => children);
    this.session.redraw();
  }

  /** @returns {Promise<{words: string, needsReading: boolean}>} The outcome in short. */
  async reload() {
    /** @param {Diagnostic[]} diagnostics */
    const blocks = (diagnostics) => diagnostics.map((diagnostic) => diagnosticBlock(diagnostic, true));
    try {
      /** @type {{files: string[], notes: string[], diagnostics: Diagnostic[]}} */
      const { files, notes, diagnostics } = await this.session.order("reload");
      const words = files.length ? `Reloaded ${counted(files.length, "file")}.` : "No file has changed.";
      this.badge = 0;
      this.#show(
        element("p.about", bold(words), ` At ${seconds(this.session.recording.end)}.`),
        files.map((file) => element("div.file", code(file))),
        notes.map((note) => element("p.load-note", note)),
        blocks(diagnostics),
      );
      return { words, needsReading: notes.length + diagnostics.length > 0 };
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      const { diagnostics, message } = error;
      this.badge = diagnostics.filter(({ severity }) => severity === "error").length;
      this.#show(
        element("p.about.caution", bold("Nothing was reloaded."), " The game keeps the definitions that it had."),
        diagnostics.length ? blocks(diagnostics) : element("div.diagnostic.error", message),
      );
      return { words: "Nothing was reloaded.", needsReading: true };
    }
  }
}
