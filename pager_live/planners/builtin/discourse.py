"""What the text has said so far, which later words lean on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pager_live.geometry.formula import Term
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Mod, Phrase, Span
from pager_live.planners.builtin.text.normalise import quoted


class Mention(list[Thing]):
    """Things, and where the text names them. Modifiers are not always read in the text's order."""

    def __init__(self, things: list[Thing], at: int, singular: bool = False) -> None:
        super().__init__(things)
        self.at, self.singular = at, singular


class Recalled(list[Thing]):
    """Things that an earlier request mentioned."""


class Said(NamedTuple):
    """A clause, the things that it brought in, and those of them that it asked for."""

    clause: Clause
    new: list[Thing]
    asked: list[Thing]
    named: list[Thing]
    """All that it asked for, whether new or not."""


class Discourse:
    def __init__(self, text: str, lower_case: bool) -> None:
        self.text, self.lower_case = text, lower_case
        self.sketch = Sketch()
        self.history: list[list[Thing]] = []
        """What has been mentioned, the latest last."""
        self.host: list[Thing] = []
        """What a `with` or `whose` is describing."""
        self.asked: list[list[Thing]] = []
        """For each sentence, the new things that it asked for."""
        self.said: list[Said] = []
        self.named: list[Thing] = []
        self.meeting: list[Thing] = []
        """The curves that were last said to meet."""
        self.spokes: list[tuple[Thing, Thing]] = []
        """What was last joined, if one point was joined to others and remains the topic."""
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
        self.numbered: list[Thing] = []
        """The things of which this sentence has spoken of the first."""
        self.moves: list[Mod] = []
        self.hows: list[tuple[str, list[Thing | Term]]] = []
        """The last transformation: its words, and its operation with the inputs."""
        self.bounded: list[Thing] = []
        """What this sentence has called a segment, a side or the like, and so not a line."""
        self.crease: list[Thing] = []
        """The ends of the line along which a shape was last folded."""
        self.read: set[Span] = set()
        """The spans of the words that were given a meaning."""
        self.styled: set[Span | str] = set()
        """The styles that this sentence has given to something: their spans, and their words."""
        self.coloured: dict[str, str] = {}
        """The colour that this sentence has given to each thing."""
        self.known = 0
        """How many things there were before this sentence."""
        self.verb = ""
        self.is_dropping = False
        """Whether the verb is `drop`, which takes a point to drop from."""
        self._span: Span = 0, 0
        self.last: Clause | None = None
        self.respectively = False
        self.postponed: list[Callable[[], object]] = []
        """Choices that are best made once the whole request has been read."""

    @property
    def mentions(self) -> list[list[Thing]]:
        """Those of this request."""
        return [group for group in self.history if not isinstance(group, Recalled)]

    @property
    def latest(self) -> list[Thing]:
        """The new things of the last sentence that asked for any."""
        return next((made for made in self.asked[::-1] if made), [])

    def begin_sentence(self, respectively: bool) -> None:
        self.respectively, self.known = respectively, len(self.sketch.by_id)
        self.asked.append([])
        self.met, self.turns, self.bounded, self.numbered = [], {}, [], []
        self.styled, self.coloured = set(), {}
        self.meant.clear()

    @contextmanager
    def reading(self, span: Span) -> Iterator[None]:
        before, self._span = self._span, span
        self.read.add(span)
        self.sketch.words = quoted(self.text, span)
        try:
            yield
        except Misread as misread:
            misread.span = misread.span or span
            raise
        self._span, self.sketch.words = before, quoted(self.text, before)

    @contextmanager
    def describing(self, host: list[Thing]) -> Iterator[None]:
        before, self.host = self.host, host
        yield
        self.host = before

    def history_without(self, things: list[Thing]) -> list[list[Thing]]:
        """The mentions that are left for a pronoun which cannot mean these things."""
        return [group for group in self.history if not all(thing in things for thing in group)]

    def next_of(self, group: list[Thing]) -> Thing:
        key = tuple(thing.root.id for thing in group)
        self.turns[key] = self.turns.get(key, -1) + 1
        return group[self.turns[key]]
