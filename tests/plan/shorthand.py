"""Plans in one line: `A:point()@0,0; B:point(); s:segment(A,B)`."""

from pager_live.geometry.formula import parse
from pager_live.plan.model import Fact, Plan, Step

TRIANGLE = "A:point(); B:point(); C:point();"


def plan_from(steps: str, conditions: str = "", goals: str = "") -> Plan:
    return Plan(
        steps=[_step(text) for text in _items(steps)],
        conditions=[Fact.of(parse(text), text) for text in _items(conditions)],
        goals=[Fact.of(parse(text), text) for text in _items(goals)],
    )


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip()]


def _step(text: str) -> Step:
    name, _, rest = text.partition(":")
    made, _, place = rest.partition("@")
    op, _, inner = made.removesuffix(")").partition("(")
    inputs = [inner] if op in ("text", "equation") else [str(part) for part in parse(made).parts]
    x, _, y = place.partition(",")
    return Step(name=name, op=op, inputs=inputs, at=(float(x), float(y)) if place else None)
