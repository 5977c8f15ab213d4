// @ts-check
// The inspector's scores: what each Brain on the stack last chose by.

/** The age of a repeated scoring is rounded to thousandths of a second. */
const AGE_ERROR = 0.001;

/**
 * @typedef {object} ScoredOption
 * @property {string} name
 * @property {?Agent} target
 * @property {boolean} wins
 * @property {string} excluded
 * @property {number} score
 * @property {number} weight Like the momentum, it is recorded only with factors.
 * @property {number} momentum
 * @property {{name: string, input: number, score: number}[]} factors
 */

/**
 * What a consideration counts for, which makes up for being multiplied by the others.
 * @param {number} score
 * @param {number} count How many the option has.
 */
const compensated = (score, count) => score + score * (1 - score) * (1 - 1 / count);

/**
 * Whether the State at a place in the stack has been there from `since` until `time`, without leaving it.
 * @param {Agent} agent
 * @param {number} depth From the bottom.
 * @param {number} since
 * @param {number} time
 */
function hasStayed(agent, depth, since, time) {
  const stack = agent.part("stack", time),
    push = agent.pushesAt(time)[depth];
  if (push) return push.time <= since + AGE_ERROR;
  const versions = agent.parts.stack;
  for (let at = lastAt(versions, time); at >= 0 && versions[at].time > since + AGE_ERROR; --at)
    if (readPart("stack", versions[at])[depth]?.name !== stack[depth].name) return false;
  return true;
}

/**
 * The latest think of the Brain at a place in the stack, if it has had one during this stay.
 * @param {Recording} recording
 * @param {Agent} agent
 * @param {number} depth
 * @param {number} time
 * @returns {?Scoring}
 */
function scoringOf({ timeline }, agent, depth, time) {
  const scorings = agent.scorings.get(agent.part("stack", time)[depth].name) ?? [],
    scoring = scorings[lastAt(scorings, time)];
  if (!scoring || scoring.era !== timeline.eraAt(time) || scoring.spell !== agent.spellAt(time)) return null;
  if (!hasStayed(agent, depth, scoring.decidedAt, time)) return null;
  // One tick may hold the last think of a stay and the start of the next. The first winner of a stay has a record.
  const push = agent.pushesAt(time)[depth];
  if (!push || push.time !== scoring.decidedAt || !readPart("scores", scoring.scores)[0].wins) return scoring;
  for (const record of agent.recall(agent.transitions, time)) {
    if (record === push) break;
    if (record.kind === "decision") return scoring;
  }
  return null;
}

/**
 * The thinks in which a Brain decided and then left the stack, until the next frame.
 * @param {Recording} recording
 * @param {Agent} agent
 * @param {number} time
 * @param {(?Scoring)[]} standing Those of the Brains that are on the stack.
 * @returns {[string, Scoring][]} Each with its Brain's name.
 */
function partingScorings({ frames, timeline }, agent, time, standing) {
  const since = frames[lastAt(frames, time)]?.time ?? -Infinity;
  return [...agent.scorings].flatMap(([name, scorings]) => {
    /** @type {Scoring | undefined} */
    const scoring = scorings[lastAt(scorings, time)];
    if (!scoring?.isChange || scoring.decidedAt < since || standing.includes(scoring)) return [];
    if (scoring.era !== timeline.eraAt(time) || scoring.spell !== agent.spellAt(time)) return [];
    for (const record of agent.recall(agent.transitions, time)) {
      if (record.time < scoring.decidedAt) break;
      if (record.kind === "pop" && record.name === name && record.time === scoring.decidedAt) return [[name, scoring]];
    }
    return [];
  });
}

class Scores {
  #section = new Section("scores", "Brain scores");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /**
   * @param {Agent} agent
   * @param {?StackedState[]} known Its stack, or null if there is nothing to show.
   * @param {number} time
   */
  draw(agent, known, time) {
    const { recording } = this.app,
      stack = known ?? NO_ITEMS;
    // Scores are known by their Brain's name, so those of a Brain that is on the stack twice are the upper one's.
    const depths = [...stack.keys()].reverse().filter((depth) => {
      const { kind, name, entered } = stack[depth];
      return kind === "Brain" && entered && stack.findLastIndex((state) => state.name === name) === depth;
    });
    if (recording.isOld && !agent.scorings.size) return this.#drawSampled(agent, stack, depths[0], time);
    const scorings = depths.map((depth) => scoringOf(recording, agent, depth, time));
    const parting = known ? partingScorings(recording, agent, time, scorings) : [];
    const sources = [stack, recording.timeline.eraAt(time), agent.spellAt(time), ...scorings, ...parting.flat()];
    this.#section.show(sources, () => [
      parting.map(([name, scoring]) => {
        const options = readPart("scores", scoring.scores);
        return this.#brain({ name }, [verdictPhrase(scoring, options[0]), " The Brain then ended."], options, true);
      }),
      depths.map((depth, at) => {
        const scoring = scorings[at],
          options = scoring ? readPart("scores", scoring.scores) : [];
        const verdict = scoring ? verdictPhrase(scoring, options[0]) : this.#whyNone(agent, depth, time);
        const standing = standingPhrase(stack[depth], depth === stack.length - 1, options[0]);
        return this.#brain(stack[depth], [verdict, standing], options, true);
      }),
    ]);
  }

  /**
   * Release 0.1 scored the highest Brain for the recording, between its thinks.
   * @param {Agent} agent
   * @param {StackedState[]} stack
   * @param {number | undefined} depth
   * @param {number} time
   */
  #drawSampled(agent, stack, depth, time) {
    const version = agent.versionOf("scores", time);
    const isScored = depth !== undefined && (depth === stack.length - 1 || runsJob(stack[depth]));
    const isOwn = isScored && version && hasStayed(agent, depth, version.time, time);
    this.#section.show([stack, isOwn && version], () => {
      const options = isOwn ? readPart("scores", version) : [];
      if (!isScored || !options.length) return null;
      const words = [
        `Sampled between thinks at ${seconds(version.time)}, as this is an old recording. `,
        "The highest may not be what the Brain chose.",
      ];
      return this.#brain(stack[depth], words, options, false);
    });
  }

  /**
   * @param {Agent} agent
   * @param {number} depth
   * @param {number} time
   */
  #whyNone(agent, depth, time) {
    const gap = gapBefore(agent, time, this.app.recording.timeline.rewindAt(time)),
      push = agent.pushesAt(time)[depth];
    if (push && !(gap && gap.serial > push.serial)) return "No scores since it came onto the stack.";
    return gap ? `No scores since ${gapName(gap)}.` : "No scores yet.";
  }

  /**
   * @param {{name: string}} brain
   * @param {unknown} words
   * @param {ScoredOption[]} options
   * @param {boolean} isDecided Whether the Brain really chose by them.
   */
  #brain({ name }, words, options, isDecided) {
    const best = Math.max(1, ...options.map(({ score }) => score)),
      first = options.find(({ factors }) => factors.length);
    return element(
      "div.brain",
      element("div.verdict", bold(name), dim(" · ", words)),
      options.map((option) => this.#option(option, isDecided && option.wins, best, option === first)),
    );
  }

  /**
   * @param {ScoredOption} option
   * @param {boolean} wins
   * @param {number} best
   * @param {boolean} hasHeadings
   */
  #option(option, wins, best, hasHeadings) {
    const { name, target, excluded, score } = option;
    const title = element("span.choice", wins ? bold(name) : name, target && [" → ", agentLink(target)]);
    if (excluded) return element("div.option.excluded", title, dim(": ", withLinks(excluded, this.app.recording)));
    const colour = wins ? this.app.moods.named(name).colour : INK.scenery;
    // An option that scores 0 never wins, so this one was too small for the recording.
    const total = wins && score === 0 ? "<0.001" : score.toFixed(3);
    return element(
      wins ? "div.option.winner" : "div.option",
      split(title, element("b.total", total)),
      score && bar(score / best, colour),
      option.factors.length && factorRows(option, total, colour, hasHeadings),
    );
  }
}

/**
 * @param {Scoring} scoring
 * @param {ScoredOption} first
 */
function verdictPhrase({ decidedAt, isChange, isByLot }, first) {
  const when = `at ${seconds(decidedAt)}`;
  if (!first.wins) return `Nothing won ${when}.`;
  const verdict = `${isChange ? "Chose" : "Kept to"} ${first.name} ${when}.`;
  return isByLot ? `${verdict} The winner was drawn by lot, so it need not have the highest score.` : verdict;
}

/**
 * What has become of a Brain's choice, if it is not being carried out.
 * @param {StackedState} brain
 * @param {boolean} isOnTop
 * @param {ScoredOption} [first]
 */
function standingPhrase(brain, isOnTop, first) {
  if (!isOnTop && !runsJob(brain)) return " The Brain does not score while it is covered.";
  return first?.wins && first.name !== brain.activity ? ` It is not running ${first.name} now.` : "";
}

/**
 * Each consideration, and the product that gives the score.
 * @param {ScoredOption} option
 * @param {string} total
 * @param {string} colour
 * @param {boolean} hasHeadings
 */
function factorRows({ factors, weight, momentum }, total, colour, hasHeadings) {
  const counts = factors.map(({ score }) => compensated(score, factors.length).toFixed(3));
  const headings = ["", "input", "", "score", "counts as"].map((word) => element("span", word));
  const title = "Among n, a score s counts as s + s × (1 − s) × (1 − 1/n), to make up for being multiplied.";
  const product = [...counts, `weight ${short(weight, 3)}`];
  if (momentum !== 1) product.push(`momentum ${short(momentum, 3)}`);
  return [
    hasHeadings && Object.assign(element("div.factor-headings", headings), { title }),
    factors.map(({ name, input, score }, at) =>
      element(
        "div.factor",
        element("span", name),
        element("span", `${amount(input, 3)} →`),
        bar(score, colour),
        element("span", score.toFixed(3)),
        Object.assign(element("span.counted", counts[at]), { title }),
      ),
    ),
    element("div.multipliers", `${product.join(" × ")} = ${total}`),
  ];
}
