"""./dev web bench: a frame of 10,000 agents, natively on one thread and under node, through the public calls."""

import sys
import tempfile
from pathlib import Path

from hosts import build_native, run

HOSTS = Path(__file__).parent / "bench"
RUNS = 5
WORKLOADS = {
    "Machines with host tasks": "ship",
    "Brains with neighbors": "villager",
    "Stock guards with sight queries": "guard",
    "A batched State in the host's language": "TireAtOnce",
    "A State in the host's language": "Tire",
}


def measure(native: Path, archetype: str, runs: int) -> tuple[float, float]:
    """The least milliseconds of each host. They take turns, so that a busy machine slows both."""
    commands = [[native], ["node", HOSTS / "host.mjs"]] * runs
    figures = [[*map(float, run(*command, HOSTS / "workloads.plist", archetype).split())] for command in commands]
    results = {tuple(result) for _, *result in figures}
    if len(results) != 1 or figures[0][-1] == 0:
        sys.exit(f"the hosts did not both do the same work for {archetype}: {results}")
    return min(figure[0] for figure in figures[::2]), min(figure[0] for figure in figures[1::2])


def main() -> None:
    print(f"node {run('node', '--version').strip()}; the least of {RUNS} runs\n")
    print("| A frame of 10,000 agents | Native, ms | node, ms | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        native = build_native(HOSTS / "host.c", Path(folder))
        for name, archetype in WORKLOADS.items():
            in_c, in_node = measure(native, archetype, RUNS)
            print(f"| {name} | {in_c:.2f} | {in_node:.2f} | {in_node / in_c:.1f} |", flush=True)


if __name__ == "__main__":
    main()
