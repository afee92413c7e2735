"""One phrase while it is being read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pager_live.geometry.formula import Term, constant
from pager_live.planners.builtin import (
    definite,
    figures,
    naming,
    plurals,
    reference,
    salience,
    ties,
)
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import NOUNS, Noun, frame, kinds_of
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Amount, Misread, Mod, Name, Phrase

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader

_SPREADING = ("through", "centred", "about", "at", "inscribed", "circumscribed")
_TURN = {
    "centred": -2,
    "about": -2,
    "at": 1,
    "order": 1,
    "through": -1,
    "from": -1,
    "such": 1,
    "whose": 1,
}
"""Modifiers are read in this order, so that those that place a thing come first."""
_SHARED = {
    *("end", "start", "tip", "midpoint", "vertex", "apex", "peak", "focus"),
    *("centroid", "circumcentre", "incentre", "orthocentre"),
}
"""Points that belong to one object each, so that one name for several makes them coincide."""


def classes(kinds: str) -> set[str]:
    return set(frame(f"x:{kinds}")["x"])


class Use:
    """One phrase while it is being read. A noun takes the words that it needs, and
    leaves the rest.
    """

    def __init__(self, reader: Reader, phrase: Phrase, kinds: set[str], asked: bool) -> None:
        self.reader, self.sketch, self.phrase = reader, reader.sketch, phrase
        self.kinds, self.asked = kinds, asked
        reader.read.add(phrase.span)
        self.names, self.adjectives = list(phrase.names), list(phrase.adjectives)
        self.values = [amount.term for amount in phrase.values]
        self.units = {amount.unit for amount in phrase.values}
        self.taken: list[Thing] = []
        self.placing: list[Thing] = []
        """Those of the taken things that do more than tell which one is meant."""
        self.wholes: list[Thing] = []
        """What the noun was found to be a part of."""
        self.mods: list[Mod] = []
        for mod in phrase.mods:
            if mod.role in ("of", "amount") and mod.args and mod.args[0].noun == "number":
                self.values += [amount.term for arg in mod.args for amount in arg.values]
                self.units |= {amount.unit for arg in mod.args for amount in arg.values}
            elif mod.role == "latest":
                self.adjectives.append("new")
            elif mod.role == "where" and phrase.noun in ("tangent", "perpendicular"):
                self.mods.append(
                    Mod(mod.span, "at", (Phrase(mod.span, "point", "where", mods=(mod,)),))
                )
            elif (
                mod.role == "named"
                and not self.names
                and all(arg.names and not arg.mods and not arg.noun for arg in mod.args)
            ):
                self.names = [name for arg in mod.args for name in arg.names]
            else:
                self.mods.append(mod)
        self.noun = phrase.noun or (naming.noun_for(self, self.names[0]) if self.names else "")
        if any(mod.role == "where" for mod in self.mods):
            self.noun = "point"
        whole = self.noun in NOUNS and NOUNS[self.noun].kind in ("polygon", "angle", "straight")
        if (
            whole
            and phrase.size == 1 < len(self.names)
            and all(len(n.points) == 1 and not n.at for n in self.names)
        ):
            self.names = [
                Name(tuple(name.points[0] for name in self.names))
            ]  # a triangle called U V W

    @property
    def count(self) -> int:
        """How many things to make: as many as are named, counted or told apart; 0 if not said."""
        spread = [
            mod for mod in self.mods if mod.role in _SPREADING and any(arg.each for arg in mod.args)
        ]
        if spread and not self.names and not self.phrase.count and self.phrase.det != "the":
            return len(self.reader.every(spread[0].args, "thing"))
        if self.names or self.phrase.count or not self.phrase.plural:
            return len(self.names) or self.phrase.count or 1
        sizes = [
            sum(arg.size for arg in mod.args)
            for mod in self.mods
            if mod.role not in ("with", "of", "meet", "touch")
        ]
        sizes += [
            len(a.names) or len(a.values)
            for mod in self.mods
            if mod.role in ("with", "of")
            for a in mod.args
            if a.plural and a.noun in ("centre", "radius", "diameter", "length")
        ]
        return most if (most := max(sizes, default=0)) > 1 else 0

    def has(self, *adjectives: str) -> bool:
        found = [word for word in self.adjectives if word in adjectives]
        self.adjectives = [word for word in self.adjectives if word not in adjectives]
        return bool(found)

    def mod(self, roles: str, kinds: str = "") -> Mod | None:
        """Takes the first modifier with one of these roles whose arguments are of these kinds."""
        for mod in self.mods:
            fits = not kinds or (
                mod.args and all(self._could_be(arg, classes(kinds)) for arg in mod.args)
            )
            if mod.role.replace("not ", "not_") in roles.split() and fits:
                self.mods.remove(mod)
                self.mods += mod.mods
                return mod
        return None

    def _could_be(self, phrase: Phrase, kinds: set[str]) -> bool:
        if (
            phrase.names
            and not phrase.noun
            and (known := naming.lookup(self.reader, phrase.names[0]))
        ):
            return kind_class(known) in kinds
        return bool(kinds_of(phrase) & kinds)

    def take(self, roles: str, kinds: str) -> list[Thing]:
        found: list[Thing] = []
        with self.reader.describing([]):
            while mod := self.mod(roles, kinds):
                for before in (
                    self.mods if any(arg.det in ("the", "it") for arg in mod.args) else ()
                ):
                    if (
                        before.span < mod.span
                        and before.role in ("from", "through", "at")
                        and before.args
                        and self._could_be(before.args[0], {"point"})
                    ):
                        self.reader.every(before.args, "point")
                history = self.reader.history
                if self.taken and any(arg.det in ("it", "this") for arg in mod.args):
                    self.reader.history = self.reader.history_without(self.taken)
                found += self.reader.every(mod.args, kinds)
                self.reader.history = history
                self.taken += found
                self.placing += found if mod.role != "opposite" else []
        return found

    def attribute(self, *nouns: str) -> Phrase | None:
        """Takes `radius 3` out of `with centre O and radius 3`."""
        for index, mod in enumerate(self.mods):
            for arg in mod.args if mod.role in ("with", "of") else ():
                role = next((m.args[0].noun for m in arg.mods if m.role == "as"), None)
                if (role or arg.noun) in nouns:
                    rest = tuple(other for other in mod.args if other != arg)
                    self.mods[index : index + 1] = [mod._replace(args=rest)] if rest else []
                    return arg._replace(mods=tuple(m for m in arg.mods if m.role != "as"))
        return None

    def mentions(self, *nouns: str) -> bool:
        args = (arg for mod in self.mods for arg in mod.args)
        return any(
            p.noun in nouns
            for arg in args
            for p in (arg, *(a for m in arg.mods if m.role == "as" for a in m.args))
        )

    def owners(
        self, kinds: str, roles: str = "of in", having: Sequence[Thing] = (), make: str = ""
    ) -> list[Thing]:
        """What this is a part of: as the phrase says, or else the likeliest thing mentioned."""
        self.wholes = self._owners(kinds, roles, having, make)
        return self.wholes

    def owner(self, kinds: str, make: str = "") -> Thing:
        first, *others = self.owners(kinds, make=make)
        if others:
            raise Misread("ask for this of one shape at a time")
        return first

    def _owners(self, kinds: str, roles: str, having: Sequence[Thing], make: str) -> list[Thing]:
        if found := self.take(roles, kinds):
            return found
        wanted = classes(kinds)
        if (
            self.phrase.det == "the"
            and self.noun in ("vertex", "side", "centre")
            and (which := [w for w in ("first", "original", "image", "new") if self.has(w)])
        ):
            shapes = [t for t in self.sketch.things if t.shown and kind_class(t) in wanted]
            return shapes[:1] if which[0] in ("first", "original") else shapes[-1:]
        hosts = [thing for thing in self.reader.host if kind_class(thing) in wanted]
        too_few = len(hosts) == 1 and self.phrase.plural and self.noun == "centre"
        if hosts and not too_few:
            return hosts
        if not having and (made := plurals.owners(self, wanted)):
            return made
        several = self.phrase.det == "their" or too_few
        if found := salience.salient(self.reader, wanted, several, having):
            if self.phrase.det == "its":
                definite.check_skipped(self.reader, found[0], wanted)
            if not (having or found[1:]):
                definite.note_owner(self, found[0])
            is_round = "circle" in wanted and self.noun not in ("midpoint", "length")
            return [whole for t in found for whole in (t.part("circle") * is_round or [t])]
        if not make:
            raise Misread(f"it does not say what “{self.sketch.words}” belongs to")
        return self.reader.things(Phrase(self.phrase.span, make, "the"), kinds)

    def points(self) -> list[list[Thing]]:
        """Takes names such as AB and CD, as their points."""
        if not self.names or any(len(name.points) < 2 for name in self.names):
            return []
        names, self.names = self.names, []
        return [[naming.point(self.reader, letter) for letter in name.points] for name in names]

    def made(self) -> list[Thing]:
        entry = NOUNS.get(self.noun)
        if entry is None or entry.make is None:
            raise Misread(f"“{self.sketch.words}” is not something that can be drawn here")
        before = len(self.sketch.things)
        refers = self.phrase.det == "this" or (
            self.phrase.det in ("the", "") and not self.asked and before
        )
        is_stroke = self.phrase.det == "the" and self.noun in ("line", "segment", "ray", "vector")
        if (
            (refers or (is_stroke and before and not self.adjectives))
            and not (
                self.names
                or self.mods
                or self.values
                or entry.owners
                or self.noun in reference.PARTS
                or (self.phrase.plural and not self.phrase.det)
            )
            and self.noun not in ("point", "one", "unit_circle")
            and entry.kind != "polygon"
        ):
            raise Misread(f"I cannot tell which {self.noun} is meant")
        if (
            self.phrase.det == "this"
            and not self.names
            and self.noun in ("focus", "directrix", "centre")
            and self.reader.host
        ):
            return self._pointed_at(entry)
        unplaced = (
            self.noun in ("chord", "tangent", "secant", "diameter", "parallel", "perpendicular")
            and refers
        )
        unplaced = unplaced and not any(thing.op == "semicircle" for thing in self.sketch.things)
        if (
            (self.phrase.det == "this" or unplaced)
            and not self.names
            and not self.mods
            and not self.adjectives
            and self.noun != "point"
            and entry.kind != "polygon"
            and not self.reader.host
        ):
            raise Misread(f"I cannot tell which {self.noun} is meant")
        if (
            self.phrase.det in ("its", "their")
            and not entry.owners
            and not self.names
            and self.noun not in ("line", "circle")
        ):
            raise Misread(f"I do not know what is meant by its {self.noun}")
        one_letter = len(self.names) == 1 and self.names[0].label
        if self.phrase.det in ("the", "its", "their") and self.phrase.plural and one_letter:
            raise Misread(f"{self.names[0]} is one name for several objects")
        found: list[Thing] = entry.make(self)
        plurals.check_several(self, found)
        if self.noun in _SHARED and self.names and self.wholes[1:]:
            found = self._shared(found)
        if self.has("any") and len(found) > 1 and not self.phrase.plural:
            found = found[:1]
        wanted = len(self.names) or self.phrase.count
        if (
            wanted
            and len(found) > wanted
            and not (self.noun == "centre" and one_letter)  # two circles with centre O
            and (self.has("some") or self.phrase.det not in ("the", "its", "their"))
        ):
            found = found[:wanted]
        if self.phrase.count and len(found) != self.phrase.count:
            raise Misread(f"it speaks of {self.phrase.count}, and there are {len(found)}")
        for thing in found:
            thing.root.nouns.add(self.noun)
        return found

    def _shared(self, found: list[Thing]) -> list[Thing]:
        """In `two segments with endpoint A`, each of them has A."""
        count = len(self.names)
        are_foci = self.noun == "focus" and len(found) == count * len(self.wholes)
        if count > 1 and not are_foci:
            if len(found) > count:
                raise Misread("it does not say which of these points belongs to which object")
            return found
        self.has("common", "same")
        part = Phrase(self.phrase.span, self.noun, plural=count > 1, names=tuple(self.names))
        for whole in self.wholes:
            with self.reader.describing([whole]):
                own = Use(self.reader, part, self.kinds, self.asked)
                found = own.finish(own.made(), fresh=False)
        return found

    def _pointed_at(self, entry: Noun) -> list[Thing]:
        """`with that focus`: the point last mentioned is to be the focus."""
        assert entry.make is not None
        earlier = [
            t.root
            for group in self.reader.history[::-1]
            for t in group
            if kind_class(t) == entry.kind
        ]
        earlier = [
            t
            for t in earlier
            if not any(t in figures.points_on(self.sketch, host) for host in self.reader.host)
        ]
        return [
            self.sketch.merge(own, old) for own, old in zip(entry.make(self), earlier, strict=False)
        ]

    def finish(self, found: list[Thing], fresh: bool) -> list[Thing]:
        """Names the things, and says of them all that the noun has left."""
        reader, sketch = self.reader, self.sketch
        newest = [thing for thing in found if fresh and thing.is_free]
        found = naming.christen(reader, found, self.names)
        newest = [thing for thing in newest if not thing.merged or thing.root.id == thing.id]
        for thing in found:
            if self.asked or not (thing.kind == "angle" or thing.nouns & {"extension", "unseen"}):
                sketch.show(thing)
        if self.has("other", "second", "third", "fourth", "distinct", "new", "such") and fresh:
            peers = [
                t for t in sketch.things if self.noun in t.nouns and t.shown and t not in found
            ]
            for thing in found:
                for peer in (peer for peer in peers if peer.kind == thing.kind):
                    sketch.say("distinct", thing, peer)
        self.has("any", "first", "some", "original")
        if "cyclic" in self.adjectives and any(
            mod.role in ("on", "in", "inscribed") for mod in self.mods
        ):
            self.has("cyclic")
        for adjective in self.adjectives:
            reader.qualify(found, adjective)
        if self.values:
            amounts = tuple(Amount(value, max(self.units, default="")) for value in self.values)
            span = self.phrase.span
            reader.relate(found, Mod(span, "amount", (Phrase(span, "number", values=amounts),)))
        if extended := self.mod("extended"):
            beyond = self.take("beyond", "point")
            found = [extension(sketch, thing, *beyond[:1]) for thing in found]
            self.mods = [m._replace(role="through") if m in extended.mods else m for m in self.mods]
        for mod in sorted(self.mods, key=lambda mod: _TURN.get(mod.role, 0)):
            reader.relate(found, mod)
            for thing in newest:
                sketch.move_last(thing)
        ties.check(sketch, found, self.placing)
        return [thing.root for thing in found]

    def constant(self, value: Term) -> float:
        if (found := constant(value)) is None:
            raise Misread("a plain number is needed here")
        return found


def extension(sketch: Sketch, straight: Thing, beyond: Thing | None = None) -> Thing:
    """`BC produced`: the part of its line beyond C. Only the stretch that a point needs
    is drawn.
    """
    ends = straight.part("end")
    if straight.kind == "line" and (not ends or beyond is None):
        return straight
    if len(ends) != 2 or (beyond and beyond not in ends):
        raise Misread(f"{straight} cannot be extended that way")
    ends = straight.part("said") or ends
    made = figures.joining(sketch, "ray", *(ends[::-1] if beyond == ends[0] else ends), shown=False)
    made.nouns.add("extension")
    return made
