// @ts-check
// Starts the debugger's page. The playground has a start of its own in place of this one.

const token = new URLSearchParams(location.search).get("token") ?? "";
const session = new Session((reader) => new GameLink(token, reader), true);
Object.assign(window, { replay: session.app, session });
/** @type {HTMLElement} */ (byId("status")).hidden = true;
session.link.read().catch(refuse);
