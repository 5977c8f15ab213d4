"""Plays a script to a real World, and puts what comes back in a form that has no ids."""

import warnings

from tree_cases import CHILD_LANE, DT, LANES, POSTS, PURPOSES, VALUES

import mindstack as ms

AGENT, RIVAL, FIRST_POST = 1, 2, 10  # Keys.
RIVAL_SCORE = 5
CHORE = f"pushTask: {CHILD_LANE} chore"
ENDINGS = {"TASK_SUCCEEDED": ["endState: succeeded"], "TASK_FAILED": ["endState: failed"]}
SURROUNDINGS = {
    "vocabulary": {"lanes": list(LANES), "blackboard": list(POSTS), "claims": list(PURPOSES)},
    "archetypes": {
        "subject": {
            "ai_type": "Main",
            "neighbor_radius": 1,
            "values": dict.fromkeys(VALUES, 0),
            "interrupts": {"STUN": "Stunned"},
        },
        "unicorn": {"tags": ["Unicorn"]},
    },
    "machines": {
        "Machine": {"GLOBAL": {"ENTER": [CHORE], **ENDINGS}},
        "Rival": {"GLOBAL": {"GRAB": [f"claim: sit {RIVAL_SCORE}"], "LEAVE": ["release: sit"]}},
        "Stunned": {"GLOBAL": {"WAKE": ["endState"]}},
    },
    "brains": {"Brain": {"behaviours": {"work": {"on_start": [CHORE]}}, "messages": ENDINGS}},
}


class Code(ms.State):
    def enter(self, ctx):
        ctx.push_task(CHILD_LANE, "chore", subject=ctx.payload.subject)

    def on_task_finished(self, ctx, result):
        ctx.end_state(result.outcome)


def library_of(trees, *, code=True):
    library = ms.Library(SURROUNDINGS, {"trees": trees})
    if code:
        library.state(Code)
    return library


def new_world(library, **settings):
    # Random Trees have branches that can never run, and linking may say so.
    with warnings.catch_warnings(action="ignore", category=ms.DefinitionWarning):
        return ms.World(library, on_event="raise", **settings)


class Host:
    """It finds agents by key and tasks by lane, so its World can be swapped for a copy between any two ticks."""

    def __init__(self, library, *, tracing=True, archetype="subject"):
        self.world = new_world(library)
        if tracing:
            self.world.start_tracing()
        self.world.spawn("Rival", key=RIVAL)
        self.world.spawn(archetype, key=AGENT)
        self.posts = {post: FIRST_POST + number for number, post in enumerate(POSTS)}
        for post, key in self.posts.items():
            self.agent.blackboard[post] = self.world.spawn(key=key)
        self.read = self.world.trace_count

    @property
    def agent(self):
        return self.world.find(AGENT)

    def post(self, name):
        return name and self.world.find(self.posts[name])

    def prepare(self, tick):
        world, agent = self.world, self.agent
        for name, number in tick.values.items():
            agent.set_value(name, number)
        for task in agent.tasks:
            if task.lane in tick.outcomes:
                world.finish_task(task.task, tick.outcomes[task.lane])
        if post := tick.replaced_post:
            self.post(post).remove()
            self.posts = self.posts | {post: max(self.posts.values()) + 1}
            agent.blackboard[post] = world.spawn(key=self.posts[post])
        for name, post in tick.messages:
            agent.post(name, subject=self.post(post))
        if tick.rival:
            world.find(RIVAL).post(tick.rival[0], subject=self.post(tick.rival[1]))

    def play(self, tick):
        self.prepare(tick)
        self.world.tick(DT)
        return self.rows()

    def rows(self):
        """The kind and name of each new row, and the key of its target."""
        rows = self.world.decode(self.world.drain_commands())
        return [(row["kind"], row["name"], row["subject_key"]) for row in rows]

    def records(self):
        """The agent's new trace records."""
        trace = self.world.trace(self.read)
        self.read = self.world.trace_count
        return self.world.decode(trace[trace["key"] == AGENT])


def steps_of(records):
    """The starts and ends of nodes, with the commands and tasks that come between them."""
    steps = []
    for record in records:
        match record["kind"], record["detail"]:
            case ("node", what):
                steps.append((what, record["name"]))
            case ("command" | "task_start" as what, _) | ("task_end", "cancelled" as what):
                steps.append((what, record["name"]))
    return steps
