"""What a canvas keeps from one request to the next: the goals, and what has been spoken of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pager_live.agent.board import Board, bears
from pager_live.agent.goals import Poses, checked, nudged
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.scene import Scene
from pager_live.plan import terms
from pager_live.plan.course import MOVABLE
from pager_live.plan.model import Fact, Plan, is_anonymous
from pager_live.planners.builtin import Known, Recall
from pager_live.runs.result import Goal


@dataclass(frozen=True)
class Kept:
    goal: Goal
    labels: Mapping[str, str]
    """GeoGebra's label for each name in it."""

    def check(self, board: Board, dragged: list[Scene]) -> Goal:
        goal = self.goal

        def figure(scene: Scene) -> terms.Figure:
            shapes = {name: scene.items[label].shape for name, label in self.labels.items()}
            return terms.AXES | {name: shape for name, shape in shapes.items() if shape is not None}

        poses = Poses(figure(board.scene), [*map(figure, dragged)], board.size)
        now = checked(Fact(predicate=goal.predicate, args=goal.args), Plan(steps=[]), poses)
        named = {
            n: label for n, label in self.labels.items() if board.scene.items[label].shows_name
        }
        changes = [
            f"{n} is now {to}" for n, to in named.items() if not bears(to, n) and n[0] != "_"
        ]
        says = goal.says + f" ({', '.join(changes)})" * bool(changes)
        return goal.model_copy(update={"says": says, "holds": now.holds, "residual": now.residual})


@dataclass(frozen=True)
class Memory:
    recall: Recall = field(default_factory=Recall)
    goals: tuple[Kept, ...] = ()
    loose: frozenset[str] = frozenset()
    """The points whose positions nobody gave. Every later goal must survive their drag too."""

    def on(self, board: Board) -> Memory:
        """With the labels that the board has now. A deleted object takes its goals along."""
        became, items = board.became, board.scene.items
        recall = self.recall.following(became)
        nameless = frozenset(label for label in recall.nameless if not items[label].shows_name)
        goals = (
            Kept(kept.goal, {name: became[label] for name, label in kept.labels.items()})
            for kept in self.goals
            if became.keys() >= {*kept.labels.values()}
        )
        return Memory(replace(recall, nameless=nameless), (*goals,), board.now(self.loose))

    def moving(self, labels: set[str]) -> Memory:
        """A point's new position takes the place of the one that was given before."""
        goals = (kept for kept in self.goals if not _is_position(kept, labels))
        return Memory(self.recall, (*goals,), self.loose - labels)

    def checked(self, board: Board) -> list[Goal]:
        dragged = nudged(board, sorted(self.loose)) if self.goals else []
        return [kept.check(board, dragged) for kept in self.goals]

    def after(self, plan: Plan, told: Recall | None, goals: list[Goal], board: Board) -> Memory:
        """With a request that has been verified. `told` is what the grammar made of its words."""
        labels = {name: label for name, label in board.labels.items() if name not in terms.AXES}
        own = [step for step in plan.steps if step.name not in plan.existing]
        shown = [step for step in own if not step.style.hidden]
        told = told or Recall(
            mentions=tuple((step.name,) for step in shown),
            known={step.name: Known(frozenset({step.op})) for step in shown},
        )
        told, earlier = told.following(labels), self.recall
        new = board.scene.items.keys() - board.foreign
        named = {labels[step.name] for step in shown if not is_anonymous(step.name)}
        recall = Recall(
            (*earlier.requests, plan.request),
            earlier.made | new,
            earlier.nameless | (new - named),
            earlier.mentions + told.mentions,
            {**earlier.known, **told.known},
        )
        kept = [Kept(goal, {n: labels[n] for n in _names(goal) if n in labels}) for goal in goals]
        loose = {labels[step.name] for step in own if step.op in MOVABLE}
        return Memory(recall, (*self.goals, *kept), self.loose | loose)


@dataclass
class Sequel:
    """A request's place in a conversation. A verified run leaves its own memory in it."""

    file: GgbFile | None = None
    """The figure so far."""
    memory: Memory = field(default_factory=Memory)
    notes: tuple[str, ...] = ()
    """What the result has to say of the time since the last one."""


def _names(goal: Goal) -> frozenset[str]:
    return terms.parents(Fact(predicate=goal.predicate, args=goal.args).term)


def _is_position(kept: Kept, points: set[str]) -> bool:
    is_coordinate = kept.goal.args[0].startswith(("abscissa(", "ordinate("))
    return is_coordinate and len(kept.labels) == 1 and points >= {*kept.labels.values()}
