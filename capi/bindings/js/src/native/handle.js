// The life of an object in the module's memory. No call gets its address once it has gone.
/// <reference lib="esnext.disposable" preserve="true" />
import { MindstackError } from "../errors.js";
import { wrongType } from "./checks.js";
import { absence, instance } from "./instance.js";
import { view } from "./memory.js";
import { allocate, scoped } from "./scope.js";

/** The collector is ending a forgotten object. That happens at no certain time, so the host's hooks are left out. */
export let isCollecting = false;

/** @type {FinalizationRegistry<Handle>} */
const forgotten = new FinalizationRegistry((handle) => {
  isCollecting = true;
  try {
    handle.dispose();
  } finally {
    isCollecting = false;
  }
});

export class Handle {
  #home = instance;
  #calls = 0;
  #address;
  #kind;
  #destroy;

  /**
   * @param {string} kind As in "World", for messages.
   * @param {number} address
   * @param {(address: number) => unknown} destroy It must not refer to the Owner, or that is never collected.
   */
  constructor(kind, address, destroy) {
    this.#kind = kind;
    this.#address = address;
    this.#destroy = destroy;
  }

  get isDisposed() {
    return this.#address === 0 || this.#home !== instance;
  }

  get address() {
    if (this.#address === 0) throw new MindstackError("disposed", `this ${this.#kind} has been disposed of`);
    if (this.#home !== instance) throw absence();
    return this.#address;
  }

  /**
   * Runs `body` in a scope. The object cannot be disposed of meanwhile.
   * @template T
   * @param {(address: number) => T} body
   */
  use(body) {
    const { address } = this;
    ++this.#calls;
    try {
      return scoped(body, address);
    } finally {
      --this.#calls;
    }
  }

  dispose() {
    if (this.isDisposed) return;
    if (this.#calls > 0)
      throw new MindstackError("busy", `this ${this.#kind} cannot be disposed of in the middle of one of its calls`);
    try {
      this.use(this.#destroy);
    } finally {
      this.#address = 0;
    }
  }
}

/** @type {Owner[]} Those whose calls are under way, the innermost last. A callback finds its World among them. */
export const inUse = [];

/** @type {(owner: Owner) => Handle} */
export let handleOf;

/** Something that holds memory of the module's. */
export class Owner {
  #handle;

  static {
    handleOf = (owner) => owner.#handle;
  }

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
    forgotten.register(this, handle);
  }

  get isDisposed() {
    return this.#handle.isDisposed;
  }

  /** Frees its memory now, and not whenever the collector comes to it. Any later call but this one throws. */
  dispose() {
    inUse.push(this);
    try {
      this.#handle.dispose();
    } finally {
      inUse.pop();
    }
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

/** @type {<T>(owner: Owner, body: (address: number) => T) => T} */
export function use(owner, body) {
  inUse.push(owner);
  try {
    return handleOf(owner).use(body);
  } finally {
    inUse.pop();
  }
}

/**
 * The handle of a new object. If one of its callbacks has thrown while it was made, it is destroyed again.
 * @param {string} kind
 * @param {(out: number) => unknown} create It runs in a scope.
 * @param {(address: number) => unknown} destroy
 */
export function created(kind, create, destroy) {
  let address = 0;
  try {
    scoped(() => {
      const out = allocate(4);
      view.setUint32(out, 0, true);
      try {
        create(out);
      } finally {
        address = view.getUint32(out, true);
      }
    });
  } catch (error) {
    if (address !== 0 && instance) scoped(destroy, address);
    throw error;
  }
  return new Handle(kind, address, destroy);
}

/**
 * Checks an argument that must be one of the package's objects.
 * @template {Owner} T
 * @param {Function & {prototype: T}} Kind
 * @param {T} value
 * @param {string} label
 */
export function instanceOf(Kind, value, label) {
  if (!(value instanceof Kind)) throw wrongType(label, `a ${Kind.name}`, value);
  return value;
}
