"""One reader's account of a request, which a model's steps are held to."""

from dataclasses import dataclass
from functools import cached_property

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term
from pager_live.plan import dag
from pager_live.plan.layout import Layout, lay_out
from pager_live.plan.model import Fact, Plan, Step, Style, is_anonymous
from pager_live.runs.result import Reader


@dataclass(frozen=True)
class Reading:
    by: Reader
    plan: Plan
    """The objects that the request speaks of, and the facts about them."""
    layout: Layout | None = None
    """A figure that has just the freedom that this reading leaves, if one is known."""

    @classmethod
    def with_figure(cls, by: Reader, plan: Plan, seed: int) -> "Reading":
        """Raises a Refusal if it contradicts itself."""
        try:
            return cls(by, plan, lay_out(plan, seed))
        except Refusal as refusal:
            if refusal.code != "no_figure_found":
                raise
        return cls(by, plan)

    @cached_property
    def kinds(self) -> dict[str, str]:
        return dag.check(self.plan)

    @cached_property
    def facts(self) -> list[Fact]:
        return [*{fact.term: fact for fact in self.plan.conditions + self.plan.goals}.values()]

    @property
    def assumed(self) -> list[str]:
        """Without what it says of its own made-up letters, which no figure need use."""
        return self.plan.model_copy(update={"lettered": []}).assumed

    @property
    def of_scene(self) -> set[str]:
        shown = {step.name for step in self.plan.steps if not step.style.hidden}
        return shown & self.plan.existing.keys()

    @property
    def is_posed(self) -> bool:
        """Whether it is a problem, whose strokes serve what it asks."""
        return bool(self.plan.claims or self.plan.questions)

    @property
    def has_lines(self) -> bool:
        shown = (step.name for step in self.plan.steps if not step.style.hidden)
        return any(self.kinds[name] in ("line", "ray") for name in shown)

    def is_incidental(self, step: Step) -> bool:
        """Whether it is drawn only because a problem, or a given angle, speaks of it."""
        said = (part for fact in self.facts for part in fact.term.walk())
        sized = any(part.head == "angle" and {*part.parts} == {*step.args} for part in said)
        return self.is_posed or (step.op == "angle_mark" and sized)

    def style(self, step: Step) -> Style:
        """What is asked for. The grammar paints its result blue unasked."""
        unasked = self.by == "grammar" and "blue" not in self.plan.request.lower()
        is_added = unasked and step.style.colour == "blue"
        return step.style.model_copy(update={"colour": None}) if is_added else step.style

    def is_fixed_point(self, name: str) -> bool:
        return self.fixes(name) and self.kinds[name] == "point"

    def fixes(self, name: str) -> bool:
        """Whether the name is the request's or the scene's, so that every plan must use it."""
        return name in self.plan.existing or not (is_anonymous(name) or name in self.plan.lettered)


def essence(term: Term) -> object:
    """The same for terms that differ only in the order of their points or sides."""
    parts = [essence(part) for part in term.parts]
    if term.head in ("dist", "segment", "line", "equal", "parallel", "perpendicular", "apart"):
        return term.head, frozenset(parts)
    if term.head == "angle":
        return term.head, parts[1], frozenset(parts[::2])
    return term.head, *parts
