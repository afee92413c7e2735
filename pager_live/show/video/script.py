"""What a video shows when: a run's takes as beats, each with its caption and its length."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Literal

from pager_live.runs.result import Result
from pager_live.runs.trajectory import Acted, Checked, Entry, Noticed, Sheet
from pager_live.screen.actions import Click, Drag, Paint, Pixel, Scroll, Type
from pager_live.show.video.finale import Finale

SIGNS_A_SECOND = 24
"""How fast a caption is taken to be read."""
CARD, LINE = 230, 118
"""The characters that fit into a caption with no second line, and into one line."""
BRISK = 0.35
"""The share of the time that naming, hiding and styling get."""
DRAG_SECONDS = 4.0


@dataclass(frozen=True)
class Caption:
    heading: str
    text: str
    verdict: str = ""
    tone: Literal["good", "bad"] = "good"


@dataclass(frozen=True)
class Beat:
    """For so long this screen stands, while the cursor glides to a pixel or stays where it is."""

    screen: Path
    caption: Caption
    seconds: float
    to: Pixel | None = None
    ring: bool = False
    """Whether it begins with a click."""
    stranger: bool = False
    """Whether the cursor is another person's."""


Takes = Sequence[tuple[Entry, Path]]


def script(takes: Takes, result: Result) -> Iterator[Beat]:
    screen = takes[0][1]
    for card in textwrap.wrap(result.request, CARD)[:4]:
        yield _reading(screen, Caption("The request", card))
    cursor: Pixel = 640, 360
    captioned = zip(takes, _captions(takes), strict=True)
    for caption, under_it in groupby(captioned, key=lambda pair: pair[1][0]):
        # A passed check calls the object by its name, so it waits until that name is given.
        passed = bool(caption.verdict) and caption.tone == "good"
        meanwhile = replace(caption, verdict="") if passed else caption
        for (entry, after), (_, brisk) in under_it:
            if isinstance(entry, Acted):
                for beat in _acting(entry, screen, after, meanwhile, cursor):
                    cursor = beat.to or cursor
                    yield replace(beat, seconds=beat.seconds * (BRISK if brisk else 1))
            elif not (passed or isinstance(entry, Sheet)):
                yield _reading(after, caption, caption.verdict or None)
            screen = after
        if passed:
            yield _reading(screen, caption, caption.verdict)
    yield _reading(screen, _verdict(result))


def _reading(screen: Path, caption: Caption, new: str | None = None) -> Beat:
    signs = len(f"{caption.text}{caption.verdict}" if new is None else new)
    return Beat(screen, caption, max(1.2, signs / SIGNS_A_SECOND))


def _acting(acted: Acted, before: Path, after: Path, caption: Caption, cursor: Pixel) -> list[Beat]:
    action, stranger = acted.action, acted.by == "person"
    if not isinstance(action, Click | Paint | Drag | Scroll):
        return [Beat(after, caption, 0.9 if isinstance(action, Type) else 0.15)]
    way, on_canvas = math.dist(cursor, action.at), isinstance(action, Paint | Drag)
    glide = (0.25 + way / 1400) * (1.4 if on_canvas else 1) if way else 0
    beats = [Beat(before, caption, glide, action.at, stranger=stranger)]
    if isinstance(action, Drag):
        beats.append(Beat(before, caption, 0.5, action.to, ring=True, stranger=stranger))
    clicked = isinstance(action, Click | Paint)
    seconds = (0.5 if on_canvas else 0.3 if clicked else 0.12) * (3 if stranger else 1)
    return [*beats, Beat(after, caption, seconds, ring=clicked, stranger=stranger)]


def _captions(takes: Takes) -> Iterator[tuple[Caption, bool]]:
    """For each take, and whether it is only tidying. An action is told by the check ahead of it."""
    ahead: list[Checked | None] = []
    passed: dict[str | None, Checked] = {}
    for entry, _ in reversed(takes):
        if isinstance(entry, Checked) and entry.passed:
            passed[entry.step] = entry
        ahead.append(passed.get(entry.step) if isinstance(entry, Acted | Checked) else None)
    numbers: dict[str, int] = {}
    caption, done, missed = Caption("", ""), None, None
    for (entry, _), check in zip(takes, reversed(ahead), strict=True):
        step = entry.step if isinstance(entry, Acted | Checked) else None
        heading = f"Step {numbers.setdefault(step, len(numbers) + 1)}" if step else ""
        task = Caption(heading, _cut(check.detail) if check else "This step could not be made.")
        match entry:
            case Sheet(construction=""):
                caption, numbers, done, missed = Caption("", ""), {}, None, None
            case Noticed():
                caption, done = Caption("Repair", _cut(_sentence(entry.event.says), CARD)), None
            case Acted(by="person"):
                caption = Caption("Interference", "Someone else takes the mouse.")
            case Checked(passed=True):
                caption = replace(task, verdict=_cut(f"✓ {_sentence('; '.join(entry.checks))}"))
                done, missed = step, None
            case Checked():
                verdict = _cut(f"✗ Missed: {entry.detail}. Trying again.")
                caption, missed = replace(task, verdict=verdict, tone="bad"), step
            case Acted(step=None):
                caption = Caption("Finishing", "Add the colours and marks, and tidy the labels.")
            case Acted() if step not in (done, missed):
                caption = task
        yield caption, isinstance(entry, Acted) and entry.by == "agent" and step in (done, None)


def _verdict(result: Result) -> Caption:
    if result.reason:
        return Caption(result.status.capitalize(), _cut(result.reason.message, CARD))
    answers = "; ".join(answer.says for answer in result.answers)
    return Caption("Verified", _cut(answers) or "The figure is finished.", f"✓ {_holds(result)}.")


def _holds(result: Result) -> str:
    count = len(result.goals) + len(result.claims)
    few = ["Every step holds", "The goal holds", "Both goals hold"]
    return few[count] if count < len(few) else f"All {count} goals hold"


def dragging(takes: Takes, result: Result, finale: Finale | None) -> Iterator[Beat]:
    """What follows the script of a verified run."""
    if result.reason:
        return
    screen, holds = takes[-1][1], _holds(result)
    if finale is None:
        yield _reading(screen, Caption("Verified", "I found no point that can be dragged here."))
        return
    drag = Caption("Drag test", f"Drag {finale.name}, and the figure follows.")
    yield Beat(screen, drag, 1.2, finale.shots[-1][0])
    yield Beat(screen, drag, 0.4, ring=True)
    for at, shot in finale.shots:
        yield Beat(shot, drag, DRAG_SECONDS / len(finale.shots), at)
    if finale.held:
        drag = replace(drag, verdict=f"✓ {holds} along the way.")
    yield Beat(finale.shots[-1][1], drag, 2.5)


def _sentence(text: str) -> str:
    """Names are case-sensitive, so only an article or a pronoun is capitalised."""
    opens = text.startswith(("a ", "the ", "it "))
    return (text[:1].upper() + text[1:] if opens else text).rstrip(".") + "."


def _cut(text: str, most: int = LINE) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
