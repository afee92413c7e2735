"""What a run did, step by step, with what the canvas showed after each."""

from dataclasses import dataclass, field

from pager_live.geogebra.scene import Item, Scene
from pager_live.runs.result import Event
from pager_live.runs.trajectory import Acted, Checked, Entry, Noticed, Sheet


@dataclass
class Attempt:
    """The actions up to a check."""

    actions: list[Acted] = field(default_factory=list)
    verdict: Checked | None = None


@dataclass
class Episode:
    """The making of one step. A step that is rebuilt has two."""

    sheet: Sheet
    step: str
    attempts: list[Attempt] = field(default_factory=lambda: [Attempt()])
    events: list[Event] = field(default_factory=list)
    shown: tuple[Item, ...] = ()
    made: str = ""
    """The label of the step's object."""

    @property
    def passed(self) -> Checked | None:
        verdict = self.attempts[-1].verdict
        return verdict if verdict and verdict.passed else None


@dataclass
class Progress:
    """Hears a run's entries. It costs no call of the browser, as the agent has read the scene."""

    episodes: list[Episode] = field(default_factory=list)
    _sheet: Sheet | None = None
    _events: list[Event] = field(default_factory=list)
    _items: dict[Item, Item] = field(default_factory=dict)
    """Each state of an object is kept once, however many steps it outlasts."""

    def hear(self, entry: Entry) -> None:
        match entry:
            case Sheet():
                self._sheet = entry
            case Noticed():
                self._events.append(entry.event)
            case Acted(step=str(step), by="agent") if not self._is_tidying(step):
                self._attempt(step).actions.append(entry)
            case Checked():
                self._attempt(entry.step).verdict = entry

    def see(self, scene: Scene, made: str) -> None:
        """The scene at the latest check."""
        visible = (item for item in scene.items.values() if item.visible or item.label == made)
        episode = self.episodes[-1]
        episode.shown = tuple(self._items.setdefault(item, item) for item in visible)
        episode.made = made

    def _is_current(self, step: str) -> bool:
        last = self.episodes[-1] if self.episodes else None
        return last is not None and last.step == step and last.sheet is self._sheet

    def _is_tidying(self, step: str) -> bool:
        """Naming and hiding follow a step's check, under its name."""
        return self._is_current(step) and bool(self.episodes[-1].passed) and not self._events

    def _attempt(self, step: str) -> Attempt:
        assert self._sheet is not None
        if not self._is_current(step) or self.episodes[-1].passed:
            self.episodes.append(Episode(self._sheet, step))
        episode = self.episodes[-1]
        episode.events += self._events
        self._events = []
        if episode.attempts[-1].verdict:
            episode.attempts.append(Attempt())
        return episode.attempts[-1]
