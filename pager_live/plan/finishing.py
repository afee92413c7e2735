"""The compiled steps as a plan again: in the request's order, each object once, strokes
extended.
"""

from collections.abc import Iterator
from itertools import count

from pager_live.geometry.formula import Term, call
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Polygon, Straight, gap, straights_of
from pager_live.plan import terms
from pager_live.plan.builder import canonical
from pager_live.plan.dry_run import Node, Trial
from pager_live.plan.model import Fact, Plan, Step, Style, is_anonymous
from pager_live.plan.operation import OPERATIONS

CLOSE = 1e-7


def finished(plan: Plan, nodes: list[Node], trial: Trial, extra: list[Term]) -> Plan:
    """`extra` are the facts, besides the plan's conditions, that the layout has met."""
    written = {step.name: step for step in plan.steps}
    twins = _twins(nodes, written)
    by_name = {
        node.name: _plain(node._replace(args=node.term.substitute(twins).parts), nodes, trial)
        for node in nodes
        if node.name not in twins
    }
    steps: dict[str, Step] = {}

    def emit(name: str, words: str) -> None:
        if name in steps or name not in by_name:
            return
        node, own = by_name[name], written.get(name)
        for part in (part for arg in node.args for part in arg.walk() if part.is_name):
            emit(part.head, own.words if own else words)
        at = trial.choices.at.get(name) if OPERATIONS[node.op].placed else None
        steps[name] = Step(
            name=name,
            op=node.op,
            inputs=[arg.head if node.op == "text" else str(arg) for arg in node.args],
            branch=_branch(node, trial) if twins else trial.choices.branch.get(name),
            at=None if at is None else (round(at.real, 9), round(at.imag, 9)),
            style=own.style if own else Style(hidden=True),
            words=own.words if own else words,
        )

    covered = _covered(plan, trial.figure)
    said = [fact.term for fact in plan.conditions + plan.goals + plan.claims]
    said += [question.term for question in plan.questions]
    mentioned = {name for term in said for name in terms.parents(term)}
    for name in written:
        if name in mentioned or name in plan.existing or name not in covered:
            emit(name, "")
    kept = (fact.substitute(twins) for fact in dict.fromkeys(extra))
    conditions = [Fact.of(fact) for fact in kept if terms.parents(fact) <= {*steps, *terms.AXES}]
    placed = plan.model_copy(
        update={
            "steps": list(steps.values()),
            "conditions": plan.conditions + conditions,
            "preferences": [],
        }
    )
    for stroke in extensions(placed, trial.figure):
        placed.steps.append(stroke)
    return placed


def _branch(node: Node, trial: Trial) -> int | None:
    """A twin may run the other way, and so number its crossings the other way."""
    operation, drawn = OPERATIONS[node.op], trial.figure[node.name]
    if not operation.branches:
        return None
    shapes = operation.values(terms.inputs(node.op, node.args, trial.figure))
    return min(range(len(shapes)), key=lambda branch: same(shapes[branch], drawn))


def _covered(plan: Plan, figure: terms.Figure) -> set[str]:
    """Plain segments that lie along a longer stroke, and would add nothing to the picture."""
    shown = [step for step in plan.steps if not step.style.hidden]
    strokes = [shape for step in shown if isinstance(shape := figure[step.name], Straight)]
    polygons = [shape for step in shown if isinstance(shape := figure[step.name], Polygon)]
    sides = [side for polygon in polygons for side in polygon.sides]
    return {
        step.name
        for step in shown
        if is_anonymous(step.name) and step.style == Style() and step.op == "segment"
        if isinstance(own := figure[step.name], Straight)
        for stroke in sides + [s for s in strokes if s.span[1] > own.span[1] + CLOSE]
        if gap(own.a, stroke) + gap(own.b, stroke) < CLOSE
    }


def _twins(nodes: list[Node], written: dict[str, Step]) -> dict[str, Term]:
    """Scaffolding that a step of the plan makes as well."""
    own = {canonical(node.term): node.name for node in nodes if node.name in written}
    return {
        node.name: Term(own[canonical(node.term)])
        for node in nodes
        if node.name not in written
        and canonical(node.term) in own
        and not (OPERATIONS[node.op].placed or OPERATIONS[node.op].branches)
    }


def _plain(node: Node, nodes: list[Node], trial: Trial) -> Node:
    """A point at a given distance straight to the right is what Segment with Given Length makes."""
    if node.op != "point_on":
        return node
    circle = next((other for other in nodes if other.name == node.args[0].head), None)
    users = [other for other in nodes if node.args[0].head in other.parents]
    if circle is None or circle.op != "circle_of_radius" or len(users) > 1:
        return node
    centre, radius = terms.inputs(circle.op, circle.args, trial.figure)
    level = abs(centre + radius - trial.choices.at[node.name]) < CLOSE
    drawn = canonical(call("segment", circle.args[0], node.name))
    if level and is_anonymous(circle.name) and any(canonical(n.term) == drawn for n in nodes):
        return Node(node.name, "segment_of_length", circle.args)
    return node


def extensions(plan: Plan, figure: terms.Figure) -> Iterator[Step]:
    """A stroke must reach the points that the request puts on its line."""
    figure = dict(figure)
    names = (name for k in count(1) if (name := f"_{k}") not in figure)
    spelled = {step.name: Term(step.op, step.args) for step in plan.steps}
    for goal in plan.goals:
        if goal.predicate != "on":
            continue
        point, line = goal.term.parts
        if line.head == "whole":
            line = spelled.get(line.parts[0].head, line)
        if line.head not in ("line", "segment", "ray") or not all(p.is_name for p in line.parts):
            continue
        shown = {step.name: figure[step.name] for step in plan.steps if not step.style.hidden}
        if not line.parts or point.head not in shown:
            continue
        z = terms.value(point, figure)
        end = min(line.parts, key=lambda end: abs(terms.value(end, figure) - z))
        near = terms.value(end, figure)
        strokes = straights_of(shown.values())
        places = (z + (near - z) * share for share in (0.01, 0.5, 0.99))
        if abs(z - near) > CLOSE and not all(
            any(gap(p, s) < CLOSE for s in strokes) for p in places
        ):
            figure[name := next(names)] = Straight(near, z, "segment")
            yield Step(name=name, op="segment", inputs=[end.head, point.head], words=goal.words)
