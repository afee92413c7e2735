"""Whether a request sets pupils a construction, and what they are handed to start from."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from pager_live.plan import dag
from pager_live.plan.model import Plan
from pager_live.planners.builtin.discourse import Said
from pager_live.planners.builtin.drafting import plan_of
from pager_live.planners.builtin.planner import understood
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.text.tokens import Tokenised

_SETS_OUT = re.compile(r"(?i)given|consider|take|there|have|start|begin")
"""Verbs that bring in an object, and ask nobody to draw it."""
_DEFINING = {"polygon": "vertex", "segment": "end", "circle": "centre"}
_PLAIN = ("polygon", "segment", "any_circle", "any_line")
_FREE = ("point", "point_at")


@dataclass(frozen=True)
class Task:
    given: set[str]
    """The names of the steps that pupils start from."""
    unit: str
    """The one in which the lengths are drawn, if any is named."""
    joined: list[set[str]] = field(default_factory=list)
    """The ends of the given segments. One may be no step, but only the side of a polygon."""


def task_of(request: str, built: Plan) -> Task | None:
    """None for a problem whose whole figure is given. Raises a Refusal.

    `built` is the request's plan as it was compiled.
    """
    reader, _, tokenised = understood(request)
    plan_of(reader.sketch, request)  # it letters the points that have no name
    orders = [(said, verb) for said in reader.said if (verb := _order(said, tokenised))]
    commands = [said for said, _ in orders]
    if built.questions or built.claims:  # “join AC” only tells how the printed figure was made
        if not any(verb == "construct" or said is reader.said[0] for said, verb in orders):
            return None
    elif not commands:  # “the incircle of triangle ABC”
        commands = reader.said
    given = _given(reader, commands, built)
    is_left = any(not step.style.hidden and step.name not in given for step in built.steps)
    given = given if is_left else set()
    sides = (_names(thing.part("end"), built) for thing in _granted(reader, commands))
    return Task(given, tokenised.units.name, [ends for ends in sides if ends and ends <= given])


def _given(reader: Reader, commands: list[Said], built: Plan) -> set[str]:
    earlier = _earlier(reader, commands)
    if any(t in earlier and t.kind in ("polygon", "circle") for t in commands[0].named):
        return set()  # “ABCD is a square of side 4. Construct it.”
    asked, granted = _asked(reader, commands), _granted(reader, commands)
    granted += [end for thing in granted for end in thing.part("end")]
    given = dag.behind(built, _names(granted, built))
    words = {thing.words for thing in asked}
    parts = [part for thing in asked for part in thing.part(_DEFINING.get(thing.kind, ""))]
    parts += [thing for said in commands for thing in said.new if thing.root.words in words]
    wanted = _names(asked, built) | (_names(parts, built) - given)
    for name in _names([thing for thing, _ in reader.sketch.given], built):
        if not (behind := dag.behind(built, {name})) & wanted:
            given |= behind
    return given - _names(asked, built)


def _earlier(reader: Reader, commands: list[Said]) -> list[Thing]:
    return [thing for said in reader.said[: reader.said.index(commands[0])] for thing in said.new]


def _asked(reader: Reader, commands: list[Said]) -> list[Thing]:
    """Without those that turn out to be earlier ones, as in “with vertices A(1, 1), …”."""
    things = [*reader.sketch.by_id.values()]
    return [t.root for said in commands for t in said.asked if things[things.index(t)] is t]


def _granted(reader: Reader, commands: list[Said]) -> list[Thing]:
    """What is there before the first thing asked for, as in “the circumcircle of triangle ABC”."""
    asked, sketch = _asked(reader, commands), reader.sketch
    return _earlier(reader, commands) + [
        thing
        for thing in takewhile(lambda thing: thing not in asked, sketch.by_id.values())
        if thing.root.op in _PLAIN and all(thing.root.words != other.words for other in asked)
        if all(part.op in _PLAIN + _FREE for part in sketch.ancestors(thing))
    ]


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
