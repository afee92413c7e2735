"""What the commands print. Users' words are always shown as plain text, never as markup."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    SpinnerColumn,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Table

if TYPE_CHECKING:
    from pager_live.api.building import Watcher
    from pager_live.api.readiness import Finding
    from pager_live.api.replaying import Replay
    from pager_live.bench.ledger import Row
    from pager_live.plan.model import Plan
    from pager_live.runs.result import Result

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)
COLOURS = {"verified": "green", "failed": "red", "refused": "yellow", "error": "red"}
SHOWN_FILES = ("construction", "figure", "partial", "report", "video", "gif")


@contextmanager
def progress(
    first: str, total: int | None = None, timed: bool = False
) -> Iterator[Callable[..., None]]:
    """Gives a function that takes Rich's `description`, `advance` and `total`."""
    text = TextColumn("{task.description}", markup=False)
    columns = (
        SpinnerColumn(),
        BarColumn(20),
        MofNCompleteColumn(),
        *[TimeRemainingColumn()] * timed,
        text,
    )
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(first, total=total)
        yield lambda **changes: bar.update(task, **changes)


@contextmanager
def batch_progress(
    doing: str, total: int
) -> Iterator[tuple[Callable[[Row], None], Callable[[list[Row]], None]]]:
    """Gives what hears of a finished row, and what hears of the rows that were there."""
    with progress(doing, total, timed=True) as update:

        def done(row: Row) -> None:
            update(advance=1)
            if row.reason:
                err.print(f"{row.id} {row.status}: {row.reason.message}")

        def resumed(rows: list[Row]) -> None:
            update(completed=len(rows))
            if rows:
                err.print(f"{len(rows)} of {total} problems are already done")

        yield done, resumed


@contextmanager
def watching() -> Iterator[Watcher]:
    from pager_live.plan.layout import Layout
    from pager_live.runs.trajectory import Checked, Noticed

    with progress("planning") as update:

        def watch(event: object) -> None:
            if isinstance(event, Layout):
                update(
                    description="loading GeoGebra",
                    total=len(event.plan.steps) - len(event.plan.existing),
                    completed=0,
                )
            elif isinstance(event, Checked) and event.passed:
                update(description=event.detail, advance=1)
            elif isinstance(event, Checked):
                err.print(f"repairing {event.step}: {event.detail}", style="yellow")
            elif isinstance(event, Noticed):
                err.print(event.event.says, style="yellow")
                update(advance=-len(event.event.rebuilt))

        yield watch


def show_result(result: Result, files: tuple[str, ...] = SHOWN_FILES) -> None:
    console = err if result.reason else out
    goals = f"{len(result.goals)} goal{'s' * (len(result.goals) != 1)}"
    steps = f"{result.counts.steps} step{'s' * (result.counts.steps != 1)}"
    again = f", and {len(result.earlier_goals)} earlier again" * bool(result.earlier_goals)
    said = result.reason.message if result.reason else f"{steps} and {goals} checked{again}"
    console.print(f"{result.status}: {said}", style=COLOURS[result.status])
    for goal in result.goals + result.claims:
        claimed = "claim: " * any(goal is claim for claim in result.claims)
        console.print(f"  {'ok' if goal.holds else 'NO'}  {claimed}{goal.says}")
        if goal.proof:
            console.print(f"      {goal.standing}: {goal.proof}", style="dim")
    if result.picture_agreement and not result.reason:
        console.print(f"  ok  {result.picture_agreement}")
    for answer in result.answers:
        console.print(f"  answer: {answer.says}", style="bold")
    for event in result.events:
        console.print(f"  event: {event.says}")
    for assumed in result.assumed if result.status in ("verified", "failed") else ():
        console.print(f"  assumed: {assumed}")
    for path in filter(None, map(result.path, files)):
        console.print(str(path))


def show_replay(replay: Replay, saved: Result) -> None:
    if replay.reason:
        err.print(f"failed: {replay.reason.message}", style="red")
    else:
        whose = "the saved one" if saved.status == "verified" else "the failed run's partial one"
        out.print(f"same: the figure is {whose}", style="green")
    for path in replay.files.values():
        out.print(path)


def warn(message: str) -> None:
    err.print(message, style="yellow")


def show_plan(plan: Plan) -> None:
    from pager_live.plan import dag
    from pager_live.plan.explain import described, in_words

    graph = dag.dag(plan)
    table = Table("name", "what it is", "needs", "shown", box=None, header_style="bold")
    for step in plan.steps:
        needs = ", ".join(graph.predecessors(step.name))
        table.add_row(step.name, step.says, needs, "" if step.style.hidden else "yes")
    out.print(table)
    out.print("\nDAG", style="bold")
    for name in graph:
        if children := list(graph.successors(name)):
            out.print(f"  {name} -> {', '.join(children)}")
    for title, lines in (
        ("Goals", [in_words(g.term, plan) for g in plan.goals]),
        ("Claims", [in_words(claim.term, plan) for claim in plan.claims]),
        ("Questions", [q.says or described(q.term, plan) for q in plan.questions]),
        ("Assumed", plan.assumed),
    ):
        if lines:
            out.print(f"\n{title}", style="bold")
            out.print("\n".join(f"  {line}" for line in lines))


def show_findings(findings: list[Finding]) -> None:
    for finding in findings:
        mark, style = ("ok     ", "green") if finding.ok else ("missing", "red")
        out.print(f"{mark} {finding.what}: {finding.detail}", style=style)
