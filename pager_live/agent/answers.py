"""A question's answer: measured in GeoGebra's figure, and compared with other solutions."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from pager_live.errors import Failure
from pager_live.geometry import exact
from pager_live.geometry.formula import constant, parse
from pager_live.geometry.shapes import Undefined
from pager_live.plan import terms
from pager_live.plan.explain import described
from pager_live.plan.model import Plan, Question
from pager_live.runs.result import Answer

Figures = Sequence[terms.Figure]
MOST_VALUES = 4
"""More different values than this are taken for a range."""


def answer(
    question: Question, plan: Plan, drawn: terms.Figure, near: Figures, far: Figures
) -> Answer:
    """`near` are the drawn figure slightly changed, and `far` any other solutions."""
    asked = question.says or described(question.term, plan)
    if re.fullmatch("[A-Z]{2}", asked) and asked[::-1] in re.findall("[A-Z]+", question.words):
        asked = asked[::-1]  # a polygon's side runs its own way round
    if not terms.makes_sense(question.term, drawn):
        message = f"{asked} has no value, since the lines are not parallel."
        raise Failure("goal_not_met", message, question.words)
    if not (measured := _values(question, [drawn])):
        raise Failure("goal_not_met", f"{asked} has no value in the figure.", question.words)
    value, values = measured[0], _values(question, [drawn, *far])
    made = Answer(asked=asked, words=question.words, standing="fixed", value=value, says="")
    if len(_values(question, [drawn, *near])) > 1 or len(values) > MOST_VALUES:
        here = f"{value:.4g}{_unit(question)}"
        made.standing = "not fixed"
        made.says = f"the conditions do not fix {asked}; in this figure it is {here}"
        return made
    made.exact, made.others = exact.exact_form(value), values[1:]
    made.says = f"{asked} = {_written(question, value)}"
    if made.others:
        rest = " or ".join(_written(question, other) for other in made.others)
        made.standing = "several"
        made.says += f" in this figure, but the conditions also allow {rest}"
    elif question.choices:
        made.choice = _choice(question, value)
        made.says += f" (choice {made.choice})" if made.choice else ", which is none of the choices"
    return made


def _values(question: Question, figures: Figures) -> list[float]:
    """The different ones."""
    found: list[float] = []
    for figure in figures:
        with suppress(Undefined):
            value = terms.value(question.term, figure)
            if not any(math.isclose(value, seen, rel_tol=1e-6, abs_tol=1e-7) for seen in found):
                found.append(value)
    return found


def _choice(question: Question, value: float) -> str | None:
    """An offered decimal may be the value rounded."""
    offered = {letter: constant(parse(text)) or 0 for letter, text in question.choices.items()}
    letter = min(offered, key=lambda letter: abs(offered[letter] - value))
    whole, point, decimals = question.choices[letter].partition(".")
    places = len(decimals) if point and (whole + decimals).isdigit() else question.places
    slack = 1e-7 * abs(value) + (0 if places is None else 0.5 * 10.0**-places)
    return letter if abs(offered[letter] - value) <= slack else None


def _unit(question: Question) -> str:
    return question.unit if question.unit in ("", "°") else f" {question.unit}"


def _written(question: Question, value: float) -> str:
    form, unit = exact.exact_form(value), _unit(question)
    if question.ratio:
        ratio = exact.fraction(value)
        return (
            f"{ratio.numerator} : {ratio.denominator}" if ratio else f"{form or f'{value:.6g}'} : 1"
        )
    rounded = f"{value:.6g}" if question.places is None else f"{value:.{question.places}f}"
    if math.isclose(float(rounded), value, rel_tol=exact.CLOSE, abs_tol=exact.CLOSE):
        return f"{form if form == '0' else rounded}{unit}"
    if form is None:
        return f"about {rounded}{unit}"
    return f"{f'({form})' if unit and ' ' in form else form}{unit} ≈ {rounded}{unit}"
