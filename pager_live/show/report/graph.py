"""The plan's DAG in rows, each step under all that it depends on."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import networkx as nx

from pager_live.plan import dag
from pager_live.plan.model import Plan
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.telling import Telling
from pager_live.show.report.progress import Episode

CELL = complex(78, 54)
BOW = 70
LONGEST_NAME = 8
State = Literal["shown", "hidden", "failed", "unmade"]


@dataclass(frozen=True)
class Node:
    name: str
    says: str
    at: complex
    state: State
    episode: int | None
    """The number of its latest one."""


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[tuple[complex, ...]]
    """The four points of a Bézier curve each."""
    size: complex


def graph_of(
    plan: Plan, telling: Telling, built: Mapping[str, str], episodes: Sequence[Episode]
) -> Graph:
    graph, at = dag.dag(plan), dict[str, complex]()
    rows = list(nx.topological_generations(graph))
    width = max(map(len, rows), default=1)
    for depth, row in enumerate(rows):
        above = {n: fmean([at[p].real for p in graph.predecessors(n)] or [0]) for n in row}
        for place, name in enumerate(sorted(row, key=above.__getitem__)):
            x = place + (width - len(row) + 1) / 2
            at[name] = complex(BOW + x * CELL.real, (depth + 0.5) * CELL.imag)
    numbers = {episode.step: number for number, episode in enumerate(episodes, 1)}
    nodes = []
    for step in plan.steps:
        name = telling.name(step.name) or OPERATIONS[step.op].makes.replace("same", "image")
        name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        number = numbers.get(step.name)
        state: State = "failed" if number else "unmade"
        if step.name in built:
            state = "hidden" if step.style.hidden else "shown"
        nodes.append(Node(name, telling.instruction(step), at[step.name], state, number))
    size = complex(width * CELL.real + 2 * BOW, len(rows) * CELL.imag)
    edges = [_edge(at[parent], at[child], size.real / 2) for parent, child in graph.edges]
    return Graph(nodes, edges, size)


def _edge(a: complex, b: complex, middle: float) -> tuple[complex, ...]:
    """One that skips rows bows outwards, or it would seem to join the steps that it passes."""
    skipped = round((b - a).imag / CELL.imag) - 1
    bow = math.copysign(min(40 + 14 * skipped, 1.4 * BOW), (a + b).real / 2 - middle) * (
        skipped > 0
    )
    return a, a + bow + 34j, b + bow - 34j, b
