// @ts-check
// The dialog that shows the lines behind a file:line, wherever in the page one is clicked.

/** The files of a kit are named as if they were in a folder with its name. */
const KITS = ["stealth"];

/**
 * @param {string} where
 * @returns {{file: string, line: number}} The line is 0 if the place has none.
 */
function splitPlace(where) {
  const [, file = where, line = 0] = where.match(/^(.*?):(\d+)(?::\d+)?$/s) ?? [];
  return { file, line: Number(line) };
}

/**
 * Whether a file holds the game's code. The game keeps the text of definition files only.
 * @param {string} file
 */
const isCode = (file) => /\.(c|cc|cpp|cppm|cxx|h|hpp|py|cs|rs|gd|js|lua)$/i.test(file);

/**
 * What a file is, if it is not one of the reader's own.
 * @param {string} file
 * @returns {string}
 */
function aboutFile(file) {
  if (file === "<stock>" || file === "<built-in>")
    return `${file} is not a file on disk. It stands for the definitions that are built into the library.`;
  const kit = KITS.find((name) => file === `<kit ${name}>` || file.replace(/[^/]+$/, "") === `${name}/`);
  if (kit)
    return (
      `Unless you have a folder called ${kit}, this is not a file on disk. ` +
      `It is a part of the ${kit} kit, a set of ready-made definitions that is built into the library.`
    );
  return "";
}

class SourceView {
  /** @type {?{recording: Recording, time: number, redraw(): void}} The inspector sets it. */
  app = null;
  /** @type {?(file: string) => Promise<string>} If it is set, whole files are shown. */
  fetchFile = null;
  /** @type {?(file: string, line: number) => boolean} An editor that shows a place instead, and says whether it has. */
  openInEditor = null;
  #dialog = Object.assign(document.createElement("dialog"), { id: "source", ariaLabel: "Source" });
  /** An answer that comes after another place has been opened is dropped. */
  #openings = 0;
  /** @type {?Element} */
  #opener = null;

  constructor() {
    const dialog = this.#dialog;
    document.body.append(dialog);
    // The replay's shortcuts must not act behind the dialog.
    dialog.onkeydown = (event) => event.stopPropagation();
    dialog.onclose = () => this.app?.redraw();
    // The dialog has no padding, so only its backdrop is itself the target. A double click's second half lands there.
    dialog.onmousedown = (event) => {
      if (event.detail > 1 && event.target === dialog) event.preventDefault();
      else if (event.target === dialog) dialog.close();
    };
    /** @param {Event} event */
    const openTarget = (event) => {
      const place = event.target instanceof Element && event.target.closest(".where");
      if (!(place instanceof HTMLElement)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!(event instanceof MouseEvent && event.detail > 1)) this.open(place.title);
    };
    // These capture, so that the row around a place does not act too.
    document.addEventListener("click", openTarget, true);
    document.addEventListener("keydown", (event) => event.key === "Enter" && openTarget(event), true);
  }

  /** What gets the focus back when the dialog closes. It is null while the dialog is closed. */
  get opener() {
    return this.#dialog.open ? this.#opener : null;
  }

  /** @param {string} where */
  async open(where) {
    const { file, line } = splitPlace(where);
    if (this.openInEditor?.(file, line)) return;
    const opening = ++this.#openings,
      { fetchFile } = this,
      excerpt = this.app?.recording.sourceOf(where, this.app.time) ?? null;
    this.#show(where, excerpt, fetchFile && !excerpt ? "Asking the game for the file…" : "");
    if (!fetchFile) return;
    try {
      const text = await fetchFile(file);
      if (opening !== this.#openings || !this.#dialog.open) return;
      const cited = excerpt?.text.split(/\r?\n/)[line - excerpt.first];
      // The game has only the file as it is now, in which the number may mean another line.
      if (cited === undefined || cited.trim() === text.split(/\r?\n/)[line - 1]?.trim())
        this.#show(where, { first: 1, text }, "");
      else this.#show(where, excerpt, "The file has changed since. These are its lines as they were.");
    } catch (error) {
      if (opening !== this.#openings || !this.#dialog.open) return;
      const reason = error instanceof Error ? error.message : error;
      this.#show(where, excerpt, isCode(file) ? "" : `The game did not give the file: ${reason}`);
    }
  }

  /**
   * @param {string} where
   * @param {?{first: number, text: string}} lines
   * @param {string} remark
   */
  #show(where, lines, remark) {
    const dialog = this.#dialog,
      { file, line } = splitPlace(where),
      about = aboutFile(file);
    const close = Object.assign(element("button", "Close"), { onclick: () => dialog.close() });
    const listing = lines && numberedLines(lines, line);
    dialog.replaceChildren(
      element(
        "div",
        element("h2", element("span", where), close),
        about && element("p", about),
        remark && element("p", remark),
        listing ?? element("p.missing", this.#whyNoText(file)),
      ),
    );
    if (!dialog.open) {
      this.#opener = document.activeElement;
      dialog.showModal();
    }
    (listing ?? close).focus();
    const cited = listing?.querySelector(".cited");
    // `scrollIntoView` would also scroll the notebook around the page.
    if (listing && cited instanceof HTMLElement) listing.scrollTop = cited.offsetTop - listing.clientHeight / 2;
  }

  /** @param {string} file */
  #whyNoText(file) {
    if (isCode(file)) return `There is no text to show, because this place is in code. Open ${file} in your editor.`;
    const why = this.app?.recording.isOld ? "This recording is too old to hold" : "The recording does not hold";
    return `There is no text to show. ${why} these lines of ${file}.`;
  }
}

/**
 * @param {{first: number, text: string}} lines
 * @param {number} cited
 * @returns {HTMLElement}
 */
function numberedLines({ first, text }, cited) {
  const listing = Object.assign(element("div.listing"), { tabIndex: 0 });
  let number = first;
  for (const words of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const row = element(number === cited ? "div.line.cited" : "div.line", words);
    // The style draws the number, so that it is not copied with the text.
    row.dataset.number = String(number++);
    listing.append(row);
  }
  return listing;
}

const sourceView = new SourceView();
