"""Giving phrases their meaning. Every word of a phrase must be used, or the reading is dropped."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import (
    definite,
    descriptions,
    distribution,
    idle_words,
    naming,
    reference,
    styles,
    ties,
)
from pager_live.planners.builtin.discourse import Discourse, Mention
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import (
    COMPARISONS,
    CURVES,
    LIKENESS,
    NOUNS,
    RELATIONS,
    SIGNS,
    VERBS,
    borrowed,
    kinds_of,
)
from pager_live.planners.builtin.lists import inheriting
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Mod, Name, Phrase, Span
from pager_live.planners.builtin.use import Use, classes

T = TypeVar("T")
QUALITIES: dict[str, Callable[[Reader, list[Thing]], None]] = {}
ANYTHING = "thing,text"
_BOUNDED = ("segment", "side", "chord", "diagonal", "hypotenuse", "leg", "extension")


class Reader(Discourse):
    def clause(self, clause: Clause) -> None:
        for earlier in clause.before:
            self.clause(
                earlier._replace(fronted=clause.fronted, styles=earlier.styles or clause.styles)
            )
        self.verb = clause.verb
        self.is_dropping = "drop" in self.text[slice(*clause.span)].lower().split()
        asked = len(self.asked[-1])
        with self.reading(clause.span):
            VERBS[clause.verb][1](self, clause)
            if clause.styles:
                styles.apply_to_result(self, clause, self.asked[-1][asked:])

    def mention(self, phrase: Phrase, kinds: str = ANYTHING) -> list[Thing]:
        """A phrase that stands for itself: things to be drawn, or a quantity to be set or shown."""
        if is_quantity(phrase):
            MEASURING["state"](self, phrase)
            return []
        if (ranged := distribution.ranging(phrase)) and self.verb in ("make", "mention"):
            return distribution.for_each(self, phrase, kinds, *ranged)
        older = [thing for thing in self.sketch.things if thing.shown]
        found = self.things(phrase, kinds, asked=not styles.is_restyled(self, phrase))
        if self.verb == "make":
            definite.check_further(phrase, found, older)
        return found

    def every(self, phrases: Sequence[Phrase], kinds: str, asked: bool = False) -> list[Thing]:
        found: list[Thing] = []
        last: list[Thing] = []
        for phrase in inheriting(phrases):
            if asked and naming.is_apposed(self, last, phrase):
                naming.christen(self, last, [*phrase.names])
                continue
            last = self.mention(phrase, kinds) if asked else self.things(phrase, kinds)
            found += last
        if len(phrases) > 1:
            curves = [thing for thing in found if kind_class(thing) in CURVES]
            self.history += [curves] * (len({*map(kind_class, curves)}) > 1)
            for kind in dict.fromkeys(map(kind_class, found)):
                group = [thing for thing in found if kind_class(thing) == kind]
                self.history += [group] * (len(group) > 1)
                self.history += [group[-1:]] * (
                    len(group) > 1
                    and group[-1] == found[-1]
                    and phrases[-1].size == 1
                    and bool(phrases[-1].noun)
                )
            owners = (arg for mod in phrases[-1].mods for arg in mod.args)
            # After “two chords, and the bisector of each”, “they” are the bisectors.
            self.history += [last] * (len(last) > 1 and any(arg.det == "they" for arg in owners))
        return [thing.root for thing in found]

    def one(self, phrases: Sequence[Phrase], kinds: str) -> Thing:
        found = self.every(phrases, kinds)
        if len(found) != 1:
            raise Misread(
                f"one object is needed here, and there are {len(found)}",
                phrases[0].span if phrases else None,
            )
        return found[0]

    def things(self, phrase: Phrase, kinds: str, asked: bool = False) -> list[Thing]:
        """Words that are read twice, as a modifier shared by two heads is, mean the same both
        times.
        """
        if not asked:
            styles.check_known(self, phrase)
        known = [] if asked else [thing.root for thing in self.meant.get(phrase, [])]
        if not known or not all(kind_class(thing) in classes(kinds) for thing in known):
            self.meant[phrase] = known = self._things(phrase._replace(styles=()), kinds, asked)
        styles.apply(self, known, phrase.styles)
        return known

    def _things(self, phrase: Phrase, kinds: str, asked: bool) -> list[Thing]:
        with self.reading(phrase.span):
            if role := next(
                (
                    mod
                    for mod in phrase.mods
                    if mod.role == "as" and mod.args[0].noun not in ("", "point")
                ),
                None,
            ):
                rest = phrase._replace(mods=tuple(mod for mod in phrase.mods if mod != role))
                return self.identify([rest], role.args)
            ties.check_distance(phrase, self.text)
            ties.check_length(self.sketch, phrase)
            if compared := descriptions.ranked(self, phrase):
                return compared
            if "such" in phrase.adjectives and (like := self.phrases.get(phrase.noun)):
                own = {mod.role for mod in phrase.mods} | {"meet", "with", "such"}
                phrase = phrase._replace(
                    mods=(*(m for m in like.mods if m.role not in own), *phrase.mods)
                )
            if asked:
                phrase = _from_same_point(phrase, self.phrases)
                self.phrases.pop(phrase.noun, None)
                self.phrases[phrase.noun] = phrase
            known = len(self.sketch.by_id)
            use = Use(self, phrase, classes(kinds), asked)
            history = self.history
            self.history = [
                g for g in history if not isinstance(g, Mention) or g.at < phrase.span[0]
            ]
            found = reference.earlier(use)
            self.history = history
            stated = len(self.sketch.stated)
            fresh = found is None
            if found is None:
                found = use.made()
                definite.check_told(use, found, known)
            found = use.finish(found, fresh)
            if fresh and phrase.det in ("the", "this") and not asked and not phrase.names:
                found = [reference.absorbed(self.sketch, thing, known, stated) for thing in found]
            if fresh:
                definite.check_pointed(use, found, known)
            if phrase.each or not fresh:
                definite.check_count(phrase, found)
            idle_words.check(use, found)
            for thing in found:
                if kind_class(thing) not in use.kinds:
                    raise Misread(f"{thing} is a {thing.kind}, and does not fit here")
            new = [thing for thing in found if thing.id not in list(self.sketch.by_id)[:known]]
            if asked:
                self.asked[-1] += new
                self.named += found
            elif not phrase.mods and phrase.det != "a" and not self.host:
                words = self.sketch.words
                self.sketch.given += [
                    (t, words if len(found) == 1 else str(t))
                    for t in new
                    if _is_assumed(t, known, self.sketch)
                    and (phrase.names or not t.nouns - {t.kind, "triangle"})
                ]
            self.bounded += found * (phrase.noun in _BOUNDED)
            for thing, name in zip(found, phrase.names, strict=False):
                if thing.kind == "line" and len(name.points) == 2 and not thing.part("end"):
                    thing.parts["stretch"] = [naming.point(self, p) for p in name.points]
            self.history.append(Mention(found, phrase.span[0], phrase.size == 1))
            return found

    def identify(self, subjects: Sequence[Phrase], complements: Sequence[Phrase]) -> list[Thing]:
        """`M is the midpoint of AB`: the subjects become the names of the complements."""
        if not any(c.noun not in ("", "point") or c.mods for c in complements) or (
            all(c.names for c in complements) and not any(s.names for s in subjects)
        ):
            subjects, complements = (
                [c._replace(mods=()) for c in complements],
                [s.having(*(m for c in complements for m in c.mods)) for s in subjects],
            )
        names: list[Name] = []
        for subject in subjects:
            plain = subject.names and not subject.mods and not subject.adjectives
            if plain and subject.noun in (
                "",
                "point",
                "segment",
                "side",
                "angle",
                "triangle",
                "quadrilateral",
            ):
                names += subject.names
            else:
                wanted = ",".join(kinds_of(complements[0]) - {"number"}) or ANYTHING
                names += [naming.name_of(thing) for thing in self.things(subject, wanted)]
        found: list[Thing] = []
        for index, complement in enumerate(complements):
            share = len(names) if index == len(complements) - 1 else max(complement.size, 1)
            own, names = tuple(names[:share]), names[share:]
            det = (
                complement.det
                if complement.det in ("its", "their", "this", "it", "they", "where")
                else "is"
            )
            det = "a" if complement.det == "a" else det
            if complement.names:
                made = self.things(complement, ANYTHING, asked=True)
                found += naming.christen(self, made, list(own))
            else:
                named = complement._replace(names=own, det=det, plural=len(own) > 1, count=0)
                found += self.things(named, ANYTHING, asked=True)
        self.history.append(found)
        return found

    def relate(self, things: list[Thing], mod: Mod) -> None:
        things = [thing.root for thing in things]
        with self.reading(self._words_of(mod)):
            gives_role = any(under.role == "as" for arg in mod.args for under in arg.mods)
            if gives_role and mod.role in ("on", "of", "at", "about"):  # on AB as diameter
                mod = mod._replace(role="with")
            if mod.role.startswith(("is ", "not is ")):
                self.qualify(things, mod.role.replace("is ", "", 1))
            elif mod.role in ("with", "of", "whose", "such"):
                RELATIONS["point", "with"](self, things, mod)
            elif mod.role:
                relations = [RELATIONS.get((kind_class(thing), mod.role)) for thing in things]
                if None in relations or not things:
                    subject = ", ".join(map(str, things)) or "that"
                    raise Misread(f"“{self.text[slice(*mod.span)]}” cannot be said of {subject}")
                for relation in filter(None, dict.fromkeys(relations)):
                    if strays := borrowed(relation, mod):
                        raise Misread("I cannot tell what this belongs to", strays[0].span)
                    own = [t for t, r in zip(things, relations, strict=True) if r is relation]
                    relation(self, own, mod)

    def _words_of(self, mod: Mod) -> Span:
        """A fact's words are the modifier's, with those of the phrase that it is said of."""
        if not mod.span[1]:
            return self._span
        if mod.role in ("such", "whose"):
            return mod.span
        start = min(self._span[0], mod.span[0])
        return start, max(mod.span[1], self._span[1] if start == mod.span[0] else 0)

    def qualify(self, things: list[Thing], adjective: str) -> None:
        if adjective:
            if adjective.endswith(" sided") or adjective not in QUALITIES:
                raise Misread(
                    f"I do not know what “{adjective}” says of {', '.join(map(str, things))}"
                )
            QUALITIES[adjective](self, [thing.root for thing in things])

    def pairs(
        self, things: list[Thing], args: Sequence[T], in_turn: bool = True
    ) -> list[tuple[Thing, T]]:
        """`D and E on AB and AC` pairs off; `D and E on AB` gives each the same."""
        if len(things) == len(args) > 1 and (in_turn or self.respectively):
            return list(zip(things, args, strict=True))
        if len(things) > 1 and len(args) > 1 and in_turn:
            raise Misread(f"{len(things)} objects cannot be paired with {len(args)}")
        return [(thing, arg) for thing in things for arg in args]

    def numbers(self, phrases: Sequence[Phrase]) -> list[Term]:
        return [value for phrase in phrases for value in MEASURING["values"](self, phrase)]

    def number(self, phrases: Sequence[Phrase]) -> Term:
        found = self.numbers(phrases)
        if len(found) != 1:
            raise Misread(f"one number is needed here, and there are {len(found)}")
        return found[0]


MEASURING: dict[str, Callable[[Reader, Phrase], list[Term]]] = {}
"""Filled by `quantities`, which needs the reader as much as the reader needs it."""


def is_quantity(phrase: Phrase) -> bool:
    entry = NOUNS.get(phrase.noun)
    if phrase.noun in (*SIGNS, "number") or (entry and entry.measure and not entry.make):
        return True
    if not entry or not entry.measure or phrase.names or entry.kind == "angle":
        return False
    alike = "same" in phrase.adjectives or (
        phrase.noun == "radius" and LIKENESS & {*phrase.adjectives}
    )
    return is_sized(phrase) or bool(alike)


def is_sized(phrase: Phrase) -> bool:
    return bool(phrase.values) or any(
        mod.role in (*COMPARISONS, "long", "amount", "exceed", "ratio")
        or (mod.role == "of" and mod.args[0].noun == "number")
        for mod in phrase.mods
    )


def _from_same_point(phrase: Phrase, earlier: dict[str, Phrase]) -> Phrase:
    """After a line through X, `another parallel to AC` goes through X too."""
    lines, anchors = ("line", "parallel", "perpendicular"), {"through", "from", "at"}
    roles = {mod.role for mod in phrase.mods}
    last = next(reversed(earlier.values()), None)
    directed = phrase.noun in lines[1:] or roles & set(lines[1:])
    if "other" not in phrase.adjectives or not directed or roles & anchors:
        return phrase
    if last is None or last.noun not in lines:
        return phrase
    kept = (mod for mod in last.mods if mod.role in ("through", "from"))
    return phrase._replace(mods=(*kept, *phrase.mods))


def _is_assumed(thing: Thing, known: int, sketch: Sketch) -> bool:
    made_of = [part for part in sketch.ancestors(thing) or [thing] if part.is_free]
    return any(int(part.id[1:]) >= known for part in made_of)
