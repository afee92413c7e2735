"""A run's progress, as someone who looks on would want it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pager_live.api.building import Watcher
from pager_live.plan.layout import Layout
from pager_live.runs.trajectory import Acted, Checked, Entry, Noticed


@dataclass(frozen=True)
class Glimpse:
    screenshot: Callable[[], bytes] = field(repr=False)
    """A PNG of the app's 1280×720 window. Call it only within the function that is given this."""
    says: str = ""
    """The last step that was checked, or what went wrong."""
    done: int = 0
    total: int = 0
    at: tuple[int, int] | None = None
    """The pixel that was just clicked."""


def glimpsing(watch: Callable[[Glimpse], None], screenshot: Callable[[], bytes]) -> Watcher:
    last = Glimpse(screenshot)

    def hear(event: Layout | Entry) -> None:
        nonlocal last
        match event:
            case Layout(plan=plan):
                total = len(plan.steps) - len(plan.existing) + len(plan.edits)
                last = Glimpse(screenshot, total=total)
                return  # the app may still be loading
            case Checked(passed=True):
                last = replace(last, says=event.detail, done=min(last.done + 1, last.total))
            case Checked():
                last = replace(last, says=f"Missed: {event.detail}. Trying again.")
            case Noticed():
                last = replace(last, says=event.event.says)
        watch(
            replace(last, at=getattr(event.action, "at", None))
            if isinstance(event, Acted)
            else last
        )

    return hear
