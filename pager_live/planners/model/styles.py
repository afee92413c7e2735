"""A model's steps have the styles that a reading of the request asks for, and no others."""

from collections.abc import Sequence
from itertools import count

from pager_live.plan import dag
from pager_live.plan.model import Plan, Step, Style
from pager_live.planners.model.matching import Match
from pager_live.planners.model.reading import Reading


def without_unasked(step: Step, readings: Sequence[Reading]) -> Step:
    """Shading and hidden labels all go, since `carry_styles` puts them where they belong."""
    asked = [own.style for reading in readings for own in reading.plan.steps]
    style = Style(
        hidden=step.style.hidden,
        colour=next((s.colour for s in asked if s.colour == step.style.colour), None),
        dashed=step.style.dashed and any(s.dashed for s in asked),
        dotted=step.style.dotted and any(s.dotted for s in asked),
    )
    return step.model_copy(update={"style": style})


def carry_styles(held: Plan, reading: Reading, found: Match) -> None:
    """Gives each object the style that it has in the reading."""
    steps = {step.name: step for step in held.steps}
    spare = (name for k in count(1) if (name := f"_{k}") not in steps)
    shown = [step for step in reading.plan.steps if not step.style.hidden]
    for step in shown:
        style, term = reading.style(step), found.names[step.name]
        if term.is_name and (own := steps.get(term.head)):
            own.style = own.style.model_copy(update=style.model_dump(exclude_defaults=True))
        elif style.shaded:  # a polygon of which the model drew only the sides
            made = {"name": next(spare), "inputs": [*map(str, term.parts)], "style": style}
            held.steps.append(step.model_copy(update=made))
    points = [step for step in shown if reading.kinds[step.name] == "point"]
    if points and all(step.style.unlabelled for step in points):
        kinds = dag.check(held)
        for own in (own for own in held.steps if kinds[own.name] == "point"):
            own.style = own.style.model_copy(update={"unlabelled": not own.style.hidden})
