"""Giving phrases their meaning. Every word of a phrase must be used, or the reading is dropped."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from pager_live.geometry.formula import Term, constant
from pager_live.planners.builtin import figures, naming, reference
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import (
    COMPARISONS,
    CURVES,
    NOUNS,
    RELATIONS,
    SIGNS,
    VERBS,
    Noun,
    frame,
    kinds_of,
)
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Amount, Clause, Misread, Mod, Name, Phrase, Span

T = TypeVar("T")
QUALITIES: dict[str, Callable[[Reader, list[Thing]], None]] = {}
ANYTHING = "thing,text"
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


def classes(kinds: str) -> set[str]:
    return set(frame(f"x:{kinds}")["x"])


class Mention(list[Thing]):
    """Things, and where the text names them. Modifiers are not always read in the text's order."""

    def __init__(self, things: list[Thing], at: int) -> None:
        super().__init__(things)
        self.at = at


class Reader:
    def __init__(self, text: str, lower_case: bool) -> None:
        self.text, self.lower_case = text, lower_case
        self.sketch = Sketch()
        self.history: list[list[Thing]] = []
        """What has been mentioned, the latest last."""
        self.host: list[Thing] = []
        """What a `with` or `whose` is describing."""
        self.asked: list[list[Thing]] = []
        """For each sentence, the new things that it asked for."""
        self.meeting: list[Thing] = []
        """The curves that were last said to meet."""
        self.measured_from: list[Thing] = []
        """What a point was last said to be nearer to."""
        self.phrases: dict[str, Phrase] = {}
        """The last phrase with each noun, for `a second such line`."""
        self.meant: dict[Phrase, list[Thing]] = {}
        self.last_labels: set[str] = set()
        """The names that the last clause brought in."""
        self.met: list[Thing] = []
        """What this sentence has last said that something meets."""
        self.turns: dict[tuple[str, ...], int] = {}
        """How many of a group this sentence has spoken of one by one."""
        self.moves: list[Mod] = []
        self.hows: list[tuple[str, list[Thing | Term]]] = []
        """The last transformation: its words, and its operation with the inputs."""
        self.verb = ""
        self.last: Clause | None = None
        self.respectively = False
        self.postponed: list[Callable[[], object]] = []
        """Choices that are best made once the whole request has been read."""

    @contextmanager
    def reading(self, span: Span) -> Iterator[None]:
        before, self.sketch.words = self.sketch.words, self.text[slice(*span)]
        try:
            yield
        except Misread as misread:
            misread.span = misread.span or span
            raise
        self.sketch.words = before

    @contextmanager
    def describing(self, host: list[Thing]) -> Iterator[None]:
        before, self.host = self.host, host
        yield
        self.host = before

    def next_of(self, group: list[Thing]) -> Thing:
        key = tuple(thing.root.id for thing in group)
        self.turns[key] = self.turns.get(key, -1) + 1
        return group[self.turns[key]]

    def clause(self, clause: Clause) -> None:
        for earlier in clause.before:
            self.clause(earlier._replace(fronted=clause.fronted))
        self.verb = clause.verb
        with self.reading(clause.span):
            VERBS[clause.verb][1](self, clause)

    def mention(self, phrase: Phrase, kinds: str = ANYTHING) -> list[Thing]:
        """A phrase that stands for itself: things to be drawn, or a quantity to be set or shown."""
        if is_quantity(phrase):
            MEASURING["state"](self, phrase)
            return []
        return self.things(phrase, kinds, asked=True)

    def every(self, phrases: Sequence[Phrase], kinds: str, asked: bool = False) -> list[Thing]:
        found: list[Thing] = []
        for phrase in inheriting(phrases):
            found += self.mention(phrase, kinds) if asked else self.things(phrase, kinds)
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
        """Words that are read twice, as a modifier shared by two heads is, mean the same both times."""
        known = [] if asked else [thing.root for thing in self.meant.get(phrase, [])]
        if not known or not all(kind_class(thing) in classes(kinds) for thing in known):
            self.meant[phrase] = known = self._things(phrase, kinds, asked)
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
            if "such" in phrase.adjectives and (like := self.phrases.get(phrase.noun)):
                own = {mod.role for mod in phrase.mods} | {"meet", "with", "such"}
                phrase = phrase._replace(
                    mods=(*(m for m in like.mods if m.role not in own), *phrase.mods)
                )
            if asked:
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
            found = use.finish(found, fresh)
            if fresh and phrase.det in ("the", "this") and not asked and not phrase.names:
                found = [reference.absorbed(self.sketch, thing, known, stated) for thing in found]
            for thing in found:
                if kind_class(thing) not in use.kinds:
                    raise Misread(f"{thing} is a {thing.kind}, and does not fit here")
            new = [thing for thing in found if thing.id not in list(self.sketch.by_id)[:known]]
            if asked:
                self.asked[-1] += new
            elif not phrase.mods and phrase.det != "a" and not self.host:
                words = self.sketch.words
                self.sketch.given += [
                    (t, words if len(found) == 1 else str(t))
                    for t in new
                    if _is_assumed(t, known, self.sketch)
                    and (phrase.names or not t.nouns - {t.kind, "triangle"})
                ]
            self.history.append(Mention(found, phrase.span[0]))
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
        with self.reading(
            mod.span
            if mod.role in ("such", "whose")
            else (min(self._start(mod), mod.span[0]), mod.span[1])
        ):
            if mod.role.startswith("is "):
                return self.qualify(things, mod.role[3:])
            if mod.role.startswith("not is "):
                return self.qualify(things, f"not {mod.role[7:]}")
            if any(under.role == "as" for arg in mod.args for under in arg.mods) and mod.role in (
                "on",
                "of",
                "at",
                "about",
            ):
                mod = mod._replace(role="with")
            if mod.role in ("with", "of", "whose", "such"):
                return RELATIONS["point", "with"](self, things, mod)
            groups = {RELATIONS.get((kind_class(thing), mod.role)) for thing in things}
            if mod.role and (None in groups or not things):
                raise Misread(
                    f"“{self.text[slice(*mod.span)]}” cannot be said of {', '.join(map(str, things)) or 'that'}"
                )
            for relation in groups if mod.role else ():
                assert relation is not None
                relation(
                    self, [t for t in things if RELATIONS[kind_class(t), mod.role] is relation], mod
                )

    def _start(self, mod: Mod) -> int:
        """A fact's words begin with those of the phrase or clause that it is said of."""
        return (
            self.text.rfind(self.sketch.words, 0, mod.span[1] + len(self.sketch.words))
            if self.sketch.words
            else mod.span[0]
        )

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
    sized = any(
        mod.role in (*COMPARISONS, "long", "amount")
        or (mod.role == "of" and mod.args[0].noun == "number")
        for mod in phrase.mods
    )
    return bool(phrase.values or sized or "same" in phrase.adjectives)


def inheriting(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """In `the midpoint M of AB and N of AC`, N takes the noun of M."""
    noun, det = "", ""
    first = phrases[0] if phrases else None
    if (
        first
        and first.plural
        and len(first.names) == len(first.mods) == 1 < len(phrases)
        and all(
            not p.noun and [m.role for m in p.mods] == [first.mods[0].role] for p in phrases[1:]
        )
    ):
        args = tuple(
            arg for phrase in phrases for arg in phrase.mods[0].args
        )  # feet M on OA and N on OB
        names = tuple(name for phrase in phrases for name in phrase.names)
        phrases = [first._replace(names=names, mods=(first.mods[0]._replace(args=args),))]
    for phrase in phrases:
        if det == "this" and phrase.noun and not phrase.det and not phrase.names:
            phrase = phrase._replace(det=det)
        det = phrase.det
        if not phrase.noun and any(mod.role == "of" for mod in phrase.mods):
            phrase = phrase._replace(noun=noun)
        noun = phrase.noun
        yield phrase


def _is_assumed(thing: Thing, known: int, sketch: Sketch) -> bool:
    made_of = [part for part in sketch.ancestors(thing) or [thing] if part.is_free]
    return any(int(part.id[1:]) >= known for part in made_of)


class Use:
    """One phrase while it is being read. A noun takes the words that it needs, and leaves the rest."""

    def __init__(self, reader: Reader, phrase: Phrase, kinds: set[str], asked: bool) -> None:
        self.reader, self.sketch, self.phrase = reader, reader.sketch, phrase
        self.kinds, self.asked = kinds, asked
        self.names, self.adjectives = list(phrase.names), list(phrase.adjectives)
        self.values = [amount.term for amount in phrase.values]
        self.units = {amount.unit for amount in phrase.values}
        self.taken: list[Thing] = []
        self.mods: list[Mod] = []
        for mod in phrase.mods:
            if mod.role in ("of", "amount") and mod.args and mod.args[0].noun == "number":
                self.values += [amount.term for arg in mod.args for amount in arg.values]
                self.units |= {amount.unit for arg in mod.args for amount in arg.values}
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
            if mod.role in roles.split() and fits:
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
                    self.reader.history = [
                        g for g in history if not all(t in self.taken for t in g)
                    ]
                found += self.reader.every(mod.args, kinds)
                self.reader.history = history
                self.taken += found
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
        several = self.phrase.det == "their" or too_few
        if found := reference.salient(self.reader, wanted, several, having):
            return found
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
        if (
            refers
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
            and self.noun != "line"
        ):
            raise Misread(f"I do not know what is meant by its {self.noun}")
        for mod in sorted(self.mods, key=lambda mod: mod.span):
            if (
                mod.span < self.phrase.span
                and mod.role in ("from", "through", "at")
                and mod.role in entry.slots
            ):
                with self.reader.describing([]):  # words that come first are read first
                    self.reader.every(mod.args, "point")
        found: list[Thing] = entry.make(self)
        if self.has("any") and len(found) > 1 and not self.phrase.plural:
            found = found[:1]
        wanted = len(self.names) or self.phrase.count
        if (
            wanted
            and len(found) > wanted
            and (self.has("some") or self.phrase.det not in ("the", "its", "their"))
        ):
            found = found[:wanted]
        if self.phrase.count and len(found) != self.phrase.count:
            raise Misread(f"it speaks of {self.phrase.count}, and there are {len(found)}")
        for thing in found:
            thing.root.nouns.add(self.noun)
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
        if self.mod("extended"):
            found = [extension(sketch, thing) for thing in found]
        for mod in sorted(self.mods, key=lambda mod: _TURN.get(mod.role, 0)):
            reader.relate(found, mod)
            for thing in newest:
                sketch.move_last(thing)
        return [thing.root for thing in found]

    def constant(self, value: Term) -> float:
        if (found := constant(value)) is None:
            raise Misread("a plain number is needed here")
        return found


def extension(sketch: Sketch, straight: Thing, beyond: Thing | None = None) -> Thing:
    """`BC produced`: the part of its line beyond C. Only the stretch that a point needs is drawn."""
    ends = straight.part("end")
    if straight.kind == "line" and (not ends or beyond is None):
        return straight
    if len(ends) != 2 or (beyond and beyond not in ends):
        raise Misread(f"{straight} cannot be extended that way")
    ends = straight.part("said") or ends
    made = figures.joining(sketch, "ray", *(ends[::-1] if beyond == ends[0] else ends), shown=False)
    made.nouns.add("extension")
    return made
