"""Scores as the terminal shows them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table

from pager_live.cli.display import out

if TYPE_CHECKING:
    from pager_live.bench.comparison import Comparison
    from pager_live.bench.summary import Summary

MOST_LISTED = 12


def show_summary(summary: Summary, folder: Path, console: Console) -> None:
    statuses = ", ".join(f"{count} {status}" for status, count in summary.statuses.items())
    console.print(f"{summary.title}: {statuses or 'no problems'}", style="bold")
    table = Table("metric", "% [95% interval]", "problems", box=None, header_style="bold")
    for name, estimate in summary.metrics.items():
        table.add_row(name, str(estimate), str(estimate.problems))
    console.print(table)
    for warning in summary.warnings:
        console.print(warning, style="yellow")
    console.print(str(folder / "index.html"))


def show_comparison(compared: Comparison, first: Path, second: Path) -> None:
    out.print(f"first: {first}\nsecond: {second}\n{compared.problems} problems in common")
    for difference in compared.settings:
        out.print(f"  the first has {difference}")
    table = Table("metric", "first", "second", "gain [95% interval]", "problems", box=None)
    for name, c in compared.metrics.items():
        gain = f"{c.gain}{' *' * (c.gain.low > 0 or c.gain.high < 0)}"
        means = (f"{100 * side.mean:.1f}" for side in (c.first, c.second))
        table.add_row(name, *means, gain, str(c.gain.problems))
    out.print(table)
    out.print("* The interval does not include 0.", style="dim")
    for name, (was, now) in [*compared.changed.items()][:MOST_LISTED]:
        out.print(f"  {name}: {was}, then {now}")
    if (more := len(compared.changed) - MOST_LISTED) > 0:
        out.print(f"  and {more} more, which --json lists")
