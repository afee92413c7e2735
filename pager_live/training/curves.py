"""curves.jsonl and curves.png: what each update measured."""

import json
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from pager_live.runs.folder import drafting

Point = dict[str, float]
"""`update`, `seconds`, and the objective's own measures."""


def write_curves(points: list[Point], out: Path) -> None:
    with drafting(out / "curves.jsonl") as draft:
        draft.write_text("".join(json.dumps(point) + "\n" for point in points), "utf-8")
    names = [name for name in points[0] if name not in ("update", "seconds")]
    figure = Figure(figsize=(4.2 * len(names), 3.2), layout="constrained")
    updates, window = [point["update"] for point in points], max(len(points) // 25, 1)
    for name, axes in zip(names, figure.subplots(1, len(names), squeeze=False)[0], strict=True):
        values = np.array([point[name] for point in points])
        axes.plot(updates, values, color="0.8", linewidth=0.7)
        axes.plot(updates[window - 1 :], np.convolve(values, np.ones(window) / window, "valid"))
        is_wide = values.min() > 0 and values.max() > 30 * values.min()
        axes.set(title=name, xlabel="update", yscale="log" if is_wide else "linear")
    with drafting(out / "curves.png") as draft:
        figure.savefig(draft, format="png", dpi=110)
