// @ts-check
// Starts the debugger's page inside the playground, in place of the viewer's live/start.js.

function startInPlayground() {
  /** @param {import("../messages.js").FromFrame} message */
  const tellPage = (message) => window.parent.postMessage(message);
  const restart = () => tellPage({ restart: true });
  /** @type {string[]} */
  let editedFiles = [];

  Object.assign(GAME_STATES, {
    connecting: ["Starting", ""],
    silent: ["Busy", "One tick is taking a long time. Edit the scene, or restart it."],
    ended: ["Stopped", ""],
  });
  const session = new Session((reader) => new WorkerLink(reader), false);
  const link = /** @type {WorkerLink} */ (session.link);
  const player = new Player(session, link, restart);
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  link.speed = () => (player.isPlaying ? 1 : Number(speed.value));
  session.dock.show(null);
  byId("filter")?.setAttribute("placeholder", "Filter");
  session.bar.pause.before(actionButton("Restart", restart, { id: "restart" }));
  session.bar.save.after(/** @type {HTMLElement} */ (byId("show-help")));
  const stale = control("div", { id: "stale", hidden: true }, "The text has errors. This is the last good version.");
  document.querySelector("main")?.append(stale);

  sourceView.openInEditor = (file, line) => {
    if (editedFiles.includes(file)) tellPage({ file, line });
    return editedFiles.includes(file);
  };
  window.addEventListener(
    "message",
    (/** @type {MessageEvent<import("../messages.js").ToFrame>} */ { source, data }) => {
      if (source !== window.parent) return;
      if ("isStale" in data) {
        stale.hidden = !data.isStale;
        return;
      }
      editedFiles = data.files;
      player.forget();
      link.connect(data.port);
      session.goLive();
    },
  );

  Object.assign(window, { replay: session.app, session });
  /** @type {HTMLElement} */ (byId("status")).hidden = true;
  link.read().catch(refuse);
}

startInPlayground();
