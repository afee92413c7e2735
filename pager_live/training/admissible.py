"""Every right action at a turn, read from the live app. No policy is ever shown them."""

from collections.abc import Iterator
from itertools import pairwise

import shapely

from pager_live.executors.aiming import Sight
from pager_live.geogebra.app import Rect
from pager_live.geogebra.controls import Controls
from pager_live.geometry.shapes import CURVES, Curve, Polygon, gap, radii
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.subtasks import FUNCTIONS, LABEL, SubTask
from pager_live.screen.actions import pixel
from pager_live.screen.moves import PRECISION
from pager_live.show.paper.outlines import line_through, outline
from pager_live.training.reward import Admissible

POINT_GRIP, CURVE_GRIP = 12.0, 2.0
"""From so many pixels away, the app is sure to take a click for the object."""
STRIDE = 8.0
"""A curve is looked along in steps of so many pixels."""


def admissible(subtask: SubTask, turn: int, controls: Controls, sight: Sight) -> list[Admissible]:
    """The reference's comes first. There is none if a control is missing after an earlier miss."""
    typing, mode = [Admissible(kind="type", text=subtask.args.text or "")], subtask.tool.mode
    if mode is None:
        return typing if turn else _clicks(controls.boxes(".AlgebraInput input"))
    if turn == 0:
        return _clicks([controls.app.category(mode)])
    if turn == 1:
        return _clicks(controls.boxes(f'li[mode="{mode}"]'))
    if (after := turn - 2 - len(subtask.paints)) < 0:
        return _paints(subtask, subtask.paints[turn - 2], _with_radii(sight))
    if subtask.function != LABEL or after == 1:
        return typing
    return _clicks(controls.boxes(".dialogContainedButton" if after else ".textEditor"))


def _clicks(boxes: list[Rect]) -> list[Admissible]:
    """The box is drawn in by a pixel, since its rim may belong to its neighbour."""
    return [
        Admissible(
            kind="click",
            at=((left + right) // 2, (top + bottom) // 2),
            box=(left + 1, top + 1, right - 1, bottom - 1),
        )
        for left, top, right, bottom in boxes[:1]
    ]


def _paints(subtask: SubTask, z: complex, sight: Sight) -> list[Admissible]:
    at = sight.view.pixel(z)
    if subtask.function == LABEL:
        return [_spot(at, min(PRECISION, sight.spot(at, set()).room))]
    if label := _point_at(z, sight):
        at = sight.view.pixel(sight.scene.point(label))
        return [_spot(at, min(POINT_GRIP, sight.spot(at, {label}, points_only=True).room))]
    curves, picks = _curves_at(z, sight), _picks_curves(subtask, sight)
    if not curves:
        regions = [n for n, s in sight.shapes.items() if isinstance(s, Polygon) and s.level(z) < 0]
        if picks and regions:
            spots = [sight.spot(at, {regions[-1]}), *sight.spots(regions[-1])]
            spots = [sight.unfilled(spot, regions[-1]) for spot in spots]
            return [_spot(s.pixel, s.room) for k, s in enumerate(spots) if s.room >= 0 or not k]
        return [_spot(at, min(PRECISION, sight.spot(at, set()).room))]
    if not picks:  # a new point, on one curve or at a crossing of two
        return [_spot(at, min(CURVE_GRIP, sight.spot(at, {*[*curves][:2]}).room - 1))]
    label, curve = next(iter(curves.items()))
    here = _spot(at, min(CURVE_GRIP, sight.spot(at, {label}).room - 1))
    return [here, *_stretches(label, curve, sight)]


def _with_radii(sight: Sight) -> Sight:
    """A sector's straight edges take clicks too."""
    wider = sight.within(sight.view)
    for label, shape in sight.shapes.items():
        for end, radius in enumerate(radii(shape)):
            wider.shapes[f"{label} {end}"] = radius
    return wider


def _spot(at: complex, reach: float) -> Admissible:
    return Admissible(kind="paint", at=(round(at.real, 2), round(at.imag, 2)), reach=reach)


def _point_at(z: complex, sight: Sight) -> str | None:
    gaps = {n: abs(s - z) for n, s in sight.shapes.items() if isinstance(s, complex)}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return nearest if nearest and gaps[nearest] * sight.view.x_scale <= PRECISION else None


def _curves_at(z: complex, sight: Sight) -> dict[str, Curve]:
    """Nearest first."""
    curves = [(n, s) for n, s in sight.shapes.items() if isinstance(s, CURVES)]
    near = sorted((gap(z, s), n, s) for n, s in curves if not isinstance(s, Polygon))
    return {n: s for off, n, s in near if off * sight.view.x_scale <= CURVE_GRIP + 1}


def _picks_curves(subtask: SubTask, sight: Sight) -> bool:
    """Whether a position that has no point means an object, and not a new point there."""
    signature = OPERATIONS[FUNCTIONS.get(subtask.function, subtask.function)].signature
    taken = sum(wants not in ("point", "number") for wants in signature.classes)
    taken += subtask.function == "tangents" or (
        subtask.function == "midpoint_or_center" and not subtask.places[1:]
    )
    return sum(not _point_at(z, sight) for z in subtask.places) <= taken


def _stretches(label: str, curve: Curve, sight: Sight) -> Iterator[Admissible]:
    """Those where nothing else takes the click. A straight run of them is one."""
    clear = []
    for line in map(line_through, outline(curve, sight.view)):
        steps = [STRIDE * k for k in range(int(line.length / STRIDE) + 1)]
        places = [complex(p.x, p.y) for p in shapely.line_interpolate_point(line, steps)]
        rooms = [sight.spot(at, {label}).room for at in places]
        clear += [
            [(a.real, a.imag), (b.real, b.imag)]
            for (a, b), room in zip(pairwise(places), map(min, pairwise(rooms)), strict=True)
            if room > CURVE_GRIP + 1 and pixel(a) != pixel(b)
        ]
    for part in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(clear))):
        for at, to in pairwise(part.simplify(0.2).coords):
            yield Admissible(kind="paint", at=at, to=to, reach=CURVE_GRIP - 0.2)
