"""Which things were mentioned last."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pager_live.planners.builtin.figures import kind_class, points_on
from pager_live.planners.builtin.frames import CURVES
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Ambiguous

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader


def salient(
    reader: Reader, kinds: set[str], several: bool = False, having: Sequence[Thing] = ()
) -> list[Thing]:
    """The latest mention of these kinds; if any has these points, then such a one."""
    groups = [[t.root for t in group if kind_class(t) in kinds] for group in reader.history[::-1]]
    groups += [
        [thing]
        for thing in reader.sketch.things[::-1]
        if thing.shown and kind_class(thing) in kinds and "described" not in thing.nouns
    ]
    groups = [group for group in groups if group]
    if having:
        owners = [
            [t]
            for g in groups
            for t in g[::-1]
            if all(p in points_on(reader.sketch, t) for p in having)
        ]
        groups = owners or groups
    if several:
        return unrivalled(reader, latest_several(groups, 0), groups)
    last = groups[0][-1:] if groups else []
    return unrivalled(reader, next((group for group in groups if len(group) == 1), last), groups)


def corner_groups(reader: Reader) -> list[list[Thing]]:
    """The mentions of points, themselves or as an angle's vertex; the latest first."""
    by_id = reader.sketch.by_id
    groups = (
        [by_id[t.args[1].head] if t.kind == "angle" else t for t in group]
        for group in reader.history[::-1]
    )
    return [own for group in groups if (own := [t.root for t in group if t.kind == "point"])]


def unrivalled(reader: Reader, found: list[Thing], groups: list[list[Thing]]) -> list[Thing]:
    """A scene's objects were never mentioned, so none of them is the latest."""
    unsaid = [t for t in found if t.stands_for and not any(t in group for group in reader.history)]
    rivals = {t.stands_for for group in groups for t in group if t.stands_for}
    if unsaid and len(rivals) > len(found):
        raise Ambiguous(f"it could mean {' or '.join(sorted(rivals)[:12])}; name the one")
    return found


def latest_several(groups: list[list[Thing]], count: int) -> list[Thing]:
    """The latest group, or else the latest things of one kind that were mentioned one by one."""
    singles: dict[str, list[Thing]] = {}
    for group in groups:
        if (
            len(group) > 1
            and count in (0, len(group))
            and not any(
                t not in group for kind in {*map(kind_class, group)} for t in singles.get(kind, [])
            )
        ):
            return group
        for thing in group[::-1] if len(group) == 1 or count else ():
            run = singles.setdefault(kind_class(thing), [])
            run += [thing] * (thing not in run)
            if len(run) == (count or 2):
                return sorted(
                    run, key=lambda thing: int(thing.id[1:]) if thing.id[1].isdigit() else 0
                )
    curves = [run[0] for kind, run in singles.items() if kind in CURVES]
    return next(
        (group for group in groups if len(group) > 1 and not count),
        curves[1::-1] if len(curves) > 1 else [],
    )


def several_of(reader: Reader, groups: list[list[Thing]], count: int) -> list[Thing]:
    """Of things that were mentioned one by one, those that were asked for go before the others."""
    found = latest_several(groups, count)
    if len(found) > 1 and found not in groups:
        mentioned = [thing for group in groups for thing in group]
        asked = [[t.root] for made in reader.asked[::-1] for t in made[::-1] if t in mentioned]
        return latest_several(asked, count) or found
    return found
