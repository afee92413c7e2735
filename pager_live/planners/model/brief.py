"""All that a model is told of one request."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from jinja2 import Environment

from pager_live.errors import Refusal
from pager_live.geometry.formula import FUNCTIONS, Term
from pager_live.geometry.kinds import CLASSES, Signature
from pager_live.geometry.measures import MEASURES
from pager_live.geometry.predicates import PREDICATES
from pager_live.models.prompts import templates
from pager_live.plan import dag, terms
from pager_live.plan.model import Plan, Step
from pager_live.planners.builtin import Stock
from pager_live.planners.model.replies import OFFERED
from pager_live.runs.exchange import Message

if TYPE_CHECKING:
    from pager_live.vision import Tracing

EARLIER = 8
"""So many of a canvas's requests are repeated."""


@dataclass(frozen=True)
class Brief:
    request: str
    stock: Stock | None = None
    picture: bytes | None = None
    tracing: Tracing | None = None

    @cached_property
    def scene(self) -> Plan:
        return self.stock.plan() if self.stock else Plan(steps=[])

    def messages(self, task: str, screenshot: bytes | None = None, **more: object) -> list[Message]:
        """The first message is the same for every task and request, so a server can cache it."""
        shown = screenshot if task == "rest" else self.picture
        text = render(
            task,
            request=self.request,
            scene=self.scene.steps,
            taken=sorted(self.stock.taken - {"", *self.scene.existing}) if self.stock else [],
            earlier=self.stock.recall.requests[-EARLIER:] if self.stock else (),
            pictured=bool(shown),
            traced=[p for p in self.tracing.points if p.in_picture] if self.tracing else [],
            **more,
        )
        picture = base64.b64encode(shown).decode() if shown else None
        return [
            Message(role="system", text=reference()),
            Message(role="user", text=text, picture=picture),
        ]

    def on_scene(self, plan: Plan, wanted: set[str]) -> Plan:
        """With the scene's objects that it uses, and those `wanted`. Raises a Refusal."""
        own = {step.name for step in plan.steps}
        if self.stock and (taken := own & (self.stock.taken | self.scene.existing.keys())):
            message = f"The scene has {', '.join(sorted(taken))}. Give no step for its objects."
            raise Refusal("bad_input", message)
        theirs = [step.model_copy(deep=True) for step in self.scene.steps]
        plan = plan.model_copy(update={"steps": theirs + plan.steps, "given": self.scene.given})
        dag.check(plan)
        if self.stock is None:
            return plan
        said = [part.term for part in (*plan.conditions, *plan.goals, *plan.claims)]
        said += [question.term for question in plan.questions]
        said += [Term(step.op, step.args) for step in plan.steps if step.name in own]
        wanted = wanted.union(*map(terms.parents, said))
        for step in theirs:
            step.style.hidden &= step.name not in wanted
        return self.stock.pruned(plan, wanted)


def render(template: str, **values: object) -> str:
    return _templates().get_template(f"{template}.j2").render(values).strip()


@cache
def reference(template: str = "reference") -> str:
    return render(
        template,
        operations=OFFERED,
        predicates=PREDICATES,
        measures=MEASURES,
        classes=CLASSES,
        functions=[name for name in FUNCTIONS if name.isalpha() and name != "neg"],
        reserved=sorted(name for name in dag.RESERVED if name not in FUNCTIONS),
    )


@cache
def _templates() -> Environment:
    known = templates()
    known.filters |= {"inputs": _inputs, "meaning": _meaning, "made": _made}
    return known


def _inputs(signature: Signature) -> str:
    kinds = (kind.replace("carrier", "straight") for kind in signature.classes)
    pairs = zip(signature.names, kinds, strict=True)
    listed = [name if kind == "point" else f"{name}:{kind}" for name, kind in pairs]
    return ", ".join(listed + ["..."] * signature.repeats)


def _meaning(says: str, signature: Signature) -> str:
    names = signature.names
    return says.format(*names, all=", ".join(names), **{name: name for name in names})


def _made(step: Step) -> str:
    place = f" at ({step.at[0]:.3g}, {step.at[1]:.3g})" if step.at else ""
    return f"{step.name} = {defined(step)}{place}{', hidden' * step.style.hidden}"


def defined(step: Step) -> str:
    def rounded(term: Term) -> Term:
        if term.args is None:
            return Term(f"{float(term.head):.4g}") if term.head[0].isdigit() else term
        return Term(term.head.removeprefix("as_"), tuple(map(rounded, term.args)))

    made = rounded(step.args[0]) if step.op == "given" else f"{step.op}({', '.join(step.inputs)})"
    return str(made)
