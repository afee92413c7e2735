"""From a finished sketch to a Plan: what is needed of it, and the names that it lacks."""

from collections.abc import Iterable
from itertools import count
from string import ascii_uppercase

from pager_live.geometry.formula import Term
from pager_live.plan import terms
from pager_live.plan.model import Edit, Fact, Given, Plan, Step, Style
from pager_live.planners.builtin.sketch import Change, Sketch, Stated, Thing


def plan_of(sketch: Sketch, request: str) -> Plan:
    lettered = _letter(sketch)
    names = {thing.id: Term(thing.label) for thing in sketch.things if thing.label}
    spelled = sketch.plain_terms()

    def final(formula: Term) -> Term:
        return sketch.current(formula).substitute(spelled).substitute(names)

    def facts(*roles: str) -> list[Fact]:
        found = {
            final(s.fact): s.words for s in sketch.stated[::-1] if s.role in roles and wanted(s)
        }
        return [Fact.of(fact, words) for fact, words in reversed(found.items())]

    needed = _needed(sketch, spelled)

    def wanted(stated: Stated) -> bool:
        fact = sketch.current(stated.fact).substitute(spelled)
        is_empty = stated.role != "claim" and fact.head == "same" and len({*fact.parts}) == 1
        return terms.parents(fact) <= needed and not is_empty

    steps = [
        Step(
            name=thing.label or thing.id,
            op=thing.op,
            inputs=[
                a.head if thing.op == "text" else str(sketch.current(a).substitute(names))
                for a in thing.args
            ],
            at=thing.at,
            style=_style(sketch, thing),
            words=thing.words,
        )
        for thing in sorted(sketch.things, key=lambda thing: thing.order)
        if thing.id in needed
    ]
    given = {thing.root.label or thing.root.id: words for thing, words in sketch.given}
    existing = [
        Given(name=thing.label or thing.id, label=thing.stands_for)
        for thing in sketch.things
        if thing.stands_for and thing.id in needed
    ]
    return Plan(
        request=request,
        given=[Given(name=name, words=words) for name, words in given.items()] + existing,
        readings=sketch.readings,
        lettered=lettered,
        steps=steps,
        edits=[*map(_edit, sketch.changes)],
        conditions=facts("condition", "implied"),
        claims=facts("claim"),
        preferences=facts("preference", "expected"),
        goals=facts("condition", "goal"),
    )


def _style(sketch: Sketch, thing: Thing) -> Style:
    """An angle's label is its size, which goes only if that is asked of the angle itsketch."""
    is_theirs = thing.stands_for and thing.stands_for not in sketch.nameless
    has_name = bool(thing.label or is_theirs) and thing.kind != "text"
    if thing.labelled is None:
        bare = has_name and bool({"any", thing.kind} & sketch.unlabelled)
    else:
        bare = not thing.labelled and (has_name or thing.kind == "angle")
    changes = {"hidden": not thing.shown, "unlabelled": bare and thing.shown}
    return thing.style.model_copy(update=changes)


def _needed(sketch: Sketch, spelled: dict[str, Term]) -> set[str]:
    """What is shown, stated or asked about, and all that those are made from."""
    said = [stated.fact for stated in sketch.stated if stated.role in ("condition", "claim")]
    said += [asked.measure for asked in sketch.questions]
    conditions = (sketch.current(formula).substitute(spelled) for formula in said)
    wanted = [sketch.by_id[name] for fact in conditions for name in terms.parents(fact)]
    wanted += [thing for thing in sketch.things if thing.shown]
    wanted += [change.thing for change in sketch.changes]
    return {*sketch.axes, *(t.id for thing in wanted for t in (thing, *sketch.ancestors(thing)))}


def _letter(sketch: Sketch) -> list[str]:
    """Every point that is shown gets a name. Gives the new names."""
    taken = {thing.label for thing in sketch.things} | sketch.reserved
    added = []
    unnamed = [t for t in sketch.things if t.kind == "point" and t.shown and not t.label]
    unnamed = [thing for thing in unnamed if not thing.stands_for]
    for thing in sorted(
        unnamed, key=lambda thing: (bool(thing.part("source")), not thing.letters, thing.order)
    ):
        source = [point.label for point in thing.part("source") if point.label]
        primed = [label + "'" * k for label in source for k in range(1, 5)]
        thing.label = _first_free([*primed, *thing.letters, *ascii_uppercase], taken)
        taken.add(thing.label)
        added.append(thing.label)
    return added


def _edit(change: Change) -> Edit:
    name, to = change.thing.label or change.thing.id, change.to
    return Edit(
        action=change.action,
        name=name,
        to=to and (str(to[0]), str(to[1])),
        new_name=name if change.action == "rename" else None,
        words=change.words,
    )


def _first_free(names: Iterable[str], taken: set[str]) -> str:
    numbered = (f"P_{k}" for k in count(1))
    return next(name for source in (names, numbered) for name in source if name not in taken)
