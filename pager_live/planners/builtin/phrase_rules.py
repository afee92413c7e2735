"""The meaning and cost of each rule for noun phrases."""

from typing import Any

from pager_live.planners.builtin.clause_rules import Built, Mods, Phrases, is_compared
from pager_live.planners.builtin.frames import ATTRIBUTES, NOUNS, fit, kinds_of
from pager_live.planners.builtin.modifier_rules import where
from pager_live.planners.builtin.seams import is_taken
from pager_live.planners.builtin.syntax import (
    Amount,
    Clause,
    Mod,
    Name,
    Phrase,
    Span,
    unknowns_under,
)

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
_DEFINITE = ("the", "this", "its", "their")


def next_phrase(_: Span, before: Phrases, joint: str, phrase: Phrase) -> Built[Phrases]:
    last = before[-1]
    if last.names and last.names[-1].closes and not (last.mods or phrase.noun):
        return None
    if phrase.noun == "one" and not (
        phrase.mods or phrase.adjectives or phrase.names or phrase.count
    ):
        return None
    is_lone = last.noun == "point" and last.size == len(last.names) == 1 and not last.mods
    is_told = phrase.det == "the" and phrase.mods and not (phrase.names or phrase.plural)
    if is_lone and is_told and "AND" not in joint and "point" in kinds_of(phrase):
        span = last.span[0], phrase.span[1]  # the point D, the reflection of A in M
        return 0.1, (*before[:-1], phrase._replace(span=span, names=last.names))
    alike = bool(kinds_of(last) & kinds_of(phrase)) or (
        last.noun in ATTRIBUTES and phrase.noun in ATTRIBUTES
    )
    if (last.noun == "number") != (phrase.noun == "number") and not unknowns_under((last, phrase)):
        return None
    bare = not phrase.noun and not phrase.det and not last.mods and last.names and alike
    bare = bare or (phrase.noun == "one" and not last.noun and not phrase.names)
    roles = [[mod.role for mod in side.mods] for side in (last, phrase)]
    cost = (0.15 if alike else 0.7) + (0.4 if bare or phrase.noun == "number" else 0)
    cost += 0.35 * any(
        p.names and not p.noun and not p.mods and p.names[0].kind == "any" for p in (last, phrase)
    )
    cost += bool(phrase.names and phrase.names[0].opens and not phrase.mods)
    cost += 2 * (phrase.det in ("they", "it") and "AND" not in joint)
    return cost - (0.25 if roles[0] and roles[0] == roles[1] else 0), (*before, phrase)


def number(span: Span, amounts: tuple[Amount, ...]) -> Built[Phrase]:
    return 0, Phrase(span, "number", values=amounts)


def named_formula(_: Span, *words: Any) -> Built[Phrase]:
    """`the ratio AB : BC`"""
    noun, formula = words[-2][0], words[-1]
    return (0, formula) if noun in ("ratio", "length", "size", "sum", "product") else None


def multiple(span: Span, amounts: tuple[Amount, ...], *rest: Any) -> Built[Phrase]:
    """`2AB`, `twice the radius`"""
    phrase: Phrase = rest[-1]
    measurable = kinds_of(phrase) & {"straight", "angle", "number"} and phrase.noun != "number"
    if (
        len(amounts) > 1
        or amounts[0].unit
        or not measurable
        or phrase.plural
        or is_compared(phrase)
    ):
        return None
    return 0.3, Phrase(span, "*", parts=(Phrase(span, "number", values=amounts), phrase))


def share(span: Span, amounts: tuple[Amount, ...], role: str, phrase: Phrase) -> Built[Phrase]:
    """`a third of AB`"""
    return multiple(span, amounts, phrase) if role == "of" else None


def arithmetic(span: Span, left: Phrase, sign: str, right: Phrase) -> Built[Phrase]:
    for side in (left, right):
        if (
            is_compared(side)
            or side.size > 1
            or not kinds_of(side) & {"straight", "angle", "number"}
        ):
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
    cost += 0.5 * is_compared(head)
    if head.mods and head.mods[-1].role in ("meet", "touch") and mods[0].role == "at":
        return None
    if is_taken(head, mods[0]):
        return None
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


def moved(span: Span, source: Phrase, verb: str) -> Built[Phrase]:
    """`P reflected in M`"""
    if verb not in ("reflection", "rotation", "translation", "dilation", "inversion"):
        return None
    return 0.8, Phrase(span, verb, "the", mods=(Mod(source.span, "of", (source,)),))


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
        or (names[0].opens and not head.det)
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
        not head.det and any(m.role == "of" for m in head.mods)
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
    det = "they" if word == "each" else word
    return 0.1, Phrase(span, det=det, plural=det == "they", each=word == "each")


def determined(span: Span, det: str, phrase: Phrase) -> Built[Phrase]:
    how, _, whose = det.partition(" ")
    if how == "each" and not phrase.plural and {"other", "second", "third"} & {*phrase.adjectives}:
        return None  # “every other vertex” skips some
    phrase, how = (phrase._replace(each=True), "all") if how == "each" else (phrase, how)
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
    return 0.05 + (sense[0] == "one"), Phrase(span, sense[0], plural=sense[1])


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
    miscounted = 0.5 if kind in ("point", "straight") and not plural else 1.0
    odd = miscounted * (plural != (len(names) > 1)) + 1.2 * (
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
    described = (
        phrase.noun == "one" and not phrase.adjectives and not phrase.count and not phrase.names
    )
    return -1.0 * described, phrase._replace(
        span=span, adjectives=(word,) * bool(word) + phrase.adjectives
    )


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
    return (
        (0.05 + name.opens, (*before, name))
        if (len(kinds) == 1 or kinds == {"any", "curve"}) and not before[-1].closes
        else None
    )


def next_name_listed(_: Span, before: tuple[Name, ...], __: str, name: Name) -> Built[Any]:
    return 0.05, (*before, name._replace(opens=False))


def next_amount(_: Span, before: tuple[Amount, ...], amount: Amount) -> Built[tuple[Amount, ...]]:
    is_count = before[-1].spoken and before[-1].term.head in ("1", "2") and not amount.spoken
    return None if is_count else (0.4, (*before, amount))  # “one 3 cm long”


def next_amount_apart(_: Span, before: tuple[Amount, ...], __: str, amount: Amount) -> Built[Any]:
    return 0.05, (*before, amount)


def dimensions(span: Span, before: tuple[Amount, ...], role: str, amount: Amount) -> Built[Any]:
    """`7 by 3`"""
    return (0, (*before, amount)) if role == "by" and len(before) == 1 else None
