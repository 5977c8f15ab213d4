// A Sandbox with a Monitor, as a game that the debugger's page can watch and a player can join.
import { Monitor } from "mindstack";

/** @import { Sandbox } from "mindstack" */
/** @import { Answer, Call, PlayerStatus } from "../messages.js" */

/** The page draws on the thread that the editor needs, so it is not given more. */
const MOST_AGENTS = 2000;
/** A scene that is too heavy for real time slows down, and the page still gets its answers. */
const LONGEST_ADVANCE_MILLISECONDS = 40;
/** Up to so many agents, every advance ends with a frame, and not only every tenth of a second. */
const MOST_AGENTS_AT_FULL_RATE = 100;
/** No hit brings down an actor without `health`, but a game needs an end. */
const HITS_WITHOUT_HEALTH = 3;

export class Game {
  #sandbox;
  #monitor;
  #onProblems;
  #cursor = 0n;
  /** The seconds that have been asked for, and not yet stepped. */
  #owed = 0;
  #steered = 0n;
  /** @type {?PlayerStatus} */
  #player = null;
  /** @type {Answer["outcome"]} */
  #outcome = "";
  #hasMetItsEnd = false;
  #problemsTold = 0;
  #problemsDueAt = 0;

  /**
   * @param {Sandbox} sandbox
   * @param {(problems: {text: string, where: string}[]) => void} onProblems
   */
  constructor(sandbox, onProblems) {
    this.#sandbox = sandbox;
    this.#onProblems = onProblems;
    this.description = sandbox.scene.description;
    this.#countAgents();
    this.#monitor = new Monitor({ title: sandbox.scene.name });
    this.#request('{"do": "attach"}');
  }

  /**
   * @param {Call} call
   * @returns {Answer}
   */
  answer(call) {
    try {
      const reply = this.#carryOut(call);
      return { entries: this.#readStream(), reply, player: this.#player, outcome: this.#outcome, failure: "" };
    } catch (error) {
      const failure = /** @type {Error} */ (error).message;
      return { entries: new ArrayBuffer(0), player: null, outcome: "", failure };
    }
  }

  /**
   * @param {Call} call
   * @returns {string | undefined}
   */
  #carryOut(call) {
    const sandbox = this.#sandbox;
    if (call.call === "request") return this.#request(call.json);
    if (call.call === "advance") return void this.#advance(call.seconds);
    // The page is a moment behind, so it may name one who has just gone.
    const actor = call.call === "steer" ? call.agent : this.#steered;
    if (call.call === "release") [this.#steered, this.#player] = [0n, null];
    if (!sandbox.world.isAlive(actor)) return;
    if (call.call === "release") sandbox.stopSteering(actor);
    if (call.call === "interact") sandbox.interact(actor);
    if (call.call === "steer") sandbox.steer((this.#steered = actor), [call.x, call.y, 0], call.runs ? "run" : "walk");
  }

  /** @param {string} json */
  #request(json) {
    const ticket = this.#monitor.request(json);
    this.#sandbox.serve(this.#monitor);
    return this.#monitor.takeReply(ticket) ?? undefined;
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const sandbox = this.#sandbox,
      { tickLength } = sandbox.scene,
      deadline = performance.now() + LONGEST_ADVANCE_MILLISECONDS;
    let agents = 0;
    for (this.#owed += seconds; this.#owed >= tickLength; this.#owed -= tickLength) {
      if (performance.now() > deadline || !sandbox.serve(this.#monitor)) break;
      sandbox.step();
      agents = this.#countAgents();
      this.#outcome = this.#judge();
      if (this.#outcome) this.#request('{"do": "pause"}');
    }
    this.#owed %= tickLength;
    if (agents === 0) return;
    sandbox.serve(this.#monitor);
    // To attach again between two ticks is the protocol's way to ask for a frame.
    if (agents <= MOST_AGENTS_AT_FULL_RATE) this.#request('{"do": "attach"}');
    this.#tellProblems();
  }

  #countAgents() {
    const { agents } = this.#sandbox.world.info();
    if (agents > MOST_AGENTS)
      throw new Error(`The scene has ${agents} agents, and the playground shows at most ${MOST_AGENTS}.`);
    return agents;
  }

  /**
   * What the latest step has come to. Each outcome is given once, so that the reader can resume the game after it.
   * @returns {Answer["outcome"]}
   */
  #judge() {
    const { world, scene } = this.#sandbox;
    if (this.#steered) return this.#judgePlayer();
    if (this.#hasMetItsEnd || world.time + scene.tickLength / 2 < scene.seconds) return "";
    this.#hasMetItsEnd = true;
    return "over";
  }

  /** @returns {Answer["outcome"]} */
  #judgePlayer() {
    const sandbox = this.#sandbox,
      before = this.#player;
    if (sandbox.world.isAlive(this.#steered)) {
      const status = sandbox.status(this.#steered),
        health = status.health || HITS_WITHOUT_HEALTH;
      this.#player = { ...status, health };
      return status.hitsTaken >= health && status.hitsTaken !== before?.hitsTaken ? "caught" : "";
    }
    this.#steered = 0n;
    const isCaught = sandbox.summary().catches > 0;
    if (before && isCaught) this.#player = { ...before, hitsTaken: before.health };
    return isCaught ? "caught" : "removed";
  }

  #tellProblems() {
    const { time } = this.#sandbox.world;
    if (time < this.#problemsDueAt && !this.#outcome) return;
    this.#problemsDueAt = time + 1;
    const problems = this.#sandbox.story().filter(({ isProblem }) => isProblem);
    if (problems.length !== this.#problemsTold) this.#onProblems(problems);
    this.#problemsTold = problems.length;
  }

  /** What does not fit in one reading comes with the next answer. */
  #readStream() {
    const { entries, cursor } = this.#monitor.read(this.#cursor);
    this.#cursor = cursor;
    return entries.buffer;
  }
}
