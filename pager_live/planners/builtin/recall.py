"""What earlier requests on a canvas leave for the next to speak of, by GeoGebra's labels."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from pager_live.planners.builtin.sketch import Thing

MOST_MENTIONS = 60
Labels = tuple[str, ...]


@dataclass(frozen=True)
class Known:
    """What an object has been called, and its centre, corners and the like."""

    nouns: frozenset[str]
    parts: Mapping[str, Labels] = field(default_factory=dict)


@dataclass(frozen=True)
class Recall:
    requests: tuple[str, ...] = ()
    made: frozenset[str] = frozenset()
    """The objects that the agent made."""
    nameless: frozenset[str] = frozenset()
    """Those that only GeoGebra named, such as a triangle's side c. A request may take the name."""
    mentions: tuple[Labels, ...] = ()
    """The latest last."""
    known: Mapping[str, Known] = field(default_factory=dict)

    def following(self, became: Mapping[str, str]) -> Recall:
        """With each label as it is now, and without the objects that are gone."""

        def now(labels: Iterable[str]) -> Labels:
            return tuple(became[label] for label in labels if label in became)

        def whole(parts: Mapping[str, Labels]) -> dict[str, Labels]:
            return {name: now(own) for name, own in parts.items() if len(now(own)) == len(own)}

        return Recall(
            self.requests,
            frozenset(now(self.made)),
            frozenset(now(self.nameless)),
            tuple(filter(None, map(now, self.mentions)))[-MOST_MENTIONS:],
            {
                became[n]: Known(k.nouns, whole(k.parts))
                for n, k in self.known.items()
                if n in became
            },
        )

    def remind(self, things: Mapping[str, Thing]) -> list[list[Thing]]:
        """Tells the scene's things what is known of them, and gives the mentions."""
        for label, thing in things.items():
            if known := self.known.get(label):
                thing.nouns |= known.nouns
                for name, labels in known.parts.items():
                    if all(part in things for part in labels):
                        thing.parts.setdefault(name, [things[part] for part in labels])
        groups = [[things[n] for n in labels if n in things] for labels in self.mentions]
        # “it” must not reach past something that no request can speak of.
        return [*takewhile(bool, groups[::-1])][::-1]

    def noting(self, labels: Iterable[str]) -> Recall:
        """With what a person has drawn as the latest mentions."""
        return replace(self, mentions=self.mentions + tuple((label,) for label in labels))


def told_of(things: Sequence[Thing], history: Iterable[list[Thing]]) -> Recall:
    """Of one request, by the names of its plan's steps."""

    def names(group: Iterable[Thing]) -> Labels:
        return tuple(thing.root.label or thing.root.id for thing in group)

    new = [thing for thing in things if thing.shown and not thing.stands_for]
    written = [[thing] for thing in new[-1:] if thing.op.endswith("_label")]
    known = {
        names([thing])[0]: Known(
            frozenset(thing.nouns), {name: names(parts) for name, parts in thing.parts.items()}
        )
        for thing in things
        if thing.shown
    }
    return Recall(mentions=tuple(map(names, [*history, *written])), known=known)
