// @ts-check
// Starts a replay. The debugger's page has no recording in it, and starts itself.

/** @param {unknown} error */
function refuse(error) {
  const status = /** @type {HTMLElement} */ (byId("status"));
  // The readers throw a plain Error. Any other comes from the browser, whose words alone tell nobody what is wrong.
  const isOurs = error instanceof Error && error.name === "Error";
  const reason = isOurs ? error.message : `it may be damaged or cut short (${error})`;
  status.textContent = `This recording cannot be shown: ${reason}`;
  status.hidden = false;
}

/** @param {string} packed */
async function startReplay(packed) {
  // Most of a recording is read only when it is drawn.
  window.addEventListener("error", (event) => event.error && refuse(event.error));
  try {
    Object.assign(window, { replay: new App(await unpackRecording(packed)) });
    /** @type {HTMLElement} */ (byId("status")).hidden = true;
  } catch (error) {
    refuse(error);
  }
}

const packedRecording = byId("recording")?.textContent;
if (packedRecording) startReplay(packedRecording);
