"""The meaning of each rule for clauses, with a cost for how unlikely it is; None rejects."""

from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from pager_live.planners.builtin import frames
from pager_live.planners.builtin.frames import COMPARISONS, VERBS, fit, kinds_of
from pager_live.planners.builtin.seams import is_taken, takes_name
from pager_live.planners.builtin.syntax import Clause, Mod, Phrase, Span

T = TypeVar("T")
Built = tuple[float, T] | None
Mods = tuple[Mod, ...]
Phrases = tuple[Phrase, ...]
_GAPPING = {
    "join",
    "extend",
    "bisect",
    "divide",
    "inscribe",
    "circumscribe",
    "reflection",
    "rotation",
    "translation",
    "dilation",
}


class Predicate(NamedTuple):
    mods: Mods = ()
    complements: Phrases = ()
    passive: str = ""


def same(_: Span, value: T, *__: object) -> Built[T]:
    return 0, value


def second(_: Span, __: object, value: T) -> Built[T]:
    return 0, value


def listed(_: Span, value: T) -> Built[tuple[T, ...]]:
    return 0, (value,)


def next_clause(_: Span, before: tuple[Clause, ...], joint: str, clause: Clause) -> Built[Any]:
    fragment = clause.verb == "mention"
    if fragment and before[-1].verb == "unlabel":
        return None  # “hide the labels and the diagonals” asks for no diagonals
    idle = sum(_is_idle(each) for each in (before[-1], clause))
    return (1.5 if fragment else 0.3) + 2 * idle, (*before, clause)


def _is_idle(clause: Clause) -> bool:
    """A name on its own between clauses belongs to one of them."""
    last = clause.objects[-1] if clause.objects else None
    return clause.verb == "mention" and last is not None and not (last.noun or last.mods)


def next_statement(_: Span, before: tuple[Clause, ...], __: str, clause: Clause) -> Built[Any]:
    return 0.2, (*before, clause)


def stands_alone(phrases: Phrases) -> bool:
    return not any(
        phrase.noun in ("number", *frames.SIGNS) and not phrase.mods for phrase in phrases
    )


def fragment(span: Span, phrases: Phrases) -> Built[Clause]:
    return (0.9, Clause(span, "mention", phrases)) if stands_alone(phrases) else None


def supposed(span: Span, _: str, phrases: Phrases) -> Built[Clause]:
    return (0.5, Clause(span, "mention", phrases)) if stands_alone(phrases) else None


def continuation(span: Span, mods: Mods) -> Built[tuple[Clause, ...]]:
    return 4, (Clause(span, "continues", mods=mods),)


def sets_scene(mod: Mod) -> bool:
    """`In triangle ABC,` says what there is, and modifies nothing."""
    return mod.role in ("in", "for", "with", "such")


def with_front(span: Span, mods: Mods, clause: Clause) -> Built[Clause]:
    if any(not mod.args and not mod.clauses for mod in mods) or _is_cut(mods[-1], clause):
        return None
    if takes_name(mods[-1], clause):
        return None
    if (
        clause.verb in ("says", "is")
        and mods[0].role == "on"
        and mods[0].args[0].noun in frames.CORNERS
    ):
        mods = (mods[0]._replace(role="in"), *mods[1:])
    if not all(map(sets_scene, mods)) and any(_fit_clause(clause, mod) is None for mod in mods):
        return None
    return 0.3 + (clause.verb == "mention"), clause._replace(
        span=span, fronted=mods + clause.fronted
    )


def _is_cut(front: Mod, clause: Clause) -> bool:
    """Whether a verbless clause is just the end of the words before it: `if E is AB | a point`."""
    if clause.verb != "mention" or clause.span[0] > front.span[1] + 1 or clause.fronted:
        return False
    if front.role == "amount":  # twice | the radius
        return clause.objects[0].det == "the"
    is_named = any(not (arg.noun or arg.mods) for arg in front.args[1:][-1:])  # and E | a point
    return sets_scene(front) and (front.role == "such" or is_named or not clause.objects[0].det)


def condition(span: Span, _: str, clause: Clause, __: str) -> Built[Mods]:
    return 0.5, (Mod(span, "such", clauses=(clause,)),)


def gerund(_: Span, verb: str) -> Built[str]:
    return 0.8, verb


def bare_command(span: Span, verb: str) -> Built[Clause]:
    if verb == "restyle":
        return None
    costs = {"repeat": 0, "unlabel": 0, "no_labels": 0, "join": 1}
    return costs.get(verb, 2), Clause(span, verb)


def command(span: Span, verb: str, objects: Phrases) -> Built[Clause]:
    if any(map(is_compared, objects)) if verb == "ask" else not stands_alone(objects):
        return None
    if verb == "restyle":  # “make AB and the circle red” says more than “draw” would
        return (-0.3, Clause(span, verb, objects)) if _is_restyled(objects) else None
    if verb == "centre" and not (objects[0].noun or objects[0].det):
        return None  # “centre O” names a centre
    if verb == "ask" and any(
        o.names and m.role == "with"
        for o in objects
        for m in o.mods
        if not o.noun or o.noun == "angle"
    ):
        return None
    unnamed = verb == "name" and not all(
        o.names or any(m.role == "named" for m in o.mods) for o in objects
    )
    return 1.5 * unnamed, Clause(span, verb, objects)


def _is_restyled(objects: Phrases) -> bool:
    return bool(objects[-1].styles) and all(o.det != "a" and (o.det or o.names) for o in objects)


def command_after_mods(span: Span, verb: str, mods: Mods, objects: Phrases) -> Built[Clause]:
    if not all(mod.args or not mod.role for mod in mods) or not stands_alone(objects):
        return None
    if verb == "restyle":
        return None
    built = command_mods(span, Clause(span, verb, objects), mods)
    return built and (built[0] + 0.8, built[1])


def make_it(span: Span, verb: str, objects: Phrases, adjective: str) -> Built[Clause]:
    mod = Mod(span, f"is {adjective}")
    return (0.2, Clause(span, "says", objects, (mod,))) if verb == "make" and adjective else None


def _fit_clause(clause: Clause, mod: Mod) -> float | None:
    if mod.role in ("such", ""):
        return 0.3
    if is_taken(clause, mod):
        return None
    slots = VERBS[clause.verb][0] if clause.verb in VERBS else {}
    if (
        mod.role == "at"
        and any(phrase.noun == "angle" for phrase in clause.objects)
        and "at" in slots
    ):
        return None
    if mod.role == "with" and "with" in slots and all(arg.noun in slots for arg in mod.args):
        return -1.0
    if (
        mod.role in slots
        and (
            cost := frames.takes(
                slots[mod.role],
                mod,
                len(clause.objects) > 1 or any(o.size != 1 for o in clause.objects),
            )
        )
        is not None
    ):
        if mod.role == "to" and "named" in slots and "into" in slots and clause.verb != "join":
            return cost - 0.5
        return cost + (0.2 if any(other.role == mod.role for other in clause.mods) else -1.0)
    if "passes" not in slots and clause.verb not in ("says", "is"):
        return None
    heads = clause.complements or clause.objects
    if clause.verb == "says" and mod.role == "of" and clause.mods and "point" in kinds_of(heads[0]):
        return None  # in “D falls on point F of BC”, it is F that is on BC
    is_attribute = any(arg.noun in frames.ATTRIBUTES for arg in mod.args)
    if clause.verb == "says" and mod.role == "of" and clause.mods and is_attribute:
        return None  # in “c is inside a circle of radius 5”, the radius is not that of c
    costs = [fit(head._replace(count=2) if len(heads) > 1 else head, mod) for head in heads]
    if clause.verb == "says":
        return None if None in costs else min(cost or 0 for cost in costs) - 0.2
    return None if None in costs or not costs else max(cost or 0 for cost in costs) + 0.45


def command_mods(span: Span, clause: Clause, mods: Mods) -> Built[Clause]:
    if clause.verb == "make" and mods[0].role == "larger":  # make it 3 times bigger
        clause = clause._replace(verb="dilation")
    costs = [_fit_clause(clause, mod) for mod in mods]
    if None in costs:
        return None
    return sum(cost or 0 for cost in costs), clause._replace(span=span, mods=clause.mods + mods)


def command_mods_apart(span: Span, clause: Clause, joint: str, mods: Mods) -> Built[Clause]:
    again = clause.mods and mods[0].role == clause.mods[0].role and clause.verb in _GAPPING
    if again and "AND" in joint:  # reflect P in OA to get Q, and in OB to get R
        return gapped_command(span, clause, joint, clause.objects, mods)
    built = command_mods(span, clause, mods)
    return built and (built[0] + (0.3 if "AND" in joint else -0.2), built[1])


def gapped_command(
    span: Span, clause: Clause, _: str, objects: Phrases, mods: Mods
) -> Built[Clause]:
    if clause.verb not in _GAPPING or mods[0].role not in {mod.role for mod in clause.mods}:
        return None
    before = (*clause.before, clause._replace(before=()))
    built = command_mods(span, Clause(span, clause.verb, objects, before=before), mods)
    return built and (built[0] + 0.1, built[1])


def equation(span: Span, compared: Phrase) -> Built[Clause]:
    return 0, Clause(span, "says", (compared._replace(mods=()),), compared.mods)


def statement(span: Span, subjects: Phrases, predicate: Predicate) -> Built[Clause]:
    if any(s.noun == "number" for s in subjects) or any(
        map(is_compared, predicate.complements[1:])
    ):
        return None
    clause = Clause(
        span,
        predicate.passive or ("is" if predicate.complements else "says"),
        subjects,
        (),
        predicate.complements,
    )
    if len(subjects) > 1 and any(map(is_compared, subjects)):
        return None
    if is_compared(subjects[0]) and any(mod.role == "such" for mod in subjects[0].mods):
        return None  # in “KL = 7, so that the bisector meets LM”, it is not KL that meets it
    cost = 0.0
    if predicate.complements:
        left, right = kinds_of(subjects[0]), kinds_of(predicate.complements[0])
        is_spelled = not subjects[0].noun and "polygon" in left and right & {"straight", "arc"}
        if not left & right and "number" not in right and not is_spelled:
            return None
        sizes = [sum(phrase.size for phrase in side) for side in (subjects, predicate.complements)]
        cost = 1.5 if 0 not in sizes and sizes[0] != sizes[1] and "number" not in right else 0
    if not predicate.passive and _has_stray_place(predicate.mods):
        return None
    for mod in predicate.mods:
        if (
            more := 0 if mod.role.startswith(("is ", "not is ")) else _fit_clause(clause, mod)
        ) is None:
            return None
        cost, clause = cost + more, clause._replace(mods=(*clause.mods, mod))
    return cost, clause


def _has_stray_place(mods: Mods) -> bool:
    """In `meets BC at D`, the place is that of the meeting, and never the subject's."""
    return any(a.role in ("meet", "touch") and b.role in ("at", "on") for a, b in pairwise(mods))


def statement_apart(span: Span, subjects: Phrases, _: str, predicate: Predicate) -> Built[Clause]:
    built = statement(span, subjects, predicate)
    could_command = predicate.mods and predicate.mods[0].role in VERBS
    return built and (built[0] + (2.0 if could_command else 0.3), built[1])


def predicate_of_mods(_: Span, mods: Mods) -> Built[Predicate]:
    return 0, Predicate(mods)


def predicate_of_phrases(_: Span, __: str, phrases: Phrases) -> Built[Predicate]:
    first = phrases[0]
    if any(later.names and not first.names for later in phrases[1:]):
        return None  # in “X is a foot and M the midpoint”, M starts a clause
    is_adjective = first.noun in ("perpendicular", "parallel", "tangent") and not first.det
    is_cut = first.noun == "number" and first.values[0].times  # “is twice angle B”
    return 2.0 * (is_adjective and not first.plural) + 3 * is_cut, Predicate(complements=phrases)


def predicate_after_be(_: Span, __: str, mods: Mods) -> Built[Predicate]:
    bare = any(mod.role in ("amount", "where") for mod in mods)
    return None if bare else (1.5 * (mods[0].role == "such"), Predicate(mods))


def passive(_: Span, __: str, verb: str) -> Built[Predicate]:
    return -0.1, Predicate(passive=verb)


def passive_naming(span: Span, _: str, verb: str, names: Phrases) -> Built[Predicate]:
    return (0, Predicate(complements=names)) if verb == "name" else None


def _sizes_object(predicate: Predicate, mods: Mods) -> bool:
    """In `is parallel to CD = 6`, the length is that of CD."""
    args = predicate.mods[-1].args if predicate.mods else ()
    is_stroke = bool(args and args[-1].names and "straight" in kinds_of(args[-1]))
    return is_stroke and mods[0].role == "equal" and predicate.mods[-1].role not in COMPARISONS


def predicate_mods(span: Span, predicate: Predicate, mods: Mods) -> Built[Predicate]:
    is_stray = _sizes_object(predicate, mods)
    return None if is_stray else predicate_mods_apart(span, predicate, "", mods)


def predicate_mods_apart(_: Span, predicate: Predicate, __: str, mods: Mods) -> Built[Predicate]:
    so_far = Clause((0, 0), "is", complements=predicate.complements)
    relating = (mod for mod in mods if not mod.role.startswith(("is ", "not is ")))
    if predicate.complements and any(_fit_clause(so_far, mod) is None for mod in relating):
        return None
    if not predicate.passive and _has_stray_place(predicate.mods + mods):
        return None
    return 0.15, predicate._replace(mods=predicate.mods + mods)


def run_on(_: Span, predicate: Predicate, mods: Mods) -> Built[Predicate]:
    """`starts at A goes through B`"""
    if _sizes_object(predicate, mods):
        return None
    return 2.0, predicate._replace(mods=predicate.mods + mods)


def predicates(_: Span, first: Predicate, __: str, last: Predicate) -> Built[Predicate]:
    if last.passive or (first.complements and last.complements):
        return None
    return 0.1, Predicate(
        first.mods + last.mods, first.complements + last.complements, first.passive
    )


def is_compared(phrase: Phrase) -> bool:
    return any(mod.role in COMPARISONS for mod in phrase.mods)
