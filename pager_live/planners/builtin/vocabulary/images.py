"""The image of a point, a stroke or a shape under one transformation."""

from collections.abc import Callable

from pager_live.geometry.formula import Term, constant
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.figures import joining, points_on
from pager_live.planners.builtin.frames import NOUNS
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Misread

How = tuple[str, list[Thing | Term]]
"""An operation, and its inputs after the first."""


def image(sketch: Sketch, thing: Thing, how: How, later: list[Callable[[], object]]) -> Thing:
    op, args = how
    thing = thing.root
    if thing.kind == "point":
        return _point_image(sketch, thing, how, later)
    if op == "foot" and thing.kind != "segment":
        raise Misread("I project points and segments")
    corners = (
        [
            image(sketch, p, how, later)
            for p in thing.part("said") or thing.part("vertex") or thing.part("end")
        ]
        if op != "invert"
        else []
    )
    if op == "invert":
        if thing.kind not in ("line", "circle"):
            raise Misread("I invert points, lines and circles")
        samples = [sketch.free("point") for _ in range(3)]
        for sample in samples:
            sketch.say("on", sample, thing)
        made = sketch.make("circumcircle", *(sketch.make(op, sample, *args) for sample in samples))
    elif thing.kind == "polygon":
        made = figures.polygon(sketch, corners)
        made.parts["said"] = corners
    elif thing.kind in ("segment", "ray", "vector") or (thing.op == "line" and corners):
        ordered = [image(sketch, end, how, later) for end in thing.part("end")]
        made = joining(
            sketch, thing.kind, *ordered, shown=all(end.shown for end in thing.part("end"))
        )
        made.parts["said"] = corners
    elif thing.kind == "angle":
        a, vertex, b = (image(sketch, sketch.by_id[arg.head], how, later) for arg in thing.args)
        for end in (a, b):
            joining(sketch, "segment", vertex, end)
        made = sketch.make("angle_mark", a, vertex, b)
    elif thing.kind == "graph":
        raise Misread("I cannot transform the graph of a function; give the new equation")
    else:
        made = sketch.make(op, thing, *args)
        made.parts |= {"end": [sketch.show(end) for end in corners]} if corners else {}
        for middle in thing.part("centre"):
            made.parts["centre"] = [image(sketch, middle, how, later)]
            made.part("centre")[0].shown |= middle.shown
    made.parts["source"] = [thing]
    made.nouns |= {
        word for word in thing.nouns if word in NOUNS and NOUNS[word].kind == "polygon"
    } | {"image"}
    if op == "dilate" and isinstance(args[1], Term) and (factor := constant(args[1])):
        made.nouns.add(f"×{abs(factor)}")
    return made


def _point_image(
    sketch: Sketch, point: Thing, how: How, later: list[Callable[[], object]]
) -> Thing:
    op, args = how
    about = args[0]
    assert isinstance(about, Thing)
    stays = (
        point in points_on(sketch, about)
        if op in ("reflect", "invert", "foot")
        else op != "translate" and point == about
    )
    if not stays:
        made = sketch.make(op, point, *args)
    else:  # the point is its own image, and needs a twin only if the image gets a name
        older = (
            t for t in sketch.things if t.part("source") == [point] and t.part("about") == [about]
        )
        made = next(older, None) or sketch.make(
            "reflect", point, sketch.make("line", point, sketch.free("point"))
        )
        made.parts["about"] = [about]
        later.append(lambda: _fold(made.root, point))
    made.parts.setdefault("source", [point])
    made.nouns.add("image")
    return made


def _fold(twin: Thing, point: Thing) -> None:
    if not twin.label and twin != point:
        twin.merged = point
