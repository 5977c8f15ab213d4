"""10,000 ships in 1,000 star systems, on the machines in ../ai. This script is their game engine.

Every command is buffered: the engine drains the rows after each tick, and answers with arrays of messages.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import mindstack as ms

SYSTEMS, SECONDS, TICKS_A_SECOND = 1000, 30, 20
FLEET = {"trader": 4, "pirate": 2, "leader": 1, "escort": 3}  # In each system.
SYSTEM_SPACING, STATION_X, SPEED = 1000, 150, 25  # Metres, and metres a second.


class Engine:
    """A ship is a row of each array. Its key, which every command carries, is that row plus 1."""

    def __init__(self) -> None:
        self.world = ms.World(ms.Library(Path(__file__).resolve().parent.parent / "ai"), seed=7, on_event="raise")
        self.archetypes = np.repeat(list(FLEET), [count * SYSTEMS for count in FLEET.values()])
        ships = np.arange(len(self.archetypes))
        self.systems = ships % SYSTEMS
        self.positions = np.column_stack([0.0 * ships, SYSTEM_SPACING * self.systems, 5 * (ships // SYSTEMS)])
        self.speeds = np.zeros(len(ships))  # Towards the station.
        self.alive = np.ones(len(ships), bool)
        self.ids = np.zeros(len(ships), np.uint64)
        self.tally: Counter[str] = Counter()
        for archetype in FLEET:
            rows = ships[self.archetypes == archetype]
            self.ids[rows] = self.world.spawn_many(archetype, positions=self.positions[rows], keys=rows + 1)

    def run_frame(self, dt: float) -> None:
        self.positions[:, 0] += self.speeds * dt
        arrived = self.alive & (self.speeds > 0) & (self.positions[:, 0] >= STATION_X)
        self.speeds[arrived] = 0
        self.world.post(self.ids[arrived], "ARRIVED")
        self.world.set_positions(self.ids[self.alive], self.positions[self.alive])
        self.world.tick(dt)
        # A priority message is handled at once, and may add rows of its own.
        while len(rows := self.world.drain_commands()):
            self.carry_out(rows)

    def carry_out(self, rows: NDArray[np.void]) -> None:
        ships = rows["key"] - 1
        names = self.world.text(rows["name"])
        self.tally.update(names.tolist())
        self.alive[ships[rows["kind"] == ms.CommandKind.REMOVED]] = False

        steers = np.isin(names, ["flyToStation", "flyAway"])
        self.speeds[ships[steers]] = np.where(names[steers] == "flyAway", -SPEED / 4, SPEED)

        shots = rows[names == "fire"]
        self.world.send_priority(shots["subject"], "ATTACKED", sender=shots["agent"])

        if len(callers := ships[names == "callEscorts"]):
            called = self.alive & (self.archetypes == "escort") & np.isin(self.systems, self.systems[callers])
            self.world.send_priority(self.ids[called], "FOLLOW_ME")


def main() -> None:
    engine = Engine()
    print(f"{len(engine.world)} ships set out")
    for _ in range(SECONDS * TICKS_A_SECOND):
        engine.run_frame(1 / TICKS_A_SECOND)
    tally = engine.tally
    print(f"pirates fired {tally['fire']} shots, and traders fled {tally['flyAway']} times")
    print(f"{tally['dock']} traders docked, and {tally['explode']} were destroyed")
    print(f"{tally['jumpOut']} leaders jumped out, and {tally['followLeader']} escorts followed")
    print(f"{len(engine.world)} ships are left after {SECONDS} seconds; state hash {engine.world.state_hash():016x}")


if __name__ == "__main__":
    main()
