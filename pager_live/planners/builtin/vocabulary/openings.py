"""What adjectives say of angles."""

from itertools import pairwise

from pager_live.geometry.formula import as_term
from pager_live.planners.builtin import figures, salience
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.vocabulary import sizes
from pager_live.planners.builtin.vocabulary.qualities import quality


@quality("inscribed adjacent external", "angle")
def so_called(reader: Reader, things: list[Thing], word: str) -> None:
    sketch = reader.sketch
    corners = [[sketch.by_id[arg.head].root for arg in mark.args] for mark in things]
    for (a, vertex, b), (c, other, d) in pairwise(corners) if word == "adjacent" else ():
        shared = [p for p in (a, b) if p in (c, d)]
        if vertex == other and len(shared) == 1:
            outer = (p for p in (a, b, c, d) if p not in shared)
            sketch.say("opposite_sides", *outer, of("line", vertex, shared[0]))
        elif not (vertex.label or other.label or shared):
            raise Misread("name the angles, as in “adjacent angles AOB and BOC”")
    if word == "inscribed":
        (circle,) = salience.salient(reader, {"circle"})
        for point in (point for three in corners for point in three):
            figures.put_on(sketch, point, circle)
    for three in corners if word == "external" else ():
        _is_exterior(reader, *three)


def _is_exterior(reader: Reader, a: Thing, vertex: Thing, b: Thing) -> None:
    """One arm of `the exterior angle ACD` is a side, and the other continues the next side."""
    for corners in (t.part("vertex") for t in reader.sketch.things if vertex in t.part("vertex")):
        k = corners.index(vertex)
        near = [corners[k - 1], corners[(k + 1) % len(corners)]]
        if (a in near) != (b in near):
            side, tip = (a, b) if a in near else (b, a)
            (behind,) = (corner for corner in near if corner != side)
            reader.sketch.say("on", tip, of("line", behind, vertex))
            reader.sketch.say("between", behind, vertex, tip)
            return
    raise Misread("I cannot tell of which polygon it is an exterior angle")


@quality("right acute obtuse reflex", "angle")
def opening(reader: Reader, things: list[Thing], word: str) -> None:
    sketch = reader.sketch
    for mark in things:
        size = figures.size(sketch, mark)
        if word == "right":
            sizes.set_angle(reader, mark, as_term(90))
        elif word == "reflex" and sketch.is_asking:
            mark.nouns.add("reflex")
        elif word == "reflex":
            reader.postponed.append(lambda mark=mark: _is_reflex(reader, mark))  # type: ignore[misc]
        else:
            sketch.say("less", *((size, 90) if word == "acute" else (90, size)))


def _is_reflex(reader: Reader, mark: Thing) -> None:
    if mark.root.shown:  # a size of over 180° would have replaced the mark by an arc
        sizes.set_angle(reader, mark, as_term(240))
        reader.sketch.note("the reflex angle has no size in the request, so it was made 240°")
