"""What a problem needs beyond a drawing: its questions, and a figure that keeps their answers."""

import re

from pager_live.geometry.formula import Term, call, constant
from pager_live.plan.linear import tidy
from pager_live.plan.model import Question, Style
from pager_live.planners.builtin import conventions, figures
from pager_live.planners.builtin.sketch import PLAIN, Sketch, Stated, of, term
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.text.formulas import Formulas
from pager_live.planners.builtin.text.tokens import Tokenised


def finish(sketch: Sketch) -> None:
    conventions.apply(sketch)
    if not sketch.is_posed:
        return
    for stated in (stated for stated in sketch.stated if stated.role == "expected"):
        stated.role = "condition"
    _check_placed(sketch)
    _hide_answers(sketch)
    _keep_apart(sketch)


def _check_placed(sketch: Sketch) -> None:
    """A point of which nothing is given was placed by a picture, or by words that were misread."""
    for point in (t for t in sketch.things if t.op == "point" and t.shown and t.label):
        users = (t for t in sketch.things if t.op not in (*PLAIN, "angle_mark"))
        used = any(point in sketch.ancestors(user) for user in users)
        if not (used or conventions.naming(sketch, point) or conventions.is_corner(sketch, point)):
            raise Misread(f"it does not say where {point} is")
    named = any(corner.label for thing in sketch.things for corner in thing.part("vertex"))
    for shape, words in sketch.given if named else ():
        if not all(corner.label for corner in shape.part("vertex")):
            raise Misread(f"I cannot tell which figure “{words}” is")


def _hide_answers(sketch: Sketch) -> None:
    """An angle's mark shows its size, so only those whose size is given are marked, and
    those that have a style.
    """
    given = {tidy(a) for a, b in sketch.facts("equal") if constant(b) is not None}
    for mark in (thing for thing in sketch.things if thing.kind == "angle"):
        is_given = tidy(figures.size(sketch, mark)) in given
        mark.shown = mark.shown and (is_given or mark.style != Style())


def _keep_apart(sketch: Sketch) -> None:
    """Points with different names are different, unless the text could make them one."""
    alike = [sketch.current(s.fact) for s in sketch.stated if s.fact.head == "same"]
    points = [
        thing
        for thing in sketch.things
        if thing.kind == "point" and thing.label and not thing.part("about")
        if not thing.stands_for and not any(term(thing) == fact.parts[0] for fact in alike)
    ]
    if len(points) > 3:
        sketch.stated.append(Stated(of("apart", *points), "the points are different", "implied"))


def questions(sketch: Sketch, tokenised: Tokenised) -> list[Question]:
    found: dict[Term, Question] = {}
    for asked in sketch.questions:
        measure, unit = asked.measure, {(0, 1): "°"}.get(asked.dimension, "")
        if asked.dimension in ((1, 0), (2, 0)):
            wanted = asked.unit or tokenised.units.symbol_at(tokenised.rubric.unit, 0)[0]
            wanted = wanted or tokenised.units.name
            factor = tokenised.units.factor_to(wanted) ** asked.dimension[0]
            measure = measure if factor == 1 else call("*", factor, measure)
            unit = wanted and wanted + "²" * (asked.dimension[0] == 2)
        found.setdefault(
            tidy(sketch.current(measure)),
            Question(
                measure=str(sketch.final(measure)),
                says=asked.says,
                words=asked.words,
                unit=unit,
                ratio=asked.ratio,
                places=tokenised.rubric.places,
            ),
        )
    if found and tokenised.rubric.choices:
        [*found.values()][-1].choices = _choices(tokenised)
    return list(found.values())


def _choices(tokenised: Tokenised) -> dict[str, str]:
    """As formulas. A choice that is no one number, such as 1 : 2 : 3, is left out."""
    found = {}
    for letter, words in tokenised.rubric.choices.items():
        text = " ".join(re.sub(r"\^\s*\(?\s*°\s*\)?", "°", words).replace(":", "/").split())
        formulas = Formulas(f"x={text}", tokenised.units, {"x"})
        if words.count(":") < 2 and (equation := formulas.equation(0)):
            found[letter] = str(equation.mods[0].args[0].values[0].term)
    return found
