"""The meaning and cost of each rule for modifiers."""

from pager_live.planners.builtin import frames
from pager_live.planners.builtin.clause_rules import (
    Built,
    Mods,
    Phrases,
    Predicate,
    T,
    is_compared,
    stands_alone,
)
from pager_live.planners.builtin.frames import ATTRIBUTES, COMPARISONS, kinds_of
from pager_live.planners.builtin.seams import is_taken
from pager_live.planners.builtin.syntax import Amount, Clause, Mod, Phrase, Span

_PLACES = ("at", "in", "on")


def quality(span: Span, adjective: str) -> Built[Mods]:
    return 0.1, (Mod(span, f"is {adjective}"),)


def negated(span: Span, _: str, mods: Mods) -> Built[Mods]:
    return 0, tuple(mod._replace(span=span, role=f"not {mod.role}") for mod in mods)


def not_a(span: Span, _: str, phrase: Phrase) -> Built[Mods]:
    """`not a diameter`"""
    plain = phrase.det == "a" and not phrase.mods
    return (0, (Mod(span, f"not is {phrase.noun}"),)) if plain else None


def joined(_: Span, first: Mods, __: str, last: Mods) -> Built[Mods]:
    return 0, first + last


def link(span: Span, role: str) -> Built[Mods]:
    return 0.1, (Mod(span, role),)


def link_with(span: Span, role: str, args: Phrases) -> Built[Mods]:
    if args[0].det == "each other":
        return (
            (0, (Mod(span, role, mods=args[0].mods),))
            if len(args) == 1 and not args[0].mods
            else None
        )
    if role not in ("with", "equation") and any(map(is_compared, args[1:])):
        return None
    fresh = sum(arg.det == "a" != args[0].det for arg in args[1:])
    # What has a name needs no more words to tell it apart: they go with an earlier head.
    known: float = sum(
        bool(a.names)
        and "point"
        not in kinds_of(a._replace(noun=a.noun or "line") if a.names[0].kind == "any" else a)
        for a in args
        for m in a.mods
        if m.role not in ("extended", "as", "with", "of", "right_at", *COMPARISONS)
        if not (a.noun == "arc" and m.role in ("through", "not through", "opposite"))
        if a.names
    )
    known += sum(
        {"this": 2, "the": 0.3}.get(a.det, 0)
        for a in args
        for m in a.mods
        if m.role in ("at", "through", "from") and (a.noun, m.role) != ("angle", "at")
    )
    known += sum(
        {"this": 1, "the": 0.4}.get(a.det, 0)
        for a in args
        for m in a.mods
        if m.role in ("meet", "touch", "parallel", "perpendicular", "equidistant")
        or (m.role == "to" and a.noun in ("side", "arm", "line", "ray"))
    )
    known += 2 * (
        role != "with"
        and _opens_clause(args[-1])
        and role not in COMPARISONS
        and len(args) + len(args[-1].names) > 2
    )
    return 0.8 * fresh + 0.7 * known, (Mod(span, role, args),)


def link_after_mods(span: Span, role: str, mods: Mods, args: Phrases) -> Built[Mods]:
    return (
        None if any(mod.args for mod in mods) else link_mods(span, (Mod(span, role, args),), mods)
    )


def measured_link(span: Span, amount: Phrase, role: str, args: Phrases) -> Built[Mods]:
    if amount.noun == "*" and amount.parts[1].noun == "way" and role in ("from", "on"):
        return -0.3, (Mod(span, "way", args, amount=amount),)
    if role in ("greater", "less") and amount.noun == "number" and len(args) == 1:
        return -0.3, (Mod(span, role, args, amount=amount),)
    measures = amount.noun in ("number", "distance")
    if (
        role in ("off", "from", "on", "beyond", "above", "below", "left", "right")
        and measures
        and not amount.mods
    ):
        return -0.3, (
            Mod(span, "distant" if role in ("off", "from") else role, args, amount=amount),
        )
    return None


def qualified_link(span: Span, adjective: str, mods: Mods) -> Built[Mods]:
    """`externally tangent to c`"""
    if adjective in ("external", "internal") and mods[0].role == "touch":
        return link_mods(span, mods, (Mod(span, f"{adjective}ly"),))
    return None


def link_mods(span: Span, above: Mods, mods: Mods) -> Built[Mods]:
    costs = [frames.fit_under(above[-1], mod) for mod in mods]
    if None in costs or is_taken(above[-1], mods[0]):
        return None
    last = above[-1]._replace(span=(above[-1].span[0], span[1]), mods=above[-1].mods + mods)
    return sum(cost or 0 for cost in costs), (*above[:-1], last)


def link_again(span: Span, before: Mods, _: str, role: str, args: Phrases) -> Built[Mods]:
    """`at A and at a second point M`, `tangent to BC at D and to AB at E`"""
    last = before[-1]
    if role == "to" and last.role in ("touch", "parallel", "perpendicular") and last.args:
        return -0.5, (*before, Mod((args[0].span[0], span[1]), last.role, args))
    if not (role == last.role == "at" and last.args) or last.mods:
        return None
    return 0, (*before[:-1], last._replace(span=(last.span[0], span[1]), args=last.args + args))


def link_mods_apart(span: Span, above: Mods, _: str, mods: Mods) -> Built[Mods]:
    built = link_mods(span, above, mods)
    return built and (built[0] + 0.4, built[1])


def gapped(span: Span, before: Mods, _: str, args: Phrases, mods: Mods) -> Built[Mods]:
    if not before[-1].args or not before[-1].mods or _opens_clause(args[0]):
        return None
    is_echo = mods[0].role in (*_PLACES, *(mod.role for mod in before[-1].mods))
    if mods[0].args and not is_echo:
        return None  # in “meeting BC at K and a square outside ABC”, nothing meets the square
    built = link_mods(span, (*before, Mod((args[0].span[0], span[1]), before[-1].role, args)), mods)
    return built and (built[0] - 0.3, built[1])


def _opens_clause(phrase: Phrase) -> bool:
    return bool(phrase.names and phrase.names[-1].opens) or is_compared(phrase)


def adverb(span: Span, role: str) -> Built[Mods]:
    return (0.1 if role else 0.5), (Mod(span, role),)


def extent(span: Span, amount: Phrase, role: str) -> Built[Mods]:
    return (-0.3, (Mod(span, role, amount=amount),)) if amount.noun == "number" else None


def bare_amount(span: Span, amounts: tuple[Amount, ...]) -> Built[Mods]:
    if amounts[0].times:
        return None
    return 0.7 + 2 * amounts[0].spoken, (
        Mod(span, "amount", (Phrase(span, "number", values=amounts),)),
    )


def bare_ratio(
    span: Span, left: tuple[Amount, ...], sign: str, right: tuple[Amount, ...]
) -> Built[Mods]:
    parts = tuple(Phrase(span, "number", values=side) for side in (left, right))
    return (0.5, (Mod(span, "ratio", (Phrase(span, ":", parts=parts),)),)) if sign == ":" else None


def with_phrases(span: Span, _: str, args: Phrases) -> Built[Mods]:
    is_bare = any(
        not arg.noun and not arg.mods and arg.names[0].kind == "point" for arg in args if arg.names
    )
    return None if any(map(_is_cut_off, args)) else (1.0 * is_bare, (Mod(span, "with", args),))


def relative(span: Span, _: str, predicate: Predicate) -> Built[Mods]:
    if predicate.passive not in ("", "make"):
        return None
    said = tuple(
        Mod(c.span, "amount" if c.noun == "number" else "as", (c,)) for c in predicate.complements
    )
    return 0, said + predicate.mods or (Mod(span, ""),)  # “which is drawn” says nothing


def whose(span: Span, _: str, clauses: tuple[Clause, ...]) -> Built[Mods]:
    return 0, (Mod(span, "whose", clauses=clauses),)


def such(span: Span, word: str, clauses: tuple[Clause, ...]) -> Built[Mods]:
    if word == "where" and where(span, word, clauses[0]):
        return None
    return 0.2, (Mod(span, "such", clauses=clauses),)


def such_phrases(span: Span, _: str, phrases: Phrases) -> Built[Mods]:
    """`so that AB = 5`"""
    if not all(map(_says_something, phrases)) or not stands_alone(phrases):
        return None
    return 0.3, (Mod(span, "such", clauses=(Clause(span, "mention", phrases),)),)


def _says_something(phrase: Phrase) -> bool:
    """`the area of ABC` does not."""
    owned = phrase.noun in ATTRIBUTES and [mod.role for mod in phrase.mods] == ["of"]
    if owned and not any(arg.noun == "number" or arg.mods for arg in phrase.mods[0].args):
        return False
    return bool(phrase.mods) and not _is_cut_off(phrase)


def _is_cut_off(phrase: Phrase) -> bool:
    """In `an angle of 30° with AB at A`, it is not AB that is at A."""
    if phrase.noun or "point" in kinds_of(phrase) or [m.role for m in phrase.mods] != ["at"]:
        return False
    return all(arg.names and not arg.noun for arg in phrase.mods[0].args)


def where(span: Span, _: str, clause: Clause) -> Built[Mods]:
    meets = clause.verb == "says" and clause.mods[0].role in ("meet", "touch")
    if not meets or any(under.role == "at" for under in clause.mods[0].mods):
        return None
    return -0.3, (Mod(span, "where", clauses=(clause,)),)


def until(span: Span, role: str, clause: Clause) -> Built[Mods]:
    """`until it meets BC at D` says something of what is extended."""
    plain = clause.verb == "says" and clause.objects[0].det in ("it", "they")
    return (0, clause.mods) if role == "until" and plain else None


def determined_by(span: Span, _: str, makers: Phrase, role: str) -> Built[Mods]:
    """`the triangle which they form`"""
    return (0, (Mod(span, "made_by", (makers,)),)) if role in ("make", "enclose") else None


def floating(_: Span, det: str, said: T) -> Built[T]:
    """`all on the same side`, `each touches AB`"""
    return (0.2, said) if det in ("all", "both", "each") else None


def floating_mods(span: Span, det: str, mods: Mods) -> Built[Mods]:
    return floating(span, det, tuple(mod._replace(both=det == "both") for mod in mods))


def doing(span: Span, verb: str, objects: Phrases) -> Built[Mods]:
    """`naming the images P and Q`"""
    if verb not in ("name", "make") or not stands_alone(objects):
        return None
    return 0.6, (Mod(span, "such", clauses=(Clause(span, verb, objects),)),)


def attribute(span: Span, phrase: Phrase) -> Built[Mods]:
    told = (
        phrase.names
        or "same" in phrase.adjectives
        or phrase.values
        or any(
            m.role in ("equal", "at") or (m.role == "of" and m.args[0].noun == "number")
            for m in phrase.mods
            if m.args
        )
    )
    if phrase.noun not in ATTRIBUTES or phrase.det or not told:
        return None
    return 0.2, (Mod(span, "with", (phrase,)),)
