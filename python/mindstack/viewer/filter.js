// @ts-check
// Which agents the words in the filter find.

/** @type {WeakMap<Agent, {read: number, files: Set<string>}>} */
const citedFiles = new WeakMap();

/**
 * Text as it is compared: without case, and however its accents were typed.
 * @param {string} text
 * @returns {string}
 */
const comparable = (text) => text.normalize("NFC").trim().toLowerCase();

/**
 * The files that an agent's records cite. Each has a slash before every part of its path, the first too.
 * @param {Agent} agent
 * @returns {string[]}
 */
function filesOf(agent) {
  const cited = citedFiles.get(agent) ?? { read: 0, files: new Set() };
  citedFiles.set(agent, cited);
  const places = new Set(agent.records.slice(cited.read).map(({ where }) => where));
  cited.read = agent.records.length;
  for (const where of places) if (where) cited.files.add(pathForFilter(where.replace(/(:\d+)+$/, "")));
  return [...cited.files];
}

/** @param {string} path */
const pathForFilter = (path) => `/${comparable(path).replaceAll("\\", "/").replace(/[<>]/g, "")}`;

/**
 * Whether every word is found. A file matches only from the start of its name, or else "list" would find everyone.
 * @param {Agent} agent
 * @param {string[]} words As `comparable` gives them.
 * @param {number} time
 * @param {string} status What the list says that it is doing.
 * @param {boolean} isThinned Whether the word "detailed" finds those that a thinned replay has in full.
 * @returns {boolean}
 */
function matchesFilter(agent, words, time, status, isThinned) {
  const { archetype, faction, tags } = agent.identityAt(time);
  /** @type {StackedState[]} */
  const stack = (agent.isPresent(time) && agent.part("stack", time)) || [];
  const states = stack.flatMap(({ name, machine, activity }) => [name, machine, activity]);
  const about = comparable([agent.name, status, archetype, faction, ...tags, ...states].join(" "));
  return words.every(
    (word) =>
      about.includes(word) ||
      word === String(agent.id) ||
      (isThinned && word === "detailed" && agent.spell === 0) ||
      filesOf(agent).some((file) => file.includes(pathForFilter(word))),
  );
}
