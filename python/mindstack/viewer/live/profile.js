// @ts-check
// The dock's tab that shows where the time of a tick goes.

/**
 * @param {number} time In seconds.
 * @returns {string}
 */
const duration = (time) => (time >= 1e-3 ? `${(time * 1e3).toFixed(2)} ms` : `${(time * 1e6).toFixed(1)} µs`);

const ABOUT_WATCHING = "“watching” is the working out of scores for the debugger. Without it, that is not done.";

class ProfileTab {
  title = "Profile";
  #region = new Region(control("div", { id: "profile" }));
  root = this.#region.root;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  draw() {
    const profile = this.session.status?.profile;
    this.#region.show([JSON.stringify(profile)], () => {
      if (!profile) return element("p.dim", "No tick has been timed yet.");
      const { ticks, mean, worst, steps, states } = profile;
      /** @type {(cost: Cost, most: number, colour: string) => HTMLElement} */
      const row = (cost, most, colour) =>
        element(
          "div.cost",
          control("span", { title: cost.name }, cost.name),
          bar(most && cost.mean / most, colour),
          element("span", duration(cost.mean)),
          cost.thinks === undefined
            ? dim(`${Math.round(mean && (100 * cost.mean) / mean)}%`)
            : control("span", { className: "dim", title: "Thinks in a tick" }, `×${short(cost.thinks, 1)}`),
        );
      const summary = ["A tick takes ", bold(duration(mean)), " on average, and ", bold(duration(worst)), " at worst"];
      return [
        element("p.about", summary, `, over the latest ${counted(ticks, "tick")}.`),
        element(
          "div.columns",
          element(
            "section.steps",
            element("h4", "Steps of a tick"),
            steps.map((step) => row(step, mean, INK.accent)),
            steps.some(({ name }) => name === "watching") && element("p.dim", ABOUT_WATCHING),
          ),
          element(
            "section.states",
            element("h4", "Costliest States", element("span.stamp", "× thinks in a tick")),
            states.length ? states.map((state) => row(state, states[0].mean, "#b98cff")) : dim("None has thought."),
          ),
        ),
      ];
    });
  }
}
