"""Whether a request sets pupils a construction, and what they are handed to start from."""

import re
from dataclasses import dataclass

from pager_live.plan import dag
from pager_live.plan.model import Plan
from pager_live.planners.builtin.planner import understood
from pager_live.planners.builtin.reader import Said
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.text.tokens import Tokenised

_SETS_OUT = re.compile(r"(?i)given|consider|take|there|have|start|begin")
"""Verbs that bring in an object, and ask nobody to draw it."""
_DEFINING = {"polygon": "vertex", "segment": "end", "circle": "centre"}
_PLAIN = ("polygon", "segment", "any_circle", "any_line")


@dataclass(frozen=True)
class Task:
    given: set[str]
    """The names of the steps that pupils start from."""
    unit: str
    """The one in which the lengths are drawn, if any is named."""


def task_of(request: str, built: Plan) -> Task | None:
    """None for a problem whose whole figure is given. Raises a Refusal.

    `built` is the request's plan as it was compiled.
    """
    reader, _, tokenised = understood(request)
    orders = [(said, verb) for said in reader.said if (verb := _order(said, tokenised))]
    commands = [said for said, _ in orders]
    if built.questions or built.claims:  # “join AC” only tells how the printed figure was made
        if not any(verb == "construct" or said is reader.said[0] for said, verb in orders):
            return None
    elif not commands:  # “the incircle of triangle ABC”
        commands = reader.said
    start = reader.said.index(commands[0])
    assumed = dag.behind(built, _names([thing for thing, _ in reader.sketch.given], built))
    before = _names([thing for said in reader.said[:start] for thing in said.new], built)
    asked = [thing for said in commands for thing in said.asked]
    parts = [part for thing in asked for part in thing.part(_DEFINING.get(thing.kind, ""))]
    wanted = _names(asked, built) | (_names(parts, built) - assumed)
    # “The circumcircle of triangle ABC” takes the triangle for granted.
    later = [thing for said in reader.said[start + 1 :] for thing in said.new]
    plain = [thing for thing in reader.sketch.things if thing.op in _PLAIN and thing not in later]
    granted = _names(plain, built)
    offered = {
        name for name in assumed | granted if not dag.behind(built, {name}) & wanted - before
    }
    return Task(before | dag.behind(built, offered), tokenised.units.name)


def _order(said: Said, tokenised: Tokenised) -> str:
    """The verb with which a clause gives an order, as it was typed."""
    low, high = said.clause.span
    verbs = (
        tokenised.text[slice(*token.span)].lower()
        for passage in tokenised.sentences
        for token in passage.tokens
        if low <= token.span[0] < high and said.clause.verb in token.senses.get("VERB", ())
    )
    verb = next(verbs, "")
    return "" if said.clause.verb == "ask" or _SETS_OUT.match(verb) else verb


def _names(things: list[Thing], plan: Plan) -> set[str]:
    return {thing.root.label or thing.root.id for thing in things} & {s.name for s in plan.steps}
