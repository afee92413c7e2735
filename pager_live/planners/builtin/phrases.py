"""The meaning of each grammar rule, with a cost for how unlikely it is. None rejects a reading."""

from typing import Any, NamedTuple, TypeVar

from pager_live.planners.builtin import frames
from pager_live.planners.builtin.frames import ATTRIBUTES, COMPARISONS, NOUNS, VERBS, fit, kinds_of
from pager_live.planners.builtin.syntax import Amount, Clause, Mod, Name, Phrase, Span

T = TypeVar("T")
Built = tuple[float, T] | None
Mods = tuple[Mod, ...]
Phrases = tuple[Phrase, ...]
DISTANCE = 0.002
"""For each letter between a modifier and its head: the nearest head that fits is the likeliest."""
_HEADLESS = {
    "original",
    "first",
    "second",
    "third",
    "other",
    "smaller",
    "larger",
    "new",
    "nearer",
    "farther",
    "left",
    "right",
    "upper",
    "lower",
}
_GAPPING = {
    "join",
    "extend",
    "bisect",
    "divide",
    "reflection",
    "rotation",
    "translation",
    "dilation",
}
_DEFINITE = ("the", "this", "its", "their")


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


# Clauses


def next_clause(_: Span, before: tuple[Clause, ...], joint: str, clause: Clause) -> Built[Any]:
    fragment = clause.verb == "mention"
    return (1.5 if fragment else 0.3), (*before, clause)


def next_statement(_: Span, before: tuple[Clause, ...], __: str, clause: Clause) -> Built[Any]:
    return 0.2, (*before, clause)


def _stands_alone(phrases: Phrases) -> bool:
    return not any(
        phrase.noun == "number" or (phrase.noun in frames.SIGNS and not phrase.mods)
        for phrase in phrases
    )


def fragment(span: Span, phrases: Phrases) -> Built[Clause]:
    return (0.9, Clause(span, "mention", phrases)) if _stands_alone(phrases) else None


def supposed(span: Span, _: str, phrases: Phrases) -> Built[Clause]:
    return (0.5, Clause(span, "mention", phrases)) if _stands_alone(phrases) else None


def continuation(span: Span, mods: Mods) -> Built[tuple[Clause, ...]]:
    return 4, (Clause(span, "continues", mods=mods),)


def with_front(span: Span, mods: Mods, clause: Clause) -> Built[Clause]:
    if any(not mod.args and not mod.clauses for mod in mods):
        return None
    sets_scene = all(mod.role in ("in", "for", "with", "such") for mod in mods)
    if not sets_scene and any(_fit_clause(clause, mod) is None for mod in mods):
        return None
    return 0.3 + (clause.verb == "mention"), clause._replace(
        span=span, fronted=mods + clause.fronted
    )


def condition(span: Span, _: str, clause: Clause, __: str) -> Built[Mods]:
    return 0.5, (Mod(span, "such", clauses=(clause,)),)


def gerund(_: Span, verb: str) -> Built[str]:
    return 0.8, verb


def bare_command(span: Span, verb: str) -> Built[Clause]:
    return (0 if verb == "repeat" else 2), Clause(span, verb)


def command(span: Span, verb: str, objects: Phrases) -> Built[Clause]:
    if not _stands_alone(objects):
        return None
    unnamed = verb == "name" and not all(
        o.names or any(m.role == "named" for m in o.mods) for o in objects
    )
    return 1.5 * unnamed, Clause(span, verb, objects)


def command_after_mods(span: Span, verb: str, mods: Mods, objects: Phrases) -> Built[Clause]:
    if not all(mod.args or not mod.role for mod in mods) or not _stands_alone(objects):
        return None
    built = command_mods(span, Clause(span, verb, objects), mods)
    return built and (built[0] + 0.8, built[1])


def make_it(span: Span, verb: str, objects: Phrases, adjective: str) -> Built[Clause]:
    mod = Mod(span, f"is {adjective}")
    return (
        (0.2, Clause(span, "says", objects, (mod,)))
        if verb in ("make", "colour") and adjective
        else None
    )


def _fit_clause(clause: Clause, mod: Mod) -> float | None:
    if mod.role in ("such", ""):
        return 0.3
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


def statement(span: Span, subjects: Phrases, predicate: Predicate) -> Built[Clause]:
    if any(subject.noun == "number" for subject in subjects):
        return None
    clause = Clause(
        span,
        predicate.passive or ("is" if predicate.complements else "says"),
        subjects,
        (),
        predicate.complements,
    )
    if len(subjects) > 1 and any(map(_compared, subjects)):
        return None
    cost = 0.0
    if predicate.complements:
        left, right = kinds_of(subjects[0]), kinds_of(predicate.complements[0])
        if not left & right and "number" not in right:
            return None
        sizes = [sum(phrase.size for phrase in side) for side in (subjects, predicate.complements)]
        cost = 1.5 if 0 not in sizes and sizes[0] != sizes[1] and "number" not in right else 0
    for mod in predicate.mods:
        if (
            more := 0 if mod.role.startswith(("is ", "not is ")) else _fit_clause(clause, mod)
        ) is None:
            return None
        cost, clause = cost + more, clause._replace(mods=(*clause.mods, mod))
    return cost, clause


def statement_apart(span: Span, subjects: Phrases, _: str, predicate: Predicate) -> Built[Clause]:
    built = statement(span, subjects, predicate)
    could_command = predicate.mods and predicate.mods[0].role in VERBS
    return built and (built[0] + (2.0 if could_command else 0.3), built[1])


def predicate_of_mods(_: Span, mods: Mods) -> Built[Predicate]:
    return 0, Predicate(mods)


def predicate_of_phrases(_: Span, __: str, phrases: Phrases) -> Built[Predicate]:
    return 0, Predicate(complements=phrases)


def predicate_after_be(_: Span, __: str, mods: Mods) -> Built[Predicate]:
    bare = any(mod.role in ("amount", "such", "where") for mod in mods)
    return None if bare else (0, Predicate(mods))


def is_not(span: Span, _: str, __: str, phrase: Phrase) -> Built[Predicate]:
    return (
        (0, Predicate((Mod(span, f"not is {phrase.noun}"),)))
        if phrase.det == "a" and not phrase.mods
        else None
    )


def passive(_: Span, __: str, verb: str) -> Built[Predicate]:
    return -0.1, Predicate(passive=verb)


def passive_naming(span: Span, _: str, verb: str, names: Phrases) -> Built[Predicate]:
    return (0, Predicate(complements=names)) if verb == "name" else None


def predicate_mods(_: Span, predicate: Predicate, mods: Mods) -> Built[Predicate]:
    return 0.15, predicate._replace(mods=predicate.mods + mods)


def run_on(_: Span, predicate: Predicate, mods: Mods) -> Built[Predicate]:
    """`starts at A goes through B`"""
    return 2.0, predicate._replace(mods=predicate.mods + mods)


def predicate_mods_apart(span: Span, predicate: Predicate, _: str, mods: Mods) -> Built[Predicate]:
    return predicate_mods(span, predicate, mods)


def predicates(_: Span, first: Predicate, __: str, last: Predicate) -> Built[Predicate]:
    if last.passive or (first.complements and last.complements):
        return None
    return 0.1, Predicate(
        first.mods + last.mods, first.complements + last.complements, first.passive
    )


# Modifiers


def quality(span: Span, adjective: str) -> Built[Mods]:
    return 0.1, (Mod(span, f"is {adjective}"),)


def negated(span: Span, _: str, mods: Mods) -> Built[Mods]:
    return 0, tuple(mod._replace(span=span, role=f"not {mod.role}") for mod in mods)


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
    fresh = sum(arg.det == "a" != args[0].det for arg in args[1:])
    # What has a name needs no more words to tell it apart: they go with an earlier head.
    known = sum(
        bool(a.names)
        and "point"
        not in kinds_of(a._replace(noun=a.noun or "line") if a.names[0].kind == "any" else a)
        for a in args
        for m in a.mods
        if m.role not in ("extended", "as", "with", "of", *COMPARISONS)
        if a.names
    )
    known += 0.3 * sum(
        a.det == "the" and m.role in ("at", "through", "from") for a in args for m in a.mods
    )
    return 0.8 * fresh + 0.7 * known, (Mod(span, role, args),)


def link_after_mods(span: Span, role: str, mods: Mods, args: Phrases) -> Built[Mods]:
    return (
        None if any(mod.args for mod in mods) else link_mods(span, (Mod(span, role, args),), mods)
    )


def measured_link(span: Span, amount: Phrase, role: str, args: Phrases) -> Built[Mods]:
    if amount.noun == "*" and amount.parts[1].noun == "way" and role in ("from", "on"):
        return -0.3, (Mod(span, "way", args, amount=amount),)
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
    if None in costs:
        return None
    last = above[-1]._replace(span=(above[-1].span[0], span[1]), mods=above[-1].mods + mods)
    return sum(cost or 0 for cost in costs), (*above[:-1], last)


def link_mods_apart(span: Span, above: Mods, _: str, mods: Mods) -> Built[Mods]:
    built = link_mods(span, above, mods)
    return built and (built[0] + 0.4, built[1])


def gapped(span: Span, before: Mods, _: str, args: Phrases, mods: Mods) -> Built[Mods]:
    if not before[-1].args or not before[-1].mods:
        return None
    built = link_mods(span, (*before, Mod((args[0].span[0], span[1]), before[-1].role, args)), mods)
    return built and (built[0] - 0.3, built[1])


def adverb(span: Span, role: str) -> Built[Mods]:
    return (0.1 if role else 0.5), (Mod(span, role),)


def extent(span: Span, amount: Phrase, role: str) -> Built[Mods]:
    return (-0.3, (Mod(span, role, amount=amount),)) if amount.noun == "number" else None


def bare_amount(span: Span, amounts: tuple[Amount, ...]) -> Built[Mods]:
    return 0.7 + 2 * amounts[0].spoken, (
        Mod(span, "amount", (Phrase(span, "number", values=amounts),)),
    )


def bare_ratio(
    span: Span, left: tuple[Amount, ...], sign: str, right: tuple[Amount, ...]
) -> Built[Mods]:
    parts = tuple(Phrase(span, "number", values=side) for side in (left, right))
    return (0.5, (Mod(span, "ratio", (Phrase(span, ":", parts=parts),)),)) if sign == ":" else None


def with_phrases(span: Span, _: str, args: Phrases) -> Built[Mods]:
    return 0, (Mod(span, "with", args),)


def relative(_: Span, __: str, predicate: Predicate) -> Built[Mods]:
    if predicate.passive not in ("", "make"):
        return None
    said = tuple(
        Mod(c.span, "amount" if c.noun == "number" else "as", (c,)) for c in predicate.complements
    )
    return 0, said + predicate.mods


def whose(span: Span, _: str, clauses: tuple[Clause, ...]) -> Built[Mods]:
    return 0, (Mod(span, "whose", clauses=clauses),)


def such(span: Span, word: str, clauses: tuple[Clause, ...]) -> Built[Mods]:
    if word == "where" and where(span, word, clauses[0]):
        return None
    return 0.2, (Mod(span, "such", clauses=clauses),)


def such_phrases(span: Span, _: str, phrases: Phrases) -> Built[Mods]:
    """`so that AB = 5`"""
    if not all(phrase.mods for phrase in phrases) or not _stands_alone(phrases):
        return None
    return 0.3, (Mod(span, "such", clauses=(Clause(span, "mention", phrases),)),)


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
    return (0.2, said) if det in ("all", "both") else None


def doing(span: Span, verb: str, objects: Phrases) -> Built[Mods]:
    """`naming the images P and Q`"""
    if verb not in ("name", "make") or not _stands_alone(objects):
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


# Noun phrases


def next_phrase(_: Span, before: Phrases, joint: str, phrase: Phrase) -> Built[Phrases]:
    last = before[-1]
    if phrase.noun == "one" and not (
        phrase.mods or phrase.adjectives or phrase.names or phrase.count
    ):
        return None
    alike = bool(kinds_of(last) & kinds_of(phrase)) or (
        last.noun in ATTRIBUTES and phrase.noun in ATTRIBUTES
    )
    if (last.noun == "number") != (phrase.noun == "number"):
        return None
    bare = not phrase.noun and not phrase.det and not last.mods and last.names and alike
    bare = bare or (phrase.noun == "one" and not last.noun and not phrase.names)
    roles = [[mod.role for mod in side.mods] for side in (last, phrase)]
    cost = (0.15 if alike else 0.7) + (0.4 if bare or phrase.noun == "number" else 0)
    cost += 0.35 * any(
        p.names and not p.noun and not p.mods and p.names[0].kind == "any" for p in (last, phrase)
    )
    cost += 2 * (phrase.det in ("they", "it") and "AND" not in joint)
    return cost - (0.25 if roles[0] and roles[0] == roles[1] else 0), (*before, phrase)


def number(span: Span, amounts: tuple[Amount, ...]) -> Built[Phrase]:
    return 0, Phrase(span, "number", values=amounts)


def multiple(span: Span, amounts: tuple[Amount, ...], *rest: Any) -> Built[Phrase]:
    """`2AB`, `twice the radius`"""
    phrase: Phrase = rest[-1]
    measurable = kinds_of(phrase) & {"straight", "angle", "number"} and phrase.noun != "number"
    if len(amounts) > 1 or amounts[0].unit or not measurable or phrase.plural or _compared(phrase):
        return None
    return 0.3, Phrase(span, "*", parts=(Phrase(span, "number", values=amounts), phrase))


def share(span: Span, amounts: tuple[Amount, ...], role: str, phrase: Phrase) -> Built[Phrase]:
    """`a third of AB`"""
    return multiple(span, amounts, phrase) if role == "of" else None


def _compared(phrase: Phrase) -> bool:
    return any(mod.role in COMPARISONS for mod in phrase.mods)


def arithmetic(span: Span, left: Phrase, sign: str, right: Phrase) -> Built[Phrase]:
    for side in (left, right):
        if _compared(side) or side.size > 1 or not kinds_of(side) & {"straight", "angle", "number"}:
            return None
    if right.noun in ("+", "-", ":") or (sign == "/" and left.noun in ("+", "-", ":")):
        return None
    parts = left.parts if sign == ":" == left.noun else (left,)
    return -0.2, Phrase(span, sign, parts=(*parts, right))


def place(span: Span, word: str, clause: Clause) -> Built[Phrase]:
    built = where(span, word, clause)
    return built and (0.8, Phrase(span, "point", "where", mods=built[1]))


def modified(span: Span, head: Phrase, mods: Mods) -> Built[Phrase]:
    cost = DISTANCE * (head.span[1] - head.span[0])
    for mod in mods:
        if (more := 0.2 if mod.role.startswith(("is ", "not is ")) else fit(head, mod)) is None:
            return None
        cost, head = cost + more, head.having(mod) if mod.role else head
    return cost + 0.6 * (head.det in ("it", "they")), head._replace(span=span)


def modified_apart(span: Span, head: Phrase, joint: str, mods: Mods) -> Built[Phrase]:
    if "AND" in joint and not (head.mods or head.values or mods[0].role == "with"):
        return None
    built = modified(span, head, mods)
    # After a comma or `and`, a modifier goes with its like, or back to the first head.
    return built and (built[0] + 0.25 - 2 * DISTANCE * (head.span[1] - head.span[0]), built[1])


def qualified(span: Span, head: Phrase, *rest: Any) -> Built[Phrase]:
    built = modified(span, head, rest[-1])
    return (
        None
        if not built or head.noun == "number" or head.det in ("it", "they")
        else (built[0] + 0.9, built[1])
    )


def named(span: Span, head: Phrase, names: tuple[Name, ...]) -> Built[Phrase]:
    """`the point where they meet O`"""
    kinds = kinds_of(Phrase(span, names=names))
    if (
        head.names
        or head.noun == "number"
        or (head.noun in NOUNS and not head.mods and head.noun != "one" and not head.values)
    ):
        return None
    if not kinds & kinds_of(head) and names[0].kind != "text":
        return None
    return 0.7 + 0.8 * (head.size not in (0, len(names))), head._replace(span=span, names=names)


def named_apart(span: Span, head: Phrase, _: str, names: tuple[Name, ...]) -> Built[Phrase]:
    if (
        head.names
        or head.noun in ("number", "")
        or not kinds_of(Phrase(span, names=names)) & kinds_of(head)
    ):
        return None
    counted = head.det != "the" and head.size == len(names) and "any" not in head.adjectives
    return (-0.1 if counted else 0.6) + 0.8 * (head.size not in (0, len(names))), head._replace(
        span=span, names=names
    )


def apposed(span: Span, names: tuple[Name, ...], *rest: Any) -> Built[Phrase]:
    """`M, the midpoint of AB`"""
    head: Phrase = rest[-1]
    told = head.det in (*_DEFINITE, "a", "where") or (
        not head.det and any(m.role == "of" for m in head.mods) and len(rest) == 1
    )
    if head.names or not told or head.size not in (0, len(names)):
        return None
    if not kinds_of(Phrase(span, names=names)) & kinds_of(head):
        return None
    return 0.1 + 0.5 * (head.det == "a"), head._replace(span=span, names=names)


def bare_names(span: Span, names: tuple[Name, ...]) -> Built[Phrase]:
    return 0.5 * (names[0].label == "a"), Phrase(span, names=names)


def determined_names(span: Span, det: str, names: tuple[Name, ...]) -> Built[Phrase]:
    return (0, Phrase(span, names=names)) if det in ("both", "all") and len(names) > 1 else None


def described_names(span: Span, word: str, names: tuple[Name, ...]) -> Built[Phrase]:
    plain = names[0].equation or names[0].kind == "polygon"
    return (0.5, Phrase(span, names=names, adjectives=(word,) * bool(word))) if plain else None


def possessed(span: Span, owner: Phrase, _: str, phrase: Phrase) -> Built[Phrase]:
    return modified(span, phrase._replace(det="the"), (Mod(owner.span, "of", (owner,)),))


def place_of(span: Span, head: Phrase, clause: Clause) -> Built[Phrase]:
    """`the places it meets the axis`"""
    built = (
        where(span, "", clause)
        if head.noun == "point" and head.det == "the" and not head.names
        else None
    )
    return built and (0.6, head._replace(span=span).having(*built[1]))


def pronoun(span: Span, word: str) -> Built[Phrase]:
    if word == "another":
        return 0.3, Phrase(span, "one", "a", adjectives=("other",))
    return 0.1, Phrase(span, det=word, plural=word == "they")


def determined(span: Span, det: str, phrase: Phrase) -> Built[Phrase]:
    how, _, whose = det.partition(" ")
    count = 2 if how in ("both", "pair") else 1 if how == "one" else phrase.count
    adjectives = phrase.adjectives + ("other",) * (how == "another") + ("any",) * (how == "one")
    det = whose or {"all": "the", "both": "the", "one": "the", "pair": "a", "another": "a"}.get(
        how, how
    )
    plural = how != "one" and (phrase.plural or how in ("all", "both", "pair"))
    cost = 1.5 if how == "a" and phrase.plural and not phrase.count else 0
    return cost, phrase._replace(
        span=span, det=det, count=count, plural=plural, adjectives=adjectives
    )


def all_of(span: Span, det: str, count: int, role: str, phrase: Phrase) -> Built[Phrase]:
    """`all four of its sides`"""
    return some_of(span, count, role, phrase) if det == "all" else None


def some_of(span: Span, count: int, role: str, phrase: Phrase) -> Built[Phrase]:
    if role != "of" or not phrase.plural or phrase.det not in (*_DEFINITE, "they") or count < 2:
        return None
    return 0, phrase._replace(span=span, count=count, adjectives=(*phrase.adjectives, "some"))


def noun(span: Span, sense: tuple[str, bool]) -> Built[Phrase]:
    return 0.05, Phrase(span, sense[0], plural=sense[1])


def noun_named(span: Span, sense: tuple[str, bool], names: tuple[Name, ...]) -> Built[Phrase]:
    word, plural = sense
    kind, given = NOUNS[word].kind, names[0].kind
    if (kind == "point" and given in ("straight", "polygon", "text")) or (
        (given == "text") != (kind == "text") and kind != "text"
    ):
        return (
            None
            if word not in ("vertex", "point") or given == "text"
            else (
                1,
                Phrase(
                    span,
                    word,
                    plural=plural,
                    names=tuple(Name((p,), p) for n in names for p in n.points),
                ),
            )
        )
    if given == "point" and kind in ("polygon", "straight") and len(names) > 1 and not plural:
        corners = Phrase(span, "vertex" if kind == "polygon" else "end", plural=True, names=names)
        return 0.3, Phrase(span, word, mods=(Mod(span, "with", (corners,)),))
    odd = (plural != (len(names) > 1)) + 1.2 * (
        given == "point" and kind in ("straight", "polygon") and not names[0].at and word != "line"
    )
    return 1.0 * odd + 0.6 * (names[0].label == "a"), Phrase(span, word, plural=plural, names=names)


def noun_valued(span: Span, sense: tuple[str, bool], amounts: tuple[Amount, ...]) -> Built[Phrase]:
    word, plural = sense
    if not NOUNS[word].measure:
        return None
    return 0.5 * (len(amounts) > 1 and not plural), Phrase(
        span, word, plural=plural, values=amounts
    )


def headless(span: Span, word: str) -> Built[Phrase]:
    return (0.6, Phrase(span, "one", adjectives=(word,))) if word in _HEADLESS else None


def headless_count(span: Span, count: int) -> Built[Phrase]:
    return (1.6, Phrase(span, "one", count=count, plural=True)) if count > 1 else None


def adjective(span: Span, word: str, phrase: Phrase) -> Built[Phrase]:
    return 0, phrase._replace(span=span, adjectives=(word,) * bool(word) + phrase.adjectives)


def adjective_apart(span: Span, word: str, joint: str, phrase: Phrase) -> Built[Phrase]:
    return adjective(span, word, phrase) if phrase.adjectives else None


def counted(span: Span, count: int, phrase: Phrase) -> Built[Phrase]:
    if phrase.count or (count > 1) != phrase.plural:
        return None
    return 0, phrase._replace(
        span=span, count=count, adjectives=phrase.adjectives + ("any",) * (count == 1)
    )


def sized(span: Span, amounts: tuple[Amount, ...], phrase: Phrase) -> Built[Phrase]:
    """`a 60° angle`, `a 3 4 5 triangle`"""
    if (
        phrase.values
        or NOUNS[phrase.noun].kind in ("point", "any")
        or (len(amounts) == 1 and not amounts[0].unit)
    ):
        return None
    return 0.2, phrase._replace(span=span, values=amounts)


def next_name(_: Span, before: tuple[Name, ...], name: Name) -> Built[tuple[Name, ...]]:
    alike = before[-1].kind == name.kind and name.kind in ("point", "any")
    return (0.5, (*before, name)) if alike else None


def next_name_apart(
    _: Span, before: tuple[Name, ...], joint: str, name: Name
) -> Built[tuple[Name, ...]]:
    kinds = {before[-1].kind, name.kind}
    return (0.05, (*before, name)) if len(kinds) == 1 or kinds == {"any", "curve"} else None


def next_amount(_: Span, before: tuple[Amount, ...], amount: Amount) -> Built[tuple[Amount, ...]]:
    return 0.4, (*before, amount)


def next_amount_apart(_: Span, before: tuple[Amount, ...], __: str, amount: Amount) -> Built[Any]:
    return 0.05, (*before, amount)


def dimensions(span: Span, before: tuple[Amount, ...], role: str, amount: Amount) -> Built[Any]:
    """`7 by 3`"""
    return (0, (*before, amount)) if role == "by" and len(before) == 1 else None
