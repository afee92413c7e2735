"""Solving an equation between formulas for the measures that involve one unknown object."""

from pager_live.geometry.formula import Term, as_term, call, constant, names_in
from pager_live.geometry.measures import MEASURES

ONE, ZERO = Term("1"), Term("0")
Form = dict[Term, Term]
"""A sum of coefficient × measure. What is known stands under ONE."""


def combine(op: str, left: Term, right: Term) -> Term:
    """Arithmetic that stays exact, and short where it can."""
    term = call(op, left, right)
    if (value := constant(term)) is not None and abs(value * 1000 - round(value * 1000)) < 1e-10:
        return as_term(round(value, 3))
    if right == (ZERO if op in "+-" else ONE):
        return left
    if op in "+*" and left == (ZERO if op == "+" else ONE):
        return right
    if op == "*" and ZERO in (left, right):
        return ZERO
    if op == "-" and left == ZERO:
        return negated(right)
    if op in "*/" and (left.head == "neg") != (right.head == "neg"):
        flipped = (negated(left), right) if left.head == "neg" else (left, negated(right))
        return negated(combine(op, *flipped))
    if op in "*/" and left.head == right.head == "neg":
        return combine(op, negated(left), negated(right))
    return term


def negated(term: Term) -> Term:
    return term.parts[0] if term.head == "neg" else ZERO if term == ZERO else call("neg", term)


def tidy(measure: Term) -> Term:
    """One spelling for dist(A,B) and dist(B,A), and for angle(A,V,B) and angle(B,V,A)."""
    if measure.head in ("dist", "angle", "inclination", "spacing"):
        return min(measure, Term(measure.head, measure.parts[::-1]), key=str)
    return measure


def linear(term: Term, unknown: str) -> Form | None:
    """None if the term is not linear in the measures of `unknown`."""
    if unknown not in names_in(term):
        return {ONE: term}
    if term.head in MEASURES:
        return {tidy(term): ONE}
    forms = [form for part in term.parts if (form := linear(part, unknown)) is not None]
    if len(forms) < len(term.parts) or not forms:
        return None
    first, last = forms[0], forms[-1]
    if term.head == "neg":
        return {key: negated(factor) for key, factor in first.items()}
    if term.head in ("+", "-"):
        return {k: combine(term.head, first.get(k, ZERO), last.get(k, ZERO)) for k in first | last}
    if term.head in ("*", "/") and list(last) == [ONE]:
        return {key: combine(term.head, factor, last[ONE]) for key, factor in first.items()}
    if term.head == "*" and list(first) == [ONE]:
        return {key: combine("*", first[ONE], factor) for key, factor in last.items()}
    return None


def isolate(fact: Term, unknown: str) -> tuple[Form, Term] | None:
    """An `equal` fact as: the sum of these measures, the first with coefficient 1, is
    this value.
    """
    left, right = fact.parts
    for _ in range(2):  # a/b = c is a = c·b
        if left.head == "/" and unknown in names_in(left.parts[1]):
            left, right = left.parts[0], combine("*", right, left.parts[1])
        left, right = right, left
    form = linear(call("-", left, right), unknown)
    if form is None:
        return None
    known = negated(form.pop(ONE, ZERO))
    form = {measure: factor for measure, factor in form.items() if constant(factor) != 0}
    if not form:
        return None
    lead = next(iter(form.values()))
    scaled = {measure: combine("/", factor, lead) for measure, factor in form.items()}
    return scaled, ZERO if known == ZERO else combine("/", known, lead)
