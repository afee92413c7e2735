"""Nouns for polygons, their sides and angles, and the facts that make one special."""

from collections.abc import Sequence
from itertools import combinations, permutations

from pager_live.geometry.formula import Term, constant
from pager_live.plan.linear import tidy
from pager_live.plan.operations import MOST_CORNERS
from pager_live.planners.builtin import figures, naming, reference
from pager_live.planners.builtin.figures import joining, kind_class, points_on
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.reader import Reader, Use
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Impossible, Misread, Mod, Phrase, names_under

CORNERS = {
    "triangle": 3,
    **dict.fromkeys(
        ("quadrilateral", "square", "rectangle", "rhombus", "parallelogram", "trapezium", "kite"), 4
    ),
    **{
        name: 5 + k
        for k, name in enumerate(
            (
                "pentagon",
                "hexagon",
                "heptagon",
                "octagon",
                "nonagon",
                "decagon",
                "hendecagon",
                "dodecagon",
            )
        )
    },
}


@noun(
    " ".join([*CORNERS, "polygon", "shape"]),
    "polygon",
    "on/outside:straight through/from/on/join/made_by:point* made_by:straight* amount:number",
)
def polygon(use: Use) -> list[Thing]:
    sketch, reader = use.sketch, use.reader
    count = _corner_count(use)
    bases = use.take("on", "straight")
    if outer := use.take("outside", "straight"):
        bases = outer
        use.mods.append(Mod(use.phrase.span, "externally"))
    known, stated = len(sketch.by_id), len(sketch.stated)
    listed = use.points()
    if not listed and (said := use.attribute("vertex")) is not None:
        given = [arg for mod in said.mods if mod.role in ("at", "equal") for arg in mod.args]
        if said.names or given:
            listed = [reader.every(given or [said._replace(noun="point", det="")], "point")]
        else:
            use.mods.append(use.phrase.mods[0]._replace(role="with", args=(said,), mods=()))
    if (
        not listed
        and not use.names
        and (
            through := use.take("through from on join made_by with", "point")
            if _lists_points(use)
            else []
        )
    ):
        listed = [through]
    if not listed and (makers := use.take("made_by", "straight,point")):
        listed = [makers if makers[0].kind == "point" else enclosed(reader, makers)]
    loose = [thing for thing in sketch.things if thing.shown]
    if (
        not listed
        and not use.mods
        and not use.values
        and len(loose) == count
        and all(thing.kind == "point" for thing in loose)
    ):
        listed = [loose]  # plot A, B and C, and make a triangle
    if not listed and use.phrase.det in ("the", "this") and not use.mods and sketch.things:
        listed = [_implied_corners(use, count)]
    if (
        not listed
        and not bases
        and use.count == 1
        and count
        and (letters := _letters_used(use, count))
    ):
        corners = [naming.point(reader, letter) for letter in letters]
        listed = [corners + [sketch.free("point") for _ in range(count - len(corners))]]
    if not listed and count is None:
        raise Misread("it does not say how many sides the polygon has")
    listed = listed or [[] for _ in range(len(bases) or use.count or 2)]
    found = []
    for index, corners in enumerate(listed):
        base = bases[index % len(bases)].part("end") if bases else []
        if (len(corners) == (count or 0) - 1 == 3 and use.noun != "quadrilateral") or not corners:
            corners = corners or base
            corners = corners + [sketch.free("point") for _ in range((count or 0) - len(corners))]
        if count not in (None, len(corners)):
            raise Misread(f"a {use.noun} has {count} corners, not {len(corners)}")
        found.append(shape := figures.polygon(sketch, corners))
        shape.parts["said"] = corners
        _prefer_outwards(sketch, shape, known)
        bound = [
            c
            for c in corners
            if (int(c.id[1:]) < known and not c.is_free)
            or any(term(c) in sketch.current(s.fact).walk() for s in sketch.stated[:stated])
        ]
        if len(bound) == len(corners) and int(shape.id[1:]) >= known:
            shape.nouns.add("late")  # its corners are placed already, so its shape is only checked
        if use.noun in _SPECIAL:
            make_special(reader, shape, use.noun)
    return found


def _letters_used(use: Use, count: int) -> list[str]:
    """`a triangle with AB = 5 and a right angle at C` has the corners A, B and C."""
    letters = set()
    for mod in (mod for mod in use.mods if mod.role in ("with", "such", "whose")):
        for arg in (*mod.args, *(subject for clause in mod.clauses for subject in clause.objects)):
            if arg.noun == "angle" or (
                arg.noun in ("", "side", "leg", "base", "hypotenuse")
                and arg.names
                and len(arg.names[0].points) == 2
            ):
                letters |= {
                    letter for name in names_under((arg, mod.clauses)) for letter in name.points
                }
    return (
        sorted(letters)
        if len(letters) == count or (count == 3 and len(letters) < 3) or len(letters) == 1
        else []
    )


def _lists_points(use: Use) -> bool:
    args = [
        arg
        for mod in use.mods
        if mod.role in ("through", "from", "on", "join", "made_by", "with")
        for arg in mod.args
    ]
    return (
        bool(args)
        and all(
            arg.noun in ("", "point", "midpoint", "centre", "intersection", "foot")
            and not any(m.role != "of" for m in arg.mods)
            for arg in args
        )
        and (sum(arg.size for arg in args) > 2 or any(arg.plural and arg.noun for arg in args))
    )


def _corner_count(use: Use) -> int | None:
    count: float | None = CORNERS.get(use.noun)
    if sided := next((word for word in use.adjectives if word.endswith(" sided")), None):
        use.has(sided)
        count = float(sided.split()[0])
    for mod in use.mods if count is None else ():
        for arg in mod.args:
            if arg.noun in ("side", "vertex") and arg.count and not arg.names:
                count = arg.count
                rest = arg._replace(count=0)
                use.attribute(arg.noun)
                use.mods += (
                    [mod._replace(args=(rest,))] if arg.mods or arg.values or arg.adjectives else []
                )
        if "regular" in use.adjectives and (
            angle := _stated_angle(
                use,
                [
                    *mod.args,
                    *(
                        c.objects[0]._replace(values=c.complements[0].values)
                        if c.complements
                        else c.objects[0].having(*c.mods)
                        for c in mod.clauses
                    ),
                ],
            )
        ):
            count = 360 / angle
            if abs(count - round(count)) > 1e-9 or count < 3:
                raise Impossible(f"a regular polygon with such angles would have {count:.4g} sides")
            if "external" in str(mod):
                use.mods.remove(mod)
    if count is not None and (count != round(count) or not 3 <= count <= MOST_CORNERS):
        raise Impossible(
            f"a polygon has a whole number of sides, and I draw from 3 to {MOST_CORNERS}"
        )
    return None if count is None else round(count)


def _stated_angle(use: Use, phrases: list[Phrase]) -> float | None:
    """The exterior angle that `interior angles of 108°` or the like gives."""
    for phrase in (phrase for phrase in phrases if phrase.noun == "angle"):
        values = [
            *phrase.values,
            *(v for mod in phrase.mods for arg in mod.args for v in arg.values),
        ]
        if values:
            size = use.constant(values[0].term)
            return (size if "external" in phrase.adjectives else 180 - size) or -1.0
    return None


def _implied_corners(use: Use, count: int | None) -> list[Thing]:
    """`the triangle`, where none has been named: that of the points or lines so far."""
    sketch = use.sketch
    points = [thing for thing in sketch.things if thing.kind == "point" and thing.shown]
    if count == 3 and (closed := _closed_triangles(sketch, [])):
        return closed[-1]
    if len(points) == count:
        return points
    latest = reference.salient(use.reader, {"point"}, several=True)
    if len(latest) == (count or len(latest)) and len(latest) > 2:
        return latest
    if use.asked or use.phrase.det == "this":
        raise Misread(f"I cannot tell which {use.noun} is meant")
    return []


def _closed_triangles(sketch: Sketch, having: Sequence[Thing]) -> list[list[Thing]]:
    edges = [t.part("end") for t in sketch.things if t.kind == "segment" and t.shown]
    points = [t for t in sketch.things if t.kind == "point" and any(t in edge for edge in edges)]

    def ages(three: Sequence[Thing]) -> list[int]:
        return [k for k, edge in enumerate(edges) if all(end in three for end in edge)]

    closed = [three for three in combinations(points, 3) if len(ages(three)) == 3]
    return [
        list(three)
        for three in sorted(closed, key=lambda t: sum(ages(t)))
        if all(p in three for p in having)
    ]


def _prefer_outwards(sketch: Sketch, shape: Thing, known: int) -> None:
    """A polygon that is built on a side of another goes on the outside of it."""
    corners = shape.part("vertex")
    new = [corner for corner in corners if int(corner.id[1:]) >= known]
    old = [corner for corner in corners if corner not in new]
    for other in sketch.things if len(old) == 2 and new else ():
        rest = [corner for corner in other.part("vertex") if corner not in old]
        if (
            other != shape
            and other.kind == "polygon"
            and len(rest) == len(other.part("vertex")) - 2
        ):
            shape.parts["against"] = [*old, rest[0], new[0]]
            sketch.prefer("opposite_sides", new[0], rest[0], of("line", *old))
            return


def enclosed(reader: Reader, straights: list[Thing]) -> list[Thing]:
    """The corners of the polygon that these lines or segments form."""
    sketch = reader.sketch
    ends = [
        end for straight in straights if straight.kind == "segment" for end in straight.part("end")
    ]
    if ends:
        corners = [end for index, end in enumerate(ends) if end not in ends[:index]]
        edges = [straight.part("end") for straight in straights]
        for order in permutations(corners) if len(corners) <= 6 else ():
            sides = [[a, b] for a, b in zip(order, order[1:] + order[:1], strict=True)]
            if all(edge in sides or edge[::-1] in sides for edge in edges):
                return list(order)
        raise Misread("these segments do not close")
    corners = []
    for index in range(len(straights)):
        corners.append(corner := sketch.free("point"))
        for line in (
            straights[(index + 1) % len(straights)],
            straights[(index + 2) % len(straights)],
        ):
            figures.put_on(sketch, corner, line, loosely=True)
    return corners


def triangles(use: Use, having: Sequence[Thing] = ()) -> list[Thing]:
    """The triangles that a centre, an altitude or the like belongs to."""
    sketch = use.sketch
    found = use.take("of in for", "polygon") or [t for t in use.reader.host if t.kind == "polygon"]
    if not found:
        for point in having:
            adopt_corner(sketch, point)
        mentioned = [t.root for group in use.reader.history[::-1] for t in group] + sketch.things[
            ::-1
        ]
        found = [
            t
            for t in mentioned
            if len(t.part("vertex")) == 3 and all(p in t.part("vertex") for p in having)
        ][:1]
    if not found and (closed := _closed_triangles(sketch, having)):
        found = [figures.polygon(sketch, closed[-1])]
    if not found:
        loose = [t for t in sketch.things if t.kind == "point" and t.shown]
        corners = (
            loose
            if len(loose) == 3
            else [*having, *(sketch.free("point") for _ in range(3 - len(having)))]
        )
        found = [figures.polygon(sketch, corners)]
        sketch.given.append((found[0], "the triangle"))
    if any(len(shape.part("vertex")) != 3 for shape in found):
        raise Misread(f"{found[0]} is not a triangle")
    return found


def opposite_corner(sketch: Sketch, shape: Thing, facing: Thing) -> Thing:
    corners = shape.part("vertex")
    if facing in corners and len(corners) % 2 == 0:
        return corners[corners.index(facing) - len(corners) // 2]
    lines = (
        [facing]
        if facing.kind != "point"
        else figures.curves_through(sketch, [facing], {"straight"})
    )
    for line in lines:
        if len(rest := [c for c in corners if c not in points_on(sketch, line)]) == 1:
            return rest[0]
    raise Misread(f"no corner of {shape} is opposite {facing}")


def opposite_side(sketch: Sketch, corner: Thing, shape: Thing | None = None) -> Thing:
    shapes = [shape] if shape else [t for t in sketch.things[::-1] if corner in t.part("vertex")]
    rest = [c for c in shapes[0].part("vertex") if c != corner] if shapes else []
    if len(rest) != 2:
        raise Misread(f"{corner} is not a corner of a triangle")
    return joining(sketch, "segment", *rest)


def inscribe_circle(reader: Reader, shape: Thing) -> Thing:
    sketch, corners = reader.sketch, shape.part("vertex")
    sides = figures.sides(sketch, shape)
    if len(corners) == 3:
        circle = sketch.make("incircle", *corners)
        circle.parts["centre"] = [sketch.make("incentre", *corners, letters="I")]
    else:
        circle = sketch.free("circle")
        for side in sides:
            sketch.say("tangent", side, circle)
        sketch.say("inside", of("centre", circle), shape)
    circle.parts["touched"] = sides
    circle.nouns |= {"incircle", "inscribed", "smaller"}
    return circle


# What makes a polygon special


def _lengths(corners: list[Thing]) -> list[Term]:
    return [of("dist", a, b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]


def _strokes(corners: list[Thing]) -> list[Term]:
    return [of("segment", *length.parts) for length in _lengths(corners)]


_SPECIAL = {
    "square": "regular",
    "rectangle": "",
    "rhombus": "",
    "parallelogram": "",
    "trapezium": "",
    "kite": "",
}


def make_special(reader: Reader, shape: Thing, word: str) -> None:
    sketch, corners = reader.sketch, shape.part("vertex")
    sides, lengths = _strokes(corners), _lengths(corners)
    if word in shape.root.nouns and word in _SPECIAL:
        return
    shape.root.nouns.add(word)
    if word in ("square", "regular") or (word == "equilateral" and len(corners) == 3):
        sketch.say("regular", *corners)
        shape.root.nouns |= {"regular", *(["parallelogram"] if len(corners) == 4 else [])}
    elif word in ("rectangle", "rhombus", "parallelogram"):
        shape.root.nouns.add("parallelogram")
        for k in range(4):
            if k < 2:
                sketch.say("parallel", sides[k], sides[k + 2])
            if word == "rectangle":
                sketch.say("perpendicular", sides[k - 1], sides[k])
            if word == "rhombus":
                sketch.say("equal", lengths[k - 1], lengths[k])
        sketch.say("convex", *corners)
        reader.postponed.append(lambda: _halve_diagonals(sketch, shape.root))
    elif word == "equilateral":
        for length in lengths[1:]:
            sketch.say("equal", lengths[0], length)
    else:  # which corner or side is the special one may be said later
        words = sketch.words
        reader.postponed.append(lambda: _settle(sketch, shape.root, word, words))


def _halve_diagonals(sketch: Sketch, shape: Thing) -> None:
    """A parallelogram with both diagonals given is built outwards from where they cross."""
    corners, (values, _) = shape.part("vertex"), _stated(sketch)
    diagonals = [(corners[k], corners[k + 2]) for k in (0, 1)]
    if all(tidy(of("dist", *ends)) in values for ends in diagonals):
        middle = figures.centre(sketch, shape)
        for ends in diagonals:
            sketch.say("midpoint", middle, *ends)
            sketch.say(
                "equal", of("*", 2, of("dist", middle, ends[0])), values[tidy(of("dist", *ends))]
            )


def _stated(sketch: Sketch) -> tuple[dict[Term, float], set[frozenset[Term]]]:
    """The measures that have been given values, and those that have been said to be equal."""
    values, equals = {}, set()
    for left, right in sketch.facts("equal"):
        if (value := constant(right)) is not None:
            values[tidy(left)] = value
        equals.add(frozenset({tidy(left), tidy(right)}))
    for _ in range(2):
        for a, b in (pair for pair in equals if len(pair) == 2):
            values |= {x: values[y] for x, y in ((a, b), (b, a)) if y in values and x not in values}
    equals |= {frozenset({a, b}) for a, b in combinations(values, 2) if values[a] == values[b]}
    return values, equals


def apex_of(sketch: Sketch, shape: Thing, named: Thing | None = None) -> Thing:
    """The corner between the equal sides, at the right angle, or where the parallel sides begin."""
    shape, corners = shape.root, shape.part("vertex")
    if not shape.part("special"):
        shape.parts["special"] = [
            named if named and named in corners else _likeliest(sketch, shape)
        ]
    return shape.part("special")[0]


def _likeliest(sketch: Sketch, shape: Thing) -> Thing:
    corners, (values, equals) = shape.part("vertex"), _stated(sketch)
    lengths = [tidy(length) for length in _lengths(corners)]
    angles = [
        tidy(of("angle", corners[k - 1], c, corners[(k + 1) % len(corners)]))
        for k, c in enumerate(corners)
    ]
    related = {
        head: [
            {
                frozenset(sketch.by_id[part.head].part("end")[k].id for k in (0, 1))
                if part.is_name and sketch.by_id[part.head].part("end")
                else frozenset(p.head for p in part.parts)
                for part in fact
            }
            for fact in sketch.facts(head)
        ]
        for head in ("parallel", "perpendicular")
    }
    edges = [frozenset(part.head for part in length.parts) for length in lengths]

    def evidence(k: int) -> float:
        around, given = (lengths[k - 1], lengths[k]), values.get(angles[k])
        score = 0.5 * (corners[k] in shape.part("hint"))
        if "trapezium" in shape.nouns:
            return 9.0 * ({edges[k], edges[k - 2]} in related["parallel"]) - k
        if "right" in shape.nouns:
            score += 9 * (
                given == 90 or {edges[k - 1], edges[k]} in related["perpendicular"]
            ) - 9 * (given not in (None, 90))
            far = values.get(lengths[k - 2])
            score += all(length in values for length in around) + (
                far is not None
                and len([x for x in lengths if x in values]) == 3
                and far == max(values[x] for x in lengths)
            )
            score += 0.1 * (k == 2)
        if shape.nouns & {"isosceles", "kite"}:
            score += 9 * (
                frozenset(around) in equals
                or frozenset({angles[k - 1], angles[(k + 1) % len(corners)]}) in equals
            )
            score += 3 * ((given or 0) >= 90) - 9 * (
                all(x in values for x in around) and frozenset(around) not in equals
            )
        return score

    return corners[max(range(len(corners)), key=evidence)]


def _settle(sketch: Sketch, shape: Thing, word: str, words: str) -> None:
    sketch.words, corners = words, shape.part("vertex")
    k = corners.index(apex_of(sketch, shape))
    corners = corners[k:] + corners[:k]
    sides, lengths = _strokes(corners), _lengths(corners)
    if (
        word in ("right", "isosceles", "kite")
        and "late" in shape.nouns
        and len(corners) == 3 + (word == "kite")
    ):
        sketch.say({"right": "right_angled", "isosceles": "isosceles"}.get(word, word), *corners)
    elif word == "right":
        sketch.say("equal", of("angle", corners[-1], corners[0], corners[1]), 90)
    elif word == "isosceles" and len(corners) == 3:
        sketch.say("equal", lengths[0], lengths[-1])
    elif word == "isosceles":
        sketch.say("equal", lengths[1], lengths[3])
        sketch.say("concyclic", *corners)
        axis = of("perpendicular_bisector", *corners[:2])
        if top := _stated(sketch)[0].get(tidy(lengths[2])):
            sketch.say("equal", of("*", 2, of("height", corners[3], axis)), top)
        for near, far in ((2, 3), (3, 2)):
            sketch.say("same", corners[near], of("reflect", corners[far], axis))
    elif word == "trapezium":
        sketch.say("parallel", sides[0], sides[2])
        sketch.say("convex", *corners)
    else:
        sketch.say("equal", lengths[0], lengths[3])
        sketch.say("equal", lengths[1], lengths[2])


# Sides and angles


@noun("side base leg hypotenuse", "straight", "of:polygon opposite:point,straight,angle")
def side(use: Use) -> list[Thing]:
    sketch = use.sketch
    named = use.points()
    hosts = [thing for thing in use.reader.host if thing.kind == "polygon"]
    if named:
        found = [joining(sketch, "segment", *ends) for ends in named]
        for made, ends in zip(found, named, strict=True):
            made.parts["said"] = ends
        shapes = (
            use.take("of", "polygon")
            or hosts
            or [t for t in sketch.things[::-1] if all(p in t.part("vertex") for p in named[0])][:1]
        )
        for shape in shapes:
            _adopt(use, shape, named)
        return found
    if "opposite" in use.adjectives and not use.mods:
        use.has("opposite")
        corners = reference.salient(use.reader, {"point"}, use.phrase.plural)
        return [opposite_side(sketch, corner) for corner in corners]
    if facing := use.take("opposite", "point,angle"):
        use.take("of", "polygon")
        return [
            opposite_side(sketch, t if t.kind == "point" else sketch.by_id[t.args[1].head])
            for t in facing
        ]
    if (
        use.phrase.det in ("the", "its")
        and not use.phrase.plural
        and use.noun == "side"
        and not use.adjectives
        and not hosts
    ):
        raise Misread("it does not say which side")
    if (
        use.noun == "side"
        and not hosts
        and not use.mods
        and not reference.salient(use.reader, {"polygon"})
    ):
        return arm(use)
    found = [s for shape in use.owners("polygon", make="triangle") for s in sides_meant(use, shape)]
    if use.has("third"):
        return [
            min(
                found,
                key=lambda made: (
                    len(points_on(sketch, made)),
                    any(made in group for group in use.reader.history),
                ),
            )
        ]
    if use.has("other"):
        latest = reference.salient(use.reader, {"straight"})
        found = [made for made in found if made not in latest]
    return found if use.phrase.plural else found[:1]


def sides_meant(use: Use, shape: Thing) -> list[Thing]:
    sides, corners = figures.sides(use.sketch, shape), shape.part("vertex")
    is_parallel = len(corners) == 4 and use.has("parallel")
    word = (
        "leg"
        if use.has("equal") and "regular" not in shape.nouns
        else "base"
        if is_parallel
        else use.noun
    )
    if (
        use.noun in ("hypotenuse", "leg") and len(corners) == 3 and "isosceles" not in shape.nouns
    ) or use.noun == "hypotenuse":
        shape.nouns.add("right")
    is_right = "right" in shape.nouns or any(
        k.head == "angle" and v == 90 for k, v in _stated(use.sketch)[0].items()
    )
    if word == "side" and is_right and len(corners) == 3 and use.has("larger"):
        shape.nouns.add("right")
        word = "hypotenuse"
    elif word == "side" and (extreme := [w for w in ("larger", "smaller") if use.has(w)]):
        values = _stated(use.sketch)[0]
        ranked = sorted(sides, key=lambda side: values[tidy(of("dist", *side.part("end")))])
        return ranked[-1:] if extreme == ["larger"] else ranked[:1]
    if word == "side" or (word == "base" and not shape.nouns & {"isosceles", "trapezium"}):
        return sides
    k = corners.index(apex_of(use.sketch, shape))
    if len(corners) == 3:
        return [sides[k - 1], sides[k]] if word == "leg" else [sides[k - 2]]
    return [sides[k - 3], sides[k - 1]] if word == "leg" else [sides[k], sides[k - 2]]


def _adopt(use: Use, shape: Thing, named: list[list[Thing]]) -> None:
    """`with side PQ` lends its ends to a polygon that has no names yet, and marks the special corner."""
    corners = shape.part("vertex")
    if not any(end in corners for end in named[0]):
        own = sides_meant(use, shape)[0].part("end")
        if any(corner.label for corner in own):
            use.sketch.say("equal", of("dist", *own), of("dist", *named[0]))
        else:
            for corner, end in zip(own, named[0], strict=True):
                use.sketch.merge(corner, end)
        return
    if len(corners) == 3 and use.noun in ("base", "hypotenuse"):
        apex_of(use.sketch, shape, next(c for c in corners if c not in named[0]))
    elif len(corners) == 3 and use.noun == "leg" and len(named) == 2:
        apex_of(use.sketch, shape, next(c for c in named[0] if c in named[1]))
    elif use.noun == "base" and "trapezium" in shape.nouns:
        apex_of(
            use.sketch,
            shape,
            next(c for k, c in enumerate(corners) if c in named[0] and corners[k - 3] in named[0]),
        )


@noun("arm", "straight", "of:angle")
def arm(use: Use) -> list[Thing]:
    sketch = use.sketch
    if named := use.points():
        return [joining(sketch, "segment", *ends) for ends in named]
    drawn = [thing for thing in sketch.things if "arm" in thing.nouns and thing.kind == "ray"]
    if drawn and use.phrase.det == "the" and (len(drawn) > 1 or not use.phrase.plural):
        use.has("new", "other", "second")
        return drawn[-2:] if use.phrase.plural else drawn[-1:]
    corners = [[sketch.by_id[arg.head] for arg in angle.args] for angle in use.owners("angle")]
    arms = [joining(sketch, "segment", vertex, end) for a, vertex, b in corners for end in (a, b)]
    return (
        arms if use.phrase.plural else arms[-1:] if use.has("new", "other", "second") else arms[:1]
    )


def angle_thing(sketch: Sketch, a: Thing, vertex: Thing, b: Thing) -> Thing:
    if a == b:
        raise Misread("an angle needs two different arms")
    for end in (a, b):
        joining(sketch, "segment", vertex, end)
    older = (
        t
        for t in sketch.things
        if t.kind == "angle" and sketch.current(Term("", t.args)) == of("", b, vertex, a)
    )
    return next(older, None) or sketch.make("angle_mark", a, vertex, b)


def _new_angle(sketch: Sketch, vertex: Thing, along: Thing | None = None) -> Thing:
    """`an angle at A` stands on the segment from A, if there is one."""
    arms = [
        end
        for t in sketch.things
        if t.shown and vertex in t.part("end")
        for end in t.part("end")
        if end != vertex and end.shown
    ]
    arms, tip = [along] if along else arms, sketch.free("point")
    if arms:
        older = [
            t
            for t in sketch.things
            if t.kind == "angle" and t.part("tip") and sketch.by_id[t.args[1].head] == arms[0]
        ]
        for other in older:
            sketch.prefer("same_side", tip, other.part("tip")[0], of("line", vertex, arms[0]))
        sketch.show(ray := joining(sketch, "ray", vertex, tip, shown=False))
        ray.nouns |= {"arm", "ray"}
        ray.parts["spare"] = [tip]
    made = (
        sketch.make("angle_mark", arms[0], vertex, tip)
        if arms
        else angle_thing(sketch, tip, vertex, sketch.free("point"))
    )
    made.parts["tip"] = [tip]
    return made


def _exterior(sketch: Sketch, interior: Thing) -> Thing:
    a, vertex, b = (sketch.by_id[arg.head] for arg in interior.args)
    beyond = sketch.make("dilate", a, vertex, -0.4)
    sketch.show(joining(sketch, "segment", vertex, beyond, shown=False))
    made = sketch.make("angle_mark", beyond, vertex, b)
    made.parts["interior"] = [interior]
    return made


def adopt_corner(sketch: Sketch, point: Thing) -> bool:
    """A new letter that is used as a corner names one of a polygon that has no letters."""
    unused = point.is_free and not any(
        Term(point.id) in sketch.current(s.fact).walk() for s in sketch.stated
    )
    blank = [
        c
        for t in sketch.things[::-1]
        if t.kind == "polygon"
        for c in t.part("vertex")
        if not c.label
    ]
    if unused and blank:
        sketch.merge(point, blank[0])
    return unused and bool(blank)


def angle_at(reader: Reader, vertex: Thing, shapes: Sequence[Thing] = ()) -> Thing:
    """`angle A` is that of the polygon with this corner, or else that of the strokes from it."""
    sketch = reader.sketch
    mentioned = [t.root for group in reader.history[::-1] for t in group] + sketch.things[::-1]
    for shape in [*shapes, *reader.host, *mentioned]:
        if vertex in (corners := shape.part("vertex")):
            k = corners.index(vertex)
            return angle_thing(sketch, corners[k - 1], vertex, corners[(k + 1) % len(corners)])
        if shape.kind == "angle" and sketch.by_id[shape.args[1].head] == vertex:
            return shape
    strokes = [
        t
        for t in sketch.things
        if kind_class(t) == "straight" and t.shown and vertex in t.part("end")
    ]
    if not strokes and adopt_corner(sketch, vertex):
        return angle_at(reader, vertex.root)
    ends = [end for stroke in strokes for end in stroke.part("end") if end != vertex]
    ends = [end for index, end in enumerate(ends) if end not in ends[:index]]
    if len(ends) > 2:
        sketch.note(f"the angle at {vertex} was read as {ends[0]}{vertex}{ends[1]}")
    if len(ends) < 2 and len(sketch.things) > 1:
        raise Misread(f"I cannot tell which angle at {vertex} is meant; name it by three letters")
    a, b = [*ends, sketch.free("point"), sketch.free("point")][:2]
    return angle_thing(sketch, a, vertex, b)


@noun(
    "angle",
    "angle",
    "at:point of/in:polygon,arc between/made_by:straight2 on/to/with:straight from:point opposite:straight",
)
def angle(use: Use) -> list[Thing]:
    sketch, reader = use.sketch, use.reader
    shapes = use.take("of in", "polygon")
    use.has("internal")
    if named := use.points():
        if any(len(points) != 3 for points in named):
            raise Misread("an angle is named by one letter or by three")
        if any(vertex != named[0][1] for vertex in use.take("at", "point")):
            raise Misread("an angle's vertex is its middle letter")
        _standing_on(use)
        for arc in (
            t for t in reader.host if kind_class(t) == "arc" and t.part("centre") == named[0][1:2]
        ):
            for end, point in zip(arc.part("end"), named[0][::2], strict=True):
                end.label or sketch.merge(end, point)
        return [angle_thing(sketch, *points) for points in named]
    vertices = use.take("at", "point")
    if (said := use.attribute("vertex")) is not None:
        vertices = reader.every(
            [arg for mod in said.mods for arg in mod.args] or [said._replace(noun="point", det="")],
            "point",
        )
    if use.names and all(len(name.points) == 1 for name in use.names):
        vertices, use.names = [naming.point(reader, name.points[0]) for name in use.names], []
    if arms := use.take("between made_by", "straight"):
        return [_between(use, arms)]
    if base := _standing_on(use):
        vertex = vertices[0] if vertices else base[0].part("end")[0]
        figures.put_on(sketch, vertex, base[0])
        along = next((p for p in points_on(sketch, base[0]) if p != vertex), None)
        if along is None:
            figures.put_on(sketch, along := sketch.free("point"), base[0])
        return [_new_angle(sketch, vertex, along)]
    if vertices and use.has("external"):
        return [_exterior(sketch, angle_at(reader, vertex, shapes)) for vertex in vertices]
    if vertices:
        is_new = (
            use.phrase.det == "a"
            and not reader.host
            and not shapes
            and not any(v in t.part("vertex") for v in vertices for t in sketch.things)
        )
        if (
            use.phrase.det == "the"
            and any(mod.role == "such" for mod in use.mods)
            and len(sketch.things) == 1
        ):
            raise Misread("name the angle by three letters")
        return [
            _new_angle(sketch, vertex) if is_new else angle_at(reader, vertex, shapes)
            for vertex in vertices
        ]
    for arc in use.take("of", "arc") or [t for t in reader.host if kind_class(t) == "arc"]:
        a, b = arc.part("end")
        made = angle_thing(sketch, a, figures.centre(sketch, arc), b)
        made.parts["arc"] = [arc]
        return [made]
    definite = use.phrase.det in ("the", "its", "their", "is") or "any" in use.adjectives
    shapes = shapes or [t for t in reader.host if t.kind == "polygon"]
    shapes = shapes or (
        reference.salient(reader, {"polygon"})
        if definite or (use.adjectives and {*use.adjectives} <= {"apex", "base"})
        else []
    )
    if not shapes:
        if use.phrase.det == "the" and sketch.things and use.asked:
            raise Misread("it does not say which angle")
        return [
            angle_thing(sketch, *(sketch.free("point") for _ in range(3)))
            for _ in range(use.count or 2)
        ]
    return [
        angle_at(reader, corner, [shape])
        for shape in shapes
        for corner in _corners_meant(use, shape)
    ]


def _standing_on(use: Use) -> list[Thing]:
    """The line in `an angle of 50° with AB`, which is not `with its arms`."""
    return (
        []
        if use.mentions("arm", "bisector", "angle_bisector", "side")
        and not any(m.role == "on" for m in use.mods)
        else use.take("on to with", "straight")
    )


def _corners_meant(use: Use, shape: Thing) -> list[Thing]:
    corners = shape.part("vertex")
    if use.has("apex") or ("right" in use.adjectives and "right" in shape.nouns):
        return [apex_of(use.sketch, shape)]
    if use.has("base"):
        special = apex_of(use.sketch, shape)
        corners = [c for c in corners if c != special] if len(corners) == 3 else corners[:2]
    elif "right" in shape.nouns and "right" not in use.adjectives and not use.phrase.plural:
        corners = [corner for corner in corners if corner not in shape.part("special")]
    sized = [thing.args[1] for thing in use.sketch.things if thing.kind == "angle" and thing.shown]
    if not use.phrase.plural or use.has("other", "third"):
        corners = [
            c for c in corners if Term(c.id) not in map(use.sketch.current, sized)
        ] or corners
    return corners[: len(use.values) if len(use.values) > 1 else use.count or None]


def _between(use: Use, arms: list[Thing]) -> Thing:
    sketch = use.sketch
    if len(arms) != 2:
        raise Misread("an angle lies between two lines")
    shared = [p for p in points_on(sketch, arms[0]) if p in points_on(sketch, arms[1])]
    vertex = shared[0] if shared else sketch.free("point")
    ends = []
    for line in arms:
        if not shared:
            figures.put_on(sketch, vertex, line, loosely=True)
        ends.append(
            next((p for p in points_on(sketch, line) if p != vertex), None) or sketch.free("point")
        )
        figures.put_on(sketch, ends[-1], line) if ends[-1] not in points_on(sketch, line) else None
    return sketch.make("angle_mark", ends[0], sketch.show(vertex), ends[1])


@noun("medial_triangle orthic_triangle", "polygon", "of/in:polygon")
def inner_triangle(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    for shape in triangles(use):
        corners = shape.part("vertex")
        bases = [opposite_side(sketch, corner, shape) for corner in corners]
        if use.noun == "medial_triangle":
            points = [figures.midpoint(sketch, *base.part("end")) for base in bases]
        else:
            points = [
                sketch.make("foot", corner, base)
                for corner, base in zip(corners, bases, strict=True)
            ]
        found.append(figures.polygon(sketch, points))
    return found
