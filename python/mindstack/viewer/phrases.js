// Records in words. Each function gives children for `element`.

const HOLDERS_NAMED = 4;

const bold = (text) => element("b", text);
const dim = (...children) => element("span.dim", children);

const code = (text) => element("code", text);

/** A recording holds infinity, such as the cooldown of a behaviour never used, as this. */
const RECORDED_INFINITY = 1e12;
const amount = (number, digits) =>
  Math.abs(number) >= RECORDED_INFINITY ? (number < 0 ? "-∞" : "∞") : short(number, digits);

/** The inspector chooses the agent when this is clicked. */
const agentLink = (agent) => agent && Object.assign(element("button.link", agent.name), { agent });

/** The file's own name and the line, which open `sourceView`. The whole path is in the tooltip. */
const sourcePlace = (where) =>
  where &&
  Object.assign(element("span.where", where.split(/[\\/]/).at(-1)), { title: where, tabIndex: 0, role: "button" });

function causePhrase({ cause, alert }) {
  if (alert) return `by the ladder: alert ${short(alert.number)} ${causePhrase(alert)}`;
  if (["enter", "think", "resume", "exit"].includes(cause)) return `in ${cause}`;
  if (cause === "spawn") return "on spawning";
  return cause && (cause === "host" || cause === "ladder" ? `by the ${cause}` : `by ${cause}`);
}

/** A node's record has its cause in its own words, where that tells anything. */
const originPhrase = (record) => [
  record.kind !== "node" && dim(causePhrase(record), " "),
  sourcePlace((record.kind === "event" && record.agent.eventOf(record)?.where) || record.where),
];

const agentLinks = (agents) => agents.map((agent, at) => [at && ", ", agentLink(agent)]);

/** A sentence of the core's, with links in the place of the agents that it names by their ids. */
const withLinks = (sentence, recording) =>
  sentence.split(/((?:\S+ )?agent \d+(?: \(key \d+\))?)/).map((part, at) => {
    const agent = at % 2 && recording.agentWithId(BigInt(part.match(/agent (\d+)/)[1]));
    if (!agent?.identity) return part;
    const before = part.slice(0, part.lastIndexOf("agent "));
    return [before !== `${agent.identity.archetype} ` && before, agentLink(agent)];
  });

/** What an entry of a blackboard holds. A place is given on the map's plane, in the host's units. */
function heldPhrase(agent, point, { unitsPerMetre }) {
  const { x, y } = point ?? { x: 0, y: 0 };
  const place = `(${short(x * unitsPerMetre, 1)}, ${short(y * unitsPerMetre, 1)})`;
  return agent ? [agentLink(agent), point && ` at ${place}`] : `the place ${place}`;
}

/** What a task has been given to work on. */
function goalPhrase({ text, subject, number, where, point }, recording) {
  // A task that is given a number has it as its text too.
  const words = text && Math.abs(Number(text) - number) < 0.001 ? "" : text;
  const parts = [(subject || point) && heldPhrase(subject, point, recording), number && amount(number, 3)];
  const given = [...parts, words && `“${words}”`].filter(Boolean).map((part, at) => [at ? ", " : "→ ", part]);
  return [given, given.length && " ", sourcePlace(where)];
}

function conditionPhrase({ name, detail, number, operands }) {
  const verdict = [
    number < 0 ? " is unknown" : " is false",
    operands && `, as it compares ${amount(operands[0], 3)} with ${amount(operands[1], 3)}`,
  ];
  return [code(detail), verdict, name !== detail && name !== `(${detail})` && [", in ", code(name)]];
}

function claimPhrase({ time, name, detail, subject, number }, recording) {
  const claim = [bold(name), subject && [" on ", agentLink(subject)]];
  if (detail === "granted") return ["claimed ", claim];
  if (detail === "released") return ["released ", claim];
  const failed = ["claim ", claim, ` ${detail}: `];
  if (number < 0) return [failed, subject ? "the target was removed" : "it had no target"];
  if (number === 0) return [failed, "the target's capacity is 0"];
  const holders = recording.claimsOn(subject, time).filter(({ purpose }) => purpose === name);
  const shown = holders.slice(0, HOLDERS_NAMED).map(({ holder }) => holder);
  return [
    failed,
    number === 1 ? "its one place is taken" : `all its ${number} places are taken`,
    shown.length && [" (", agentLinks(shown), holders.length > shown.length && ", …", ")"],
  ];
}

/** By the decorator that refused a node, or that aborted it or a node above it. */
const REFUSALS = new Map([
  ["if", "its “if” is not true"],
  ["while", "its “while” is not true"],
  ["cooldown", "it is cooling down"],
  ["claim", "it has no target with room for its claim"],
]);
const ABORTS = new Map([
  ["while", "as a “while” is no longer true"],
  ["timeout", "by a timeout"],
  ["claim", "as a claim was lost"],
]);

/**
 * What a `node` record says of its node.
 * @param {{detail: string, cause: string}} record
 * @returns {string}
 */
function nodeEndPhrase({ detail, cause }) {
  if (detail === "skipped") return `skipped: ${REFUSALS.get(cause) ?? cause}`;
  return detail === "aborted" ? `aborted ${ABORTS.get(cause) ?? causePhrase({ cause })}`.trimEnd() : detail;
}

function recordPhrase(record, recording) {
  const { kind, name, detail, subject, number } = record;
  const about = (word) => subject && [` ${word} `, agentLink(subject)];
  switch (kind) {
    case "spawn":
      return "spawned";
    case "remove":
      return "removed";
    case "push":
      return ["pushed ", bold(name), about("for")];
    case "pop":
      if (detail === "preempted") return [bold(name), " was preempted"];
      return ["ended ", bold(name), detail && ` (${detail})`];
    case "machine_state":
      return ["state ", bold(name), ` of ${detail}`];
    case "post":
      return ["got ", bold(name), about("from")];
    case "message":
      return ["handled ", bold(name), about("from"), number && " (priority)"];
    case "command":
      return ["command ", bold(name), detail && ` ${detail}`];
    case "alert":
      return ["alert level ", bold(short(number))];
    case "enemy":
      return subject ? ["enemy is ", agentLink(subject)] : "has no enemy";
    case "stimulus":
      return number ? ["noticed ", bold(name), about("of")] : ["lost sight", about("of")];
    case "sound":
      return ["made ", bold(name), `, which carries ${short(number, 1)} m`];
    case "task_start":
      return ["started ", bold(name), ` on ${detail}`];
    case "task_end":
      return [bold(name), ` ${detail}`];
    case "decision":
      if (name) return ["chose ", bold(name), about("on"), `, score ${short(number, 3)}`];
      return record.cause.startsWith("CLAIM_") ? "had its choice stopped" : "chose nothing";
    case "claim":
      return claimPhrase(record, recording);
    case "condition":
      return conditionPhrase(record);
    case "remember":
      if (!number) return ["forgot ", bold(name)];
      return ["remembered ", heldPhrase(subject, record.point, recording), " as ", bold(name)];
    case "relation":
      if (name) return [bold(name), about("of"), ` is ${amount(number, 3)}`];
      return ["stance", about("towards"), " is ", detail === "faction" ? "that of their factions" : bold(detail)];
    case "world_value":
      if (detail === "add") return [`added ${amount(number, 3)} to `, bold(`world.${name}`)];
      return ["set ", bold(`world.${name}`), ` to ${amount(number, 3)}`];
    case "node":
      return [bold(name), " ", nodeEndPhrase(record)];
    default: {
      const message = record.agent.eventOf(record)?.message;
      return message ? [bold(name), ": ", withLinks(message, recording)] : ["event: ", bold(name)];
    }
  }
}
