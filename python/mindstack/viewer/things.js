// @ts-check
// Beds, bushes and crates are agents too, and may even have a Mind. This tells them from people.

/** @type {WeakMap<Agent, number>} How many of its poses are known to be the same, or Infinity once it has stirred. */
const stillPoses = new WeakMap();

/**
 * Whether it has ever moved or turned. Each pose is looked at only once.
 * @param {Agent} agent
 * @returns {boolean}
 */
function hasStirred(agent) {
  const { poses } = agent,
    [{ x, y, height, heading }] = poses;
  let still = stillPoses.get(agent) ?? 1;
  for (; still < poses.length; ++still) {
    const pose = poses[still];
    if (pose.x !== x || pose.y !== y || pose.height !== height || pose.heading !== heading) still = Infinity;
  }
  stillPoses.set(agent, still);
  return still === Infinity;
}

/**
 * A thing cannot see and is not the player, and it either is a `Landmark` or never stirs.
 * @param {Agent} agent
 * @returns {boolean}
 */
function isThing(agent) {
  const { sight, tags } = agent.identity;
  return !(sight > 0) && !tags.includes("Player") && (tags.includes("Landmark") || !hasStirred(agent));
}
