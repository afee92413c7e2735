"""A plan's steps as instructions in plain words."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from pager_live.geometry.formula import Term, constant
from pager_live.plan import terms
from pager_live.plan.explain import described, in_words
from pager_live.plan.marks.numerals import length
from pager_live.plan.model import Edit, Plan, Step, is_anonymous
from pager_live.plan.operation import OPERATIONS

POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon", 8: "octagon"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NO_PLAN = Plan(steps=[])


def printed(name: str) -> str:
    """P_1 as P₁."""
    return re.sub(r"_\{?(\d+)\}?", lambda index: index[1].translate(_LOWERED), name)


class Telling:
    """A step with no name goes by its points if it is drawn between them, or else by its label."""

    def __init__(self, plan: Plan, labels: Mapping[str, str] | None = None) -> None:
        self._steps = {step.name: step for step in plan.steps}
        self._labels, self._existing = labels or {}, plan.existing

    def name(self, name: str) -> str:
        """Empty for a step that has neither name nor label."""
        step = self._steps.get(name)
        if step and is_anonymous(name):
            if step.op in ("segment", "polygon"):
                return "".join(self.name(corner) or "?" for corner in step.inputs)
            return printed(self._labels.get(name, ""))
        return f"the {name[0]}-axis" if name in terms.AXES else printed(name)

    def instruction(self, step: Step) -> str:
        makes = OPERATIONS[step.op].makes
        what = described(self._told(Term(step.op, step.args)), _NO_PLAN)
        if step.op == "text":
            return f"Write “{what}”."
        if step.op in ("segment", "polygon"):
            noun = POLYGONS.get(len(step.inputs), "polygon") if makes == "polygon" else "segment"
            what = f"the {noun} {what}"
        elif step.op == "line" and not what.startswith("the "):
            what = f"the {what}"
        verb = {"point": "Mark", "angle": "Put", "text": "Show", "same": "Make"}.get(makes, "Draw")
        needs_none = step.op in ("segment", "polygon") or makes in ("angle", "text")
        name = "" if needs_none and is_anonymous(step.name) else self.name(step.name)
        return f"{verb} {name}, {what}." if name else f"{verb} {what}."

    def called(self, name: str) -> str:
        """Never by a label that only GeoGebra gave."""
        step = self._steps[name]
        if is_anonymous(name) and step.op not in ("segment", "polygon"):
            return f"the {_noun(step)}"
        return self.name(name)

    def edit(self, edit: Edit) -> str:
        what = self.called(edit.name)
        if edit.name == edit.new_name:  # the grammar's step has its new name already
            noun = _noun(self._steps[edit.name])
            what = printed(self._existing[edit.name]) if noun == "point" else f"the {noun}"
        to = "({}, {})".format(*edit.to) if edit.to else printed(edit.new_name or "")
        return f"{edit.action.capitalize()} {what}{f' to {to}' * bool(to)}."

    def checks(self, step: Step) -> list[str]:
        """What is verified of a step: its ancestry, and all that its operation ensures."""
        parents = dict.fromkeys(n for arg in step.args for n in sorted(terms.parents(arg)))
        if not parents:
            return ["it is where it was planned"]
        facts = OPERATIONS[step.op].ensured(step.name, step.args)
        told = [in_words(self._told(fact), _NO_PLAN) for fact in facts if _is_plain(fact)]
        return [*told, f"it depends on just {_listed([*map(self.name, parents)])}"]

    def _told(self, call: Term) -> Term:
        values = ((part, constant(part) if part.args != () else None) for part in call.parts)
        parts = (
            self._named(p) if value is None else Term(_numeral(p, value)) for p, value in values
        )
        return Term(call.head, tuple(parts))

    def _named(self, term: Term) -> Term:
        if term.is_name:
            return Term(self.name(term.head) or self._unnamed(term.head))
        return Term(term.head, term.args and tuple(map(self._named, term.args)))

    def _unnamed(self, name: str) -> str:
        makes = OPERATIONS[self._steps[name].op].makes
        return f"the {makes.replace('same', 'image')}"


def _noun(step: Step) -> str:
    """Of an object of a scene."""
    return (
        step.args[0].head.removeprefix("as_") if step.op == "given" else OPERATIONS[step.op].makes
    )


def _numeral(term: Term, value: float) -> str:
    """The compiler's arithmetic, worked out."""
    fraction = Fraction(value).limit_denominator(1000)
    if math.isclose(fraction, value, rel_tol=1e-10):
        return f"{value:.12g}" if 10**6 % fraction.denominator == 0 else str(fraction)
    return length(term) if len(str(term)) <= 12 else f"about {value:.4g}"


def _is_plain(fact: Term) -> bool:
    """Some facts are trigonometric stand-ins, which nobody would want to read."""
    return all(part.head != "cos" for part in fact.walk())


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
