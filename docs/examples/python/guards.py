"""Three guards and a thief in a yard with a thicket: the story of ../c/guards.c, with the same output.

python guards.py ../guards
"""

import math
import sys
from pathlib import Path
from typing import Any

import numpy as np

import mindstack as ms

TICKS = 1200
DT, WALK_SPEED, RUN_SPEED, REACH = 0.05, 1.5, 4, 1  # Seconds and metres.
THICKET_X, THICKET_Y, THICKET_RADIUS = 3, -4, 4
# Each starts at the first point of its route. Its key is its index plus 1.
CAST = [
    ("Ada", "watchman", [(-8, 6, 0), (8, 6, 0)]),
    ("Bram", "watchman", [(10, -6, 0), (10, 8, 0)]),
    ("Cole", "watchman", [(24, 12, 0), (16, 12, 0)]),
    ("the thief", "thief", [(-20, -9, 0), (14, -2, 0)]),
]


def is_blocked(start: list[float], end: list[float]) -> bool:
    dx, dy = end[0] - start[0], end[1] - start[1]
    cx, cy = THICKET_X - start[0], THICKET_Y - start[1]
    along, square = cx * dx + cy * dy, dx * dx + dy * dy
    t = 0 if along <= 0 else 1 if along >= square else along / square
    x, y = cx - t * dx, cy - t * dy
    return x * x + y * y < THICKET_RADIUS * THICKET_RADIUS


def answer_queries(queries: Any) -> list[float]:
    return [
        0 if query["kind"] == ms.QueryKind.SIGHT and is_blocked(query["from"].tolist(), query["to"].tolist()) else 1
        for query in queries
    ]


class Game:
    """All that this engine knows is in the World, so it can take up a new one or a loaded one."""

    def __init__(self, world: ms.World) -> None:
        self.world = world
        self.agents = [agent for key in range(1, len(CAST) + 1) if (agent := world.find(key))]
        self.positions = world.positions(self.agents)
        self.states = np.zeros(len(CAST), np.uint64)
        self.moves: dict[int, dict[str, Any]] = {}  # The row that started each body's movement.

    @classmethod
    def begin(cls, library: ms.Library) -> "Game":
        world = ms.World(library, seed=7, answer_queries=answer_queries, on_event="raise")
        for key, (_, archetype, route) in enumerate(CAST, 1):
            world.spawn(archetype, key=key, position=route[0], route=route)
        return cls(world)

    @classmethod
    def resume(cls, library: ms.Library, save: bytes) -> "Game":
        world = ms.World.load(library, save, answer_queries=answer_queries, on_event="raise")
        game = cls(world)
        game.states = world.top_states(game.agents)["name"]
        for row in world.decode(world.open_host_tasks()):
            game.carry_out(row)
        print("loaded the save")
        return game

    def carry_out(self, row: dict[str, Any]) -> None:
        body = row["key"] - 1
        if row["kind"] not in ("task_start", "task_resume"):
            if body in self.moves and self.moves[body]["task"] == row["task"]:
                del self.moves[body]
        elif row["name"] == "attack":  # It takes no time here.
            self.world.finish_task(row["task"])
        else:  # walkTo, runTo, steerTo or turnTo.
            self.moves[body] = row

    def advance(self, body: int) -> None:
        move = self.moves[body]
        x, y, _ = self.positions[body].tolist()
        goal = self.positions[move["subject_key"] - 1].tolist() if move["subject_key"] else move["position"]
        dx, dy = goal[0] - x, goal[1] - y
        distance = math.sqrt(dx * dx + dy * dy)
        if distance > 0:
            self.world.set_facings(self.agents[body], (dx, dy, 0))
        if move["name"] == "turnTo" or distance <= REACH:
            self.world.finish_task(self.moves.pop(body)["task"])
        else:
            share = (RUN_SPEED if move["name"] == "runTo" else WALK_SPEED) * DT / distance
            self.positions[body, :2] = x + dx * share, y + dy * share

    def run_frame(self, tick: int) -> None:
        for body in sorted(self.moves):
            self.advance(body)
        self.world.set_positions(self.agents, self.positions)
        self.world.tick(DT)
        for row in self.world.decode(self.world.drain_commands()):
            self.carry_out(row)

        states = self.world.top_states(self.agents)["name"]
        for body in np.flatnonzero(states != self.states).tolist():
            print(f"tick {tick}: {CAST[body][0]} is in {self.world.text(states[body])}")
        self.states = states


def load_definitions(folder: Path) -> ms.Library:
    library = ms.Library()
    for name in ("watchman.plist", "thief.json"):
        library.load_text(name, (folder / name).read_bytes())
    return library


def main(folder: Path) -> None:
    library = load_definitions(folder)
    game = Game.begin(library)
    for tick in range(TICKS):
        if tick == TICKS // 2:
            game = Game.resume(library, game.world.save())
        game.run_frame(tick)
    print(f"state hash {game.world.state_hash():016x}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "guards")
