// @ts-check
// What a player needs to know: who has noticed them, how well they are lit, and how many hits they can take.

/** @typedef {import("../messages.js").PlayerStatus} PlayerStatus */

const MOST_WATCHERS_LISTED = 8;
const MOST_HEARTS = 10;
/** @type {Record<string, string>} */
const ACTION_WORDS = { climb: "Take the stair", hide: "Hide", douse: "Put out the lamp", knock_out: "Knock out" };

/**
 * @typedef {object} Watcher
 * @property {string} name
 * @property {{name: string, colour: string, rung: number}} mood
 * @property {number} level From 0 to 1: its awareness of the player, or its way up its ladder if that is further.
 * @property {boolean} sees
 * @property {boolean} hasSpotted
 */

/**
 * Everyone else who has a Mind and eyes.
 * @param {App} app
 * @param {Agent} player
 * @returns {Watcher[]}
 */
function watchersOf({ recording, moods, time }, player) {
  return recording.agents.flatMap((agent) => {
    const mood = agent !== player && agent.isPresent(time) && agent.identity.sight && moods.at(agent, time);
    if (!mood) return [];
    const { enemy, seen } = agent.part("attention", time),
      { rungs, thresholds } = agent.identity,
      sees = seen.includes(player);
    /** @type {{target: Agent, level: number}[]} */
    const meters = agent.part("awareness", time) ?? [];
    const hasSpotted = rungs.length
      ? enemy === player && mood.rung === rungs.length - 1
      : sees && agent.part("stack", time).at(-1).target === player;
    const alert = agent.levelAt(time) / (thresholds[rungs.length - 1] || Infinity);
    const level = Math.max(meters.find(({ target }) => target === player)?.level ?? 0, alert, Number(hasSpotted));
    return { name: agent.name, mood, level: Math.min(level, 1), sees, hasSpotted };
  });
}

/**
 * @param {Watcher[]} watchers
 * @param {boolean} isHidden
 * @returns {[string, string]} The degree of danger, and words for it.
 */
function dangerFrom(watchers, isHidden) {
  const spotter = watchers.find(({ hasSpotted }) => hasSpotted),
    seer = watchers.find(({ sees }) => sees);
  if (isHidden) return ["safe", "Hidden"];
  if (spotter) return ["spotted", `Spotted by ${spotter.name}`];
  if (seer) return ["wary", `In sight of ${seer.name}`];
  return watchers.some(({ mood }) => mood.rung > 0) ? ["wary", "They suspect something"] : ["safe", "Unnoticed"];
}

/**
 * @param {number} share From 0 to 1.
 * @param {string} colour
 */
function gauge(share, colour) {
  const bar = tinted(element("div.bar"), colour);
  bar.style.setProperty("--share", `${Math.round(100 * share)}%`);
  return bar;
}

class Hud {
  #danger = control("div", { id: "danger", role: "status" });
  #figures = element("div");
  #prompt = control("div", { id: "prompt", hidden: true });
  #hitsShown = 0;
  #main = /** @type {HTMLElement} */ (document.querySelector("main"));

  constructor() {
    const key = (/** @type {string} */ name, /** @type {string} */ meaning) => [
      element("dt", element("kbd", name)),
      element("dd", meaning),
    ];
    const keys = [key("W A S D", "Walk"), key("Shift", "Run"), key("E", "Use"), key("Esc", "Let go")];
    document.body.append(control("aside", { id: "hud" }, this.#danger, this.#figures, element("dl.facts", keys)));
    this.#main.append(this.#prompt);
  }

  /** @param {string} words */
  clear(words) {
    delete document.body.dataset.danger;
    setText(this.#danger, words);
    this.#figures.replaceChildren();
    this.#prompt.hidden = true;
  }

  /**
   * @param {App} app
   * @param {Agent} player
   * @param {PlayerStatus} status
   */
  draw(app, player, { isHidden, hitsTaken, health, atHand }) {
    const watchers = watchersOf(app, player),
      isDown = hitsTaken >= health && app.time >= app.recording.end,
      [danger, words] = isDown ? ["spotted", "Caught"] : dangerFrom(watchers, isHidden);
    document.body.dataset.danger = danger;
    setText(this.#danger, words);

    const left = Math.max(0, health - hitsTaken);
    const hearts = health > MOST_HEARTS ? `${left} of ${health}` : "♥".repeat(left) + "♡".repeat(health - left);
    const isCrowd = watchers.length > MOST_WATCHERS_LISTED;
    const listed = isCrowd ? watchers.sort((a, b) => b.level - a.level).slice(0, MOST_WATCHERS_LISTED) : watchers;
    this.#figures.replaceChildren(
      element("div.split", element("span.dim", "Health"), control("span", { id: "hearts" }, hearts)),
      element("div.gauged", element("span.dim", "Light on you"), gauge(player.poseAt(app.time).light, "#f2e3b3")),
      element("h3", "How alert they are"),
      ...listed.map(({ name, mood, level, sees }) =>
        element(
          "div.gauged",
          element(
            "div.split",
            element("span", name),
            element(sees ? "b.caution" : "span.dim", sees ? "sees you" : mood.name),
          ),
          gauge(level, mood.colour),
        ),
      ),
    );

    const action = ACTION_WORDS[atHand];
    const prompt = !document.hasFocus() ? ["Click the map to steer"] : action ? [element("kbd", "E"), action] : [];
    this.#prompt.replaceChildren(...prompt);
    this.#prompt.hidden = !prompt.length || isDown;
    if (hitsTaken > this.#hitsShown) this.#main.animate({ translate: ["-6px", "5px", "-3px", "0"] }, 250);
    this.#hitsShown = hitsTaken;
  }
}
