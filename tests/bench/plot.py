"""Draws the cost of a think against the number of guards: plot.py FIGURES.json PICTURE.png"""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt

PREFIX = "crowd_ns_at_"

figures = json.loads(Path(sys.argv[1]).read_text())
points = sorted((int(name.removeprefix(PREFIX)), cost) for name, cost in figures.items() if name.startswith(PREFIX))
counts, costs = zip(*points, strict=True)
figure, axes = plt.subplots(figsize=(6.4, 3.2), layout="constrained")
axes.semilogx(counts, costs, marker="o")
for count, cost in points:
    axes.annotate(f"{cost:,.0f}", (count, cost), textcoords="offset points", xytext=(0, 8), ha="center")
axes.set(xlabel="guards", ylabel="nanoseconds a think", ylim=(0, 1.2 * max(costs)))
axes.set_xticks(counts, [f"{count:,}" for count in counts])
axes.minorticks_off()
axes.spines[["top", "right"]].set_visible(False)
figure.savefig(sys.argv[2], dpi=110)
