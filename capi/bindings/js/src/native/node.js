// What the package takes from node. The names are put together as it runs, so that bundlers leave them alone.

/** @param {string} name */
const builtIn = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

/**
 * @typedef {object} FileSystem
 * @property {(path: string | URL) => Uint8Array<ArrayBuffer>} readFileSync
 * @property {(path: string, options: {recursive: true}) => string[]} readdirSync
 * @property {(path: string, options?: object) => {isDirectory(): boolean, isFile(): boolean}} statSync
 */

export const hasNode = () => Boolean(Reflect.get(globalThis, "process")?.versions?.node);

/** @returns {Promise<FileSystem>} */
export const fileSystem = () => builtIn("fs");

/** @param {URL} url */
export const pathOf = async (url) => String((await builtIn("url")).fileURLToPath(url));
