// @ts-check
// Makes a recording's file out of the stream. It needs nothing of the game, which may have ended.

const RECORDING_SIGNATURE = "MSTTRACE",
  RECORDING_VERSION = 1,
  RECORDING_HEADER_BYTES = 24;
/** The browser reads a download some time after the click. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * The CRC-32 of zip.
 * @param {ArrayBuffer[]} pieces
 * @returns {number}
 */
function checksumOf(pieces) {
  const table = Int32Array.from({ length: 256 }, (_, remainder) => {
    for (let bit = 0; bit < 8; ++bit) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
    return remainder;
  });
  let sum = -1;
  for (const piece of pieces) {
    const bytes = new Uint8Array(piece);
    for (let at = 0; at < bytes.length; ++at) sum = table[(sum ^ bytes[at]) & 255] ^ (sum >>> 8);
  }
  return ~sum >>> 0;
}

/**
 * @param {ArrayBuffer[]} entries From a `world` entry on.
 * @returns {Blob}
 */
function recordingFile(entries) {
  const header = new DataView(new ArrayBuffer(RECORDING_HEADER_BYTES));
  new TextEncoder().encodeInto(RECORDING_SIGNATURE, new Uint8Array(header.buffer));
  header.setUint32(8, RECORDING_VERSION, true);
  header.setUint32(12, checksumOf(entries), true);
  header.setBigUint64(16, BigInt(entries.reduce((size, piece) => size + piece.byteLength, 0)), true);
  return new Blob([header, ...entries], { type: "application/octet-stream" });
}

/**
 * @param {ArrayBuffer[]} entries
 * @param {string} title
 */
function saveRecording(entries, title) {
  const stem = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"]).join("-").slice(0, 60);
  const href = URL.createObjectURL(recordingFile(entries));
  Object.assign(document.createElement("a"), { href, download: `${stem}.trace` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
