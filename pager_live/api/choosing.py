"""Which planner reads a request and its picture. It needs no browser."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pager_live.api.options import PLANNERS, Options
from pager_live.api.planning import Request, plan_of
from pager_live.api.plugins import PlugIn
from pager_live.errors import Refusal
from pager_live.models.server import Server, ServerDown
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan, Style
from pager_live.plan.subtasks import SubTask
from pager_live.planners.builtin import Stock, read_request
from pager_live.planners.subtasks import SubTasks, read_subtasks
from pager_live.runs.exchange import Exchange
from pager_live.runs.result import Reader

if TYPE_CHECKING:  # OpenCV and the `openai` client are slow to load
    from pager_live.planners.model import ModelPlanner, Reading
    from pager_live.vision import Picture, Tracing


@dataclass(frozen=True)
class Planned:
    plan: Plan
    read_by: tuple[Reader, ...] = ()
    copied: Tracing | None = None
    """The picture that the figure must agree with, stroke for stroke."""
    author: ModelPlanner | None = None
    """Who can be asked again if the run fails."""
    unplaced: Plan | None = None
    """The plan before a picture fixed its layout, and with that one of its solutions."""
    layout: Layout | None = None
    """Given positions, which no layout may change."""
    unchecked: bool = False
    """Whether it lacks goals from the request's words, so that no figure of it is verified."""


def picture_at(path: Path | None) -> Picture | None:
    if path is None:
        return None
    from pager_live.vision import Picture

    return Picture.open(path)


@dataclass(frozen=True)
class Chooser:
    options: Options
    server: Server | None = None
    seed: int = 0
    stock: Stock | None = None
    picture: Picture | None = None
    log: Callable[[Exchange], None] = lambda _: None

    def plan(self, request: Request) -> Planned:
        """Raises a Refusal or a Fault."""
        if isinstance(request, SubTasks):
            return self._following(request)
        if isinstance(request, Layout):
            return Planned(request.plan, layout=request)
        if not isinstance(request, str):
            if self.picture:
                raise Refusal(
                    "bad_input", "--image goes with a text, not with a plan or a program."
                )
            return Planned(plan_of(request, self.stock))
        if (planner := self.options.planner) in ("model", "paper") and not self.server:
            message = f"--planner {planner} needs a server. Name it with --model-url."
            raise Refusal("bad_input", message)
        if planner == "paper" or planner not in PLANNERS:
            return self._from_elsewhere(request)
        if self.options.planner == "builtin" or not self.server:
            return self._without_model(request)
        if changing := self._changing(request):
            return changing
        try:
            return self._with_model(request, self.server)
        except ServerDown as down:
            if self.options.planner == "model":
                raise
            note = f"the built-in planner was used, since the model could not be. {down.message}"
        try:
            planned = self._without_model(request)
        except Refusal as refusal:
            message = f"{refusal.message} {note[0].upper()}{note[1:]}"
            raise Refusal(refusal.code, message, refusal.words) from refusal
        planned.plan.readings.insert(0, note)
        return planned

    def _changing(self, text: str) -> Planned | None:
        """A model only adds to a scene, so what edits or restyles one is left to the grammar."""
        if self.stock and not self.picture:
            with suppress(Refusal):
                plan = read_request(text, self.stock)
                theirs = [step.style for step in plan.steps if step.name in plan.existing]
                if plan.edits or any(style != Style(hidden=style.hidden) for style in theirs):
                    return Planned(plan, ("grammar",))
        return None

    def _following(self, given: SubTasks, lenient: bool = False) -> Planned:
        if self.stock or self.options.tools == "compass":
            raise Refusal("bad_input", "Sub-tasks go with neither --scene nor --tools compass.")
        layout = read_subtasks(given, lenient)
        return Planned(layout.plan, layout=layout)

    def _from_elsewhere(self, text: str) -> Planned:
        planner, picture = self.options.planner, self.picture.png() if self.picture else None
        made: Plan | list[SubTask]
        if planner == "paper" and self.server:
            from pager_live.models.client import Client
            from pager_live.planners.subtasks.asking import ask_for_subtasks

            made = ask_for_subtasks(Client(self.server, self.log, self.seed), text, picture)
        else:
            made = PlugIn(planner).plan(text, picture)
        try:
            return self._adopted(made, text)
        except Refusal as refusal:  # the fault is the planner's, and not the input's
            raise Refusal("no_valid_plan", refusal.message, refusal.words) from refusal

    def _adopted(self, made: Plan | list[SubTask], text: str) -> Planned:
        if not isinstance(made, Plan):
            given = SubTasks((*made,), question=text)
            return replace(self._following(given, lenient=True), unchecked=True)
        whose = f"the goals are those that {self.options.planner} read in the request"
        readings = [*made.readings, whose]
        plan = plan_of(made.model_copy(update={"request": text, "readings": readings}), self.stock)
        return Planned(plan, unchecked=not plan.goals)

    def _without_model(self, text: str) -> Planned:
        if self.picture is None:
            return Planned(read_request(text, self.stock), ("grammar",))
        from pager_live.planners.picture import read_picture
        from pager_live.vision import trace

        tracing = trace(self.picture)
        if text.strip():
            plan = read_request(text, self.stock)
            plan.readings.append("what the picture shows or marks beyond the text was not used")
            return _placed(Planned(plan, ("grammar",)), tracing)
        if self.stock:
            raise Refusal("bad_input", "With --image and --scene, say in words what to add.")
        return Planned(read_picture(tracing), ("tracer",), tracing)

    def _with_model(self, text: str, server: Server) -> Planned:
        from pager_live.models.client import Client
        from pager_live.planners.model import Brief, ModelPlanner

        tracing = self._tracing()
        others = self._other_readings(text, tracing)
        brief = Brief(text, self.stock, self.picture.png() if self.picture else None, tracing)
        author = ModelPlanner(Client(server, self.log, self.seed), brief, others, self.seed)
        plan = author.plan()
        planned = Planned(plan, tuple(reading.by for reading in author.readings), author=author)
        return _placed(planned, tracing) if tracing else planned

    def _tracing(self) -> Tracing | None:
        """A model may read a picture that the tracer cannot."""
        if self.picture is None:
            return None
        from pager_live.vision import trace

        try:
            return trace(self.picture)
        except Refusal:
            return None

    def _other_readings(self, text: str, tracing: Tracing | None) -> list[Reading]:
        from pager_live.planners.model import Reading, traced_reading

        if text.strip() or self.picture is None:
            try:
                plan = read_request(text, self.stock)
            except Refusal as refusal:
                if refusal.code != "not_understood":
                    raise
                return []
            if self.picture:  # it may add conditions, and settle what the grammar had to guess
                return [] if plan.readings else [Reading("grammar", plan)]
            return [Reading.with_figure("grammar", plan, self.seed)]
        if tracing is None:
            return []
        from pager_live.planners.picture import read_picture

        return [traced_reading(read_picture(tracing), tracing.lettered.keys())]


def _placed(planned: Planned, tracing: Tracing) -> Planned:
    from pager_live.planners.picture import placed_like

    readings = [*planned.plan.readings, "the picture's layout could not be built, and was not kept"]
    unplaced = planned.plan.model_copy(update={"readings": readings})
    return replace(planned, plan=placed_like(planned.plan, tracing), unplaced=unplaced)
