"""What adjectives say of the things that they describe."""

from collections.abc import Callable
from itertools import combinations, pairwise

from pager_live.planners.builtin import figures, naming, salience
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import relation
from pager_live.planners.builtin.reader import QUALITIES, Reader
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.vocabulary import meeting
from pager_live.planners.builtin.vocabulary.special import make_special

Quality = Callable[[Reader, list[Thing], str], None]


def quality(words: str, kinds: str) -> Callable[[Quality], Quality]:
    def register(function: Quality) -> Quality:
        for word in (word.replace("_", " ") for word in words.split()):
            before = QUALITIES.get(word)

            def apply(
                reader: Reader,
                things: list[Thing],
                word: str = word,
                before: Callable[[Reader, list[Thing]], None] | None = before,
            ) -> None:
                if things and all(kind_class(thing) in kinds.split() for thing in things):
                    function(reader, things, word)
                elif before:
                    before(reader, things)
                else:
                    raise Misread(f"“{word}” cannot be said of {', '.join(map(str, things))}")

            QUALITIES[word] = apply
        return function

    return register


EVERY_KIND = "point straight circle arc conic polygon vector angle text"


@quality("distinct", EVERY_KIND)
def distinct(reader: Reader, things: list[Thing], word: str) -> None:
    figures.distinct(reader.sketch, things)


@quality("regular equilateral isosceles right", "polygon")
def special(reader: Reader, things: list[Thing], word: str) -> None:
    for shape in things:
        if (
            word in ("isosceles", "right")
            and len(shape.part("vertex")) != 3
            and "trapezium" not in shape.nouns
        ):
            raise Misread(f"only a triangle or a trapezium can be {word}")
        make_special(reader, shape, word)


@quality("acute obtuse scalene irregular not_regular convex concave cyclic", "polygon")
def shaped(reader: Reader, things: list[Thing], word: str) -> None:
    sketch = reader.sketch
    for shape in things:
        corners = shape.part("vertex")
        around = list(
            zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)
        )
        lengths = [of("dist", a, b) for _, a, b in around]
        shape.nouns.add(word)
        if word in ("acute", "obtuse", "scalene") and len(corners) != 3:
            raise Misread(f"only a triangle can be {word}")
        for three in around if word == "acute" else ():
            sketch.say("less", of("angle", *three), 90)
        for pair in combinations(lengths, 2) if word == "scalene" else ():
            sketch.say("unequal", *pair)
        for corner in corners[3:] if word == "cyclic" else ():
            sketch.say("concyclic", *corners[:3], corner)
        if word == "cyclic" and not figures.curves_through(sketch, corners, {"circle"}):
            circle = sketch.show(sketch.make("circumcircle", *corners[:3]))
            circle.nouns |= {"circle", "circumcircle"}
            reader.history.append([circle])
            for corner in corners[3:]:
                sketch.say("on", corner, circle)
        if word in ("irregular", "not regular"):
            sketch.say("unequal", *lengths[:2])
        if word == "cyclic" and corners[3:]:
            sketch.say("convex", *corners)
        if word in ("obtuse", "convex"):
            sketch.say(word, *corners)
        if word == "concave":
            sketch.say("inside", corners[-1], of("polygon", *corners[:-1]))


@quality("skew", "polygon")
def no_parallel_sides(reader: Reader, things: list[Thing], word: str) -> None:
    for shape in things:
        for a, b in combinations(figures.sides(reader.sketch, shape), 2):
            if not any(end in b.part("end") for end in a.part("end")):
                reader.sketch.say("crosses", figures.whole(a), figures.whole(b))


@quality("not_diameter", "straight")
def no_diameter(reader: Reader, things: list[Thing], word: str) -> None:
    for chord in things:
        circles = figures.curves_through(reader.sketch, chord.part("end"), {"circle"})
        reader.sketch.say("off", of("centre", circles[0]), chord)


@quality(
    "not_rectangle not_square not_rhombus not_parallelogram not_isosceles not_equilateral "
    "not_right",
    "polygon",
)
def not_special(reader: Reader, things: list[Thing], word: str) -> None:
    for shape in things:
        a, b, c, *rest = shape.part("vertex")
        if not rest and word != "not right":
            shaped(
                reader,
                [shape],
                "scalene"
                if word == "not isosceles" or "isosceles" not in shape.nouns
                else "irregular",
            )
        elif word in ("not rectangle", "not right") or (
            word == "not square" and "rhombus" in shape.nouns
        ):
            for corner in ((a, b, c), (b, c, a), (c, a, b))[: 1 if rest else 3]:
                reader.sketch.say("unequal", of("angle", *corner), 90)
        else:
            opposite = (c, *rest) if word == "not parallelogram" else (b, c)
            reader.sketch.say("unequal", of("dist", a, b), of("dist", *opposite))


@quality("inscribed", "polygon")
def inscribed(reader: Reader, things: list[Thing], word: str) -> None:
    circles = salience.salient(reader, {"circle"})
    if not circles:
        raise Misread("it does not say inscribed in what")
    span = 0, 0
    reader.relate(things, Mod(span, "inscribed", (naming.phrase_for(circles[0], span),)))


@quality("parallel perpendicular nonparallel not_parallel", "straight vector")
def directed(reader: Reader, things: list[Thing], word: str) -> None:
    if len(things) == 1 and word == "perpendicular" and things[0].part("base"):
        return
    reader.relate(things, Mod((0, 0), word.replace("not ", "non")))


@quality("opposite", "straight")
def opposite_rays(reader: Reader, things: list[Thing], word: str) -> None:
    (start, a), (shared, b) = (thing.part("end") for thing in things)
    if start != shared or any(thing.kind != "ray" for thing in things):
        raise Misread("opposite rays start at one point")
    reader.sketch.say("on", b, of("line", a, start))
    reader.sketch.say("between", a, start, b)


@quality("horizontal vertical", "straight vector")
def level(reader: Reader, things: list[Thing], word: str) -> None:
    for thing in things:
        reader.sketch.say("parallel", thing, "xAxis" if word == "horizontal" else "yAxis")


@relation("straight", "concurrent:point")
def concurrent_at(reader: Reader, things: list[Thing], mod: Mod) -> None:
    reader.relate(things, Mod(mod.span, "meet", mods=(mod._replace(role="at"),)))


@quality("intersecting tangent concentric", "straight circle arc conic")
def together(reader: Reader, things: list[Thing], word: str) -> None:
    role = {"intersecting": "meet", "tangent": "touch"}.get(word, word)
    if role == "meet" and len(things) > 2 and all(kind_class(t) == "straight" for t in things):
        meeting.meet(reader, things, [], 1)
    else:
        reader.relate(things, Mod((0, 0), role))


@quality("external internal", "circle")
def touching_how(reader: Reader, things: list[Thing], word: str) -> None:
    if len(things) != 2:
        raise Misread(f"it does not say what is {word} to what")
    reader.sketch.say("touches_outside" if word == "external" else "touches_inside", *things)


@quality("separate not_intersecting equal unequal distinct", "circle")
def circles(reader: Reader, things: list[Thing], word: str) -> None:
    sketch = reader.sketch
    if len(things) == 1:
        things = [t for t in sketch.things if t.kind == "circle" and t not in things][-1:] + things
    for a, b in combinations(things, 2):
        if word in ("equal", "unequal"):
            sketch.say(word, of("radius", a), of("radius", b))
        else:
            sketch.say("distinct" if word == "distinct" else "separate", a, b)


@quality("equal unequal", "straight angle arc")
def equal(reader: Reader, things: list[Thing], word: str) -> None:
    if len(things) < 2:
        raise Misread(f"it does not say {word} to what")
    sizes = [figures.size(reader.sketch, thing) for thing in things]
    for a, b in pairwise(sizes) if word == "equal" else combinations(sizes, 2):
        reader.sketch.say(word, a, b)


@quality("smaller larger", "circle polygon")
def ranked(reader: Reader, things: list[Thing], word: str) -> None:
    sketch = reader.sketch
    measure = "radius" if things[0].kind == "circle" else "area"
    older = [t for t in sketch.things if t.kind == things[0].kind and t.shown and t not in things]
    for thing in things:
        thing.nouns.add(word)
        for other in older[-1:]:
            sketch.say(
                "less",
                *(
                    of(measure, t)
                    for t in ((thing, other) if word == "smaller" else (other, thing))
                ),
            )


@quality("smaller larger", "straight")
def extreme_side(reader: Reader, things: list[Thing], word: str) -> None:
    """`BC is the longest side`"""
    sketch, (side,) = reader.sketch, things
    owner = next(t for t in sketch.things if t.part("vertex") and side in figures.sides(sketch, t))
    for other in (other for other in figures.sides(sketch, owner) if other != side):
        pair = figures.size(sketch, side), figures.size(sketch, other)
        sketch.say("less", *pair[:: 1 if word == "smaller" else -1])


@quality("minor major smaller larger", "arc")
def sweeping(reader: Reader, things: list[Thing], word: str) -> None:
    for arc in things:
        arc.nouns.add("minor" if word in ("minor", "smaller") else "major")
        reader.sketch.say(
            "less", *(of("sweep", arc), 180)[:: 1 if word in ("minor", "smaller") else -1]
        )


@quality("upper lower", "arc")
def half(reader: Reader, things: list[Thing], word: str) -> None:
    reader.relate(things, Mod((0, 0), "above" if word == "upper" else "below"))


@quality("collinear noncollinear not_collinear cyclic", "point")
def aligned(reader: Reader, things: list[Thing], word: str) -> None:
    sketch = reader.sketch
    if len(things) < 3 + (word == "cyclic"):
        raise Misread(f"too few points are said to be {word}")
    for point in things[2:] if word == "collinear" else ():
        sketch.say("on", point, of("line", *things[:2]))
    for point in things[3:] if word == "cyclic" else ():
        sketch.say("concyclic", *things[:3], point)
    for a, b, c in combinations(things, 3) if word.startswith("no") else ():
        sketch.say("off", c, of("line", a, b))


@quality("external internal", "point")
def placed(reader: Reader, things: list[Thing], word: str) -> None:
    sketch, words = reader.sketch, reader.sketch.words

    def place(regions: list[Thing]) -> None:
        if not regions:
            raise Misread(f"it does not say {word} to what")
        sketch.words = words
        for point in things:
            sketch.say("outside" if word == "external" else "inside", point, regions[0])

    if regions := salience.salient(reader, {"circle", "polygon", "conic"}):
        place(regions)
    else:  # from an external point P, draw a tangent to a circle
        reader.postponed.append(
            lambda: place([t for t in sketch.things if t.kind in ("circle", "conic")])
        )


@quality("spaced", "point")
def spaced(reader: Reader, things: list[Thing], word: str) -> None:
    def settle() -> None:
        sketch = reader.sketch
        if circles := figures.curves_through(sketch, things, {"circle"}):
            sketch.say("regular", *things)
            middle = of("centre", circles[0])
            sketch.say(
                "equal", of("angle", things[0], middle, things[1]), of("/", 360, len(things))
            )
        else:
            for a, b, c in zip(things, things[1:], things[2:], strict=False):
                sketch.say("midpoint", b, a, c)

    reader.postponed.append(settle)


@quality("left right upper lower nearer farther", "point")
def which(reader: Reader, things: list[Thing], word: str) -> None:
    """`the upper intersection`: it lies so of the other one, which need not be drawn."""
    sketch, (point,) = reader.sketch, things
    if word in ("nearer", "farther"):
        return reader.relate(things, Mod((0, 0), word))
    curves = figures.curves_through(sketch, [point], {"straight", "circle", "conic", "arc"})
    if len(curves) < 2:
        raise Misread(f"it does not say {word} of what")
    twin = sketch.free("point")
    for curve in curves[:2]:
        figures.put_on(sketch, twin, curve, loosely=True)
    pair = (point, twin) if word in ("left", "lower") else (twin, point)
    if word in ("left", "right"):
        return sketch.say("left_of", *pair)
    return sketch.say("higher", *pair[::-1])
