// Records in words. Each function gives children for `element`.

const bold = (text) => element("b", text);
const dim = (...children) => element("span.dim", children);

/** The inspector chooses the agent when this is clicked. */
const agentLink = (agent) => agent && Object.assign(element("button.link", agent.name), { agent });

/** The file's own name and the line; the whole path is in the tooltip. */
const sourcePlace = (where) =>
  where && Object.assign(element("span.where", where.split(/[\\/]/).at(-1)), { title: where });

function causePhrase({ cause, alert }) {
  if (alert) return `by the ladder: alert ${short(alert.number, 1)} ${causePhrase(alert)}`;
  if (["enter", "think", "resume", "exit"].includes(cause)) return `in ${cause}`;
  if (cause === "spawn") return "on spawning";
  return cause && (cause === "host" || cause === "ladder" ? `by the ${cause}` : `by ${cause}`);
}

const originPhrase = (record) => [dim(causePhrase(record), " "), sourcePlace(record.where)];

function recordPhrase({ kind, name, detail, subject, number }) {
  const about = (word) => subject && [` ${word} `, agentLink(subject)];
  switch (kind) {
    case "spawn":
      return "spawned";
    case "remove":
      return "removed";
    case "push":
      return ["pushed ", bold(name), about("for")];
    case "pop":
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
      return name ? ["chose ", bold(name), about("on"), `, score ${short(number)}`] : "chose nothing";
    default:
      return ["event: ", bold(name)];
  }
}
