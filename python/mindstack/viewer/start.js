// @ts-check
// Starts a replay. The debugger's page has no recording in it, and starts itself.

/** @param {unknown} error */
function refuse(error) {
  const status = /** @type {HTMLElement} */ (byId("status"));
  status.textContent = `This recording cannot be shown: ${error instanceof Error ? error.message : error}`;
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
