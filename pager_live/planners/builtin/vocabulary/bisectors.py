"""Nouns for bisectors, altitudes, medians and midsegments."""

from pager_live.planners.builtin import definite, figures, plurals, salience
from pager_live.planners.builtin.figures import joining, kind_class, put_on, said
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.angles import angle_at
from pager_live.planners.builtin.vocabulary.perpendiculars import dropped
from pager_live.planners.builtin.vocabulary.special import apex_of
from pager_live.planners.builtin.vocabulary.triangles import opposite_side, triangles


@noun(
    "perpendicular_bisector",
    "straight",
    "of/to/for/on:straight,point2,polygon between:point2 in:polygon",
)
def perpendicular_bisector(use: Use) -> list[Thing]:
    sketch = use.sketch
    wants_points = all(
        arg.det not in ("it", "they") and arg.noun != "one" for mod in use.mods for arg in mod.args
    )
    if wants_points and (ends := use.take("of between for", "point")):
        pairs = [ends]
    else:
        is_of_several = use.phrase.plural and not (use.mods or plurals.owners(use, set()))
        if is_of_several and not salience.salient(use.reader, {"polygon"}):
            use.phrase = use.phrase._replace(det="their")
        owners = use.owners(
            "straight,polygon" if use.phrase.plural else "straight",
            "of to for on in",
            make="segment",
        )
        sides = [
            side
            for t in owners
            for side in (figures.sides(sketch, t) if t.kind == "polygon" else [t])
        ]
        pairs = [side.part("end") for side in sides]
    if any(len(pair) != 2 for pair in pairs):
        raise Misread("a perpendicular bisector needs a segment with two ends")
    found = [sketch.make("perpendicular_bisector", *pair) for pair in pairs]
    for made, pair in zip(found, pairs, strict=True):
        made.parts["base"] = [joining(sketch, "segment", *pair, shown=False)]
        made.nouns.add("perpendicular")
    return found


def bisector_of(sketch: Sketch, angle: Thing, external: bool = False) -> Thing:
    if interior := angle.part("interior"):
        return bisector_of(sketch, interior[0], external=True)
    corner = [sketch.by_id[arg.head].root for arg in angle.root.args]
    made = sketch.make("external_bisector" if external else "angle_bisector", *corner)
    made.nouns |= {"angle_bisector", "external" if external else "internal"}
    made.parts |= {} if external else {"angle": corner}
    return made


@noun(
    "bisector angle_bisector",
    "straight",
    "of/for/to:angle,straight,polygon,point at/from/through:point in:polygon between:straight2",
)
def bisector(use: Use) -> list[Thing]:
    sketch = use.sketch
    senses = [word == "external" for word in ("internal", "external") if use.has(word)] or [False]
    shapes = use.take("in", "polygon")
    named = use.points()
    angles = (
        use.take("of for to", "angle")
        if not all(
            len(n.points) == 3 and use.phrase.plural and not a.noun
            for m in use.mods
            for a in m.args
            for n in a.names[:1]
            if m.role == "of"
        )
        or any(a.noun == "angle" for m in use.mods for a in m.args)
        else []
    )
    shapes += use.take("of for", "polygon")
    if not angles and (straights := use.take("of between", "straight")):
        return _of_straights(use, straights)
    is_cut_off = angles and any(mod.role in ("at", "from") for mod in use.mods)
    corners = use.take("at from through of", "point") or [points[0] for points in named]
    if is_cut_off and corners != [sketch.by_id[angle.args[1].head] for angle in angles]:
        raise Misread("a bisector starts at the vertex of its angle")
    is_of_triangle = not angles and not any(mod.role == "meet" for mod in use.mods)
    angles = angles or [angle_at(use.reader, corner, shapes) for corner in corners]
    if not angles:
        owners = shapes or (
            salience.salient(use.reader, {"straight", "angle", "polygon"}, several=True)
            if use.phrase.det == "their"
            else []
        )
        owners = owners or use.owners(
            "angle,polygon" if use.phrase.plural else "angle", make="angle"
        )
        if len({*map(kind_class, owners)}) > 1:
            raise Misread("I cannot tell what is to be bisected")
        if kind_class(owners[0]) == "straight":
            return _of_straights(use, owners)
        angles = [
            a
            for t in owners
            for a in (
                [angle_at(use.reader, c, [t]) for c in t.part("vertex")]
                if t.kind == "polygon"
                else [t]
            )
        ]
    found = [bisector_of(sketch, angle, external) for angle in angles for external in senses]
    for made, points in zip(found, named, strict=False):
        put_on(sketch, points[1], made)
        corner = made.part("angle")
        if corner and any(all(p in t.part("vertex") for p in corner) for t in sketch.things):
            is_cevian = (
                is_of_triangle and points[1].is_free and len(named) == len({p[1].id for p in named})
            )
            (sketch.expect if is_cevian else sketch.prefer)(
                "on", points[1], of("segment", corner[0], corner[2])
            )
    return found


def _of_straights(use: Use, straights: list[Thing]) -> list[Thing]:
    """Segments are bisected each by itself, and two lines in their angles."""
    sketch = use.sketch
    if use.noun == "bisector" and (
        len(straights) == 1 or (use.phrase.plural and all(s.kind == "segment" for s in straights))
    ):
        sketch.note(f"“{sketch.words}” was read as the perpendicular bisector")
        return [sketch.make("perpendicular_bisector", *side.part("end")) for side in straights]
    found = [sketch.make("lines_bisector", *straights) for _ in range(use.count or 2)]
    figures.distinct(sketch, found)
    return found


def _from_corner(name: list[Thing], shapes: list[Thing]) -> list[Thing]:
    """A cevian may be named from its foot, as the median MA of triangle ABC."""
    corners = [p for shape in shapes if shape.kind == "polygon" for p in shape.part("vertex")]
    return name[::-1] if name[0] not in corners and name[-1] in corners else name


@noun(
    "altitude height median", "straight", "from/through/at:point to/on:straight of/in/for:polygon"
)
def cevian(use: Use) -> list[Thing]:
    sketch = use.sketch
    named = use.points()
    corners = use.take("from through at", "point")
    shapes = use.take("of in for", "polygon")
    named = [_from_corner(points, shapes or sketch.things) for points in named]
    corners = corners or [points[0] for points in named]
    use.reader.history += [shapes] * bool(shapes)
    for shape in shapes or salience.salient(use.reader, {"polygon"}, having=corners):
        if len(corners) == 1 and corners[0] in shape.part("vertex"):
            shape.parts.setdefault("hint", corners)
    bases: list[Thing] = []
    if any("opposite" in a.adjectives for m in use.mods for a in m.args):
        use.mod("to on")
    else:
        bases = use.take("to on", "straight")
    if corners and bases:
        pairs = use.reader.pairs(corners, bases)
    else:
        ends = [p for base in bases for p in base.part("end")]
        middles = [points[-1] for points in named if use.noun == "median" and points[1:]]
        pairs = []
        for shape in shapes or triangles(use, corners + ends, lacking=middles):
            every = shape.part("vertex")
            own = corners or [c for base in bases for c in every if c not in base.part("end")]
            if not own and use.has("other", "second", "third"):
                own = _without_cevian(use, every)
            is_any = not (own or use.phrase.plural or shape.nouns & {"regular"})
            own = own or (
                every[: use.count or 3]
                if use.phrase.plural
                else shape.part("special") or every[-1:]
            )
            if is_any and use.phrase.det in ("the", "its"):
                definite.note_choice(use, "the one from", own[0])
            pairs += [(corner, opposite_side(sketch, corner, shape)) for corner in own]
    found = []
    for corner, base in pairs:
        if use.noun == "median":
            middle = figures.midpoint(sketch, *base.part("end"))
            found.append(said(joining(sketch, "segment", corner, middle), [corner, middle]))
            found[-1].parts |= {"base": [base], "foot": [middle]}
        else:
            found.append(dropped(sketch, corner, base))
            found[-1].nouns |= {"altitude", "height"}
    if named and (
        len(found) != len(named)
        or any(
            t.part("end")[0] not in points and t.part("end")[1] not in points
            for t, points in zip(found, named, strict=True)
        )
    ):
        raise Misread(f"its name does not fit the {use.noun}")
    for made, points in zip(found, named, strict=False):
        sketch.merge(
            made.part("foot")[0], next(p for p in points[::-1] if p != made.part("end")[0])
        )
    return found


def _without_cevian(use: Use, corners: list[Thing]) -> list[Thing]:
    """`the other two medians` are those from the corners that have none."""
    drawn = [t for t in use.sketch.things if t.shown and use.noun in t.nouns and t.part("foot")]
    starts = [end for t in drawn for end in t.part("end") if end not in t.part("foot")]
    rest = [corner for corner in corners if corner not in starts]
    if not rest:
        raise Misread(f"each {use.noun} is drawn already")
    return rest[: use.count or None]


@noun("cevian", "straight", "of/in:polygon")
def any_cevian(use: Use) -> list[Thing]:
    named = use.points()
    if not named or any(len(ends) != 2 for ends in named):
        raise Misread("a cevian is named by its corner and its foot")
    named = [_from_corner(ends, use.sketch.things) for ends in named]
    (shape,) = triangles(use, [corner for corner, _ in named])
    for corner, foot in named:
        put_on(use.sketch, foot, opposite_side(use.sketch, corner, shape))
    return [joining(use.sketch, "segment", *ends) for ends in named]


@noun("midsegment", "straight", "of/in:polygon parallel:straight")
def midsegment(use: Use) -> list[Thing]:
    sketch = use.sketch
    shape = use.owner("polygon", make="triangle")
    sides, bases = figures.sides(sketch, shape), use.take("parallel", "straight")
    if len(sides) == 3 and not bases and use.names:
        return [_halving(use, sides, ends) for ends in use.points()]
    if len(sides) == 4:
        first = sides.index(bases[0]) if bases else _first_base(sketch, shape)
        legs = [sides[1 - first % 2 :: 2]]
    else:
        legs = [
            [side for side in sides if side != base] for base in bases or sides[: use.count or 3]
        ]
        if not (bases or use.phrase.plural) and use.phrase.det in ("the", "its"):
            definite.note_choice(use, "the one parallel to", sides[0])
    return [
        joining(sketch, "segment", *(figures.midpoint(sketch, *leg.part("end")) for leg in pair))
        for pair in legs
    ]


def _first_base(sketch: Sketch, shape: Thing) -> int:
    sides = [term(side) for side in figures.sides(sketch, shape)]
    if "trapezium" in shape.nouns:
        return shape.part("vertex").index(apex_of(sketch, shape))
    return int(any({*fact} == {*sides[1::2]} for fact in sketch.facts("parallel")))


def _halving(use: Use, sides: list[Thing], ends: list[Thing]) -> Thing:
    """A midsegment joins the sides that its ends are put on, sooner or later."""
    sketch, words = use.sketch, use.sketch.words

    def settle() -> None:
        sketch.words = words
        told = [[side for side in sides if end in figures.points_on(sketch, side)] for end in ends]
        spare = [side for side in (sides[0], sides[2], sides[1]) if [side] not in told]
        for end, own in zip(ends, told, strict=True):
            side = (own or [spare.pop(0)])[0]
            sketch.say("midpoint", end, *side.part("end"))
            if not own:
                sketch.note(f"{end} was taken to lie on {side}")

    use.reader.postponed.append(settle)
    return joining(sketch, "segment", *ends)


@noun("euler_line", "straight", "of/in:polygon")
def euler_line(use: Use) -> list[Thing]:
    sketch = use.sketch
    centres = (("circumcentre", "O"), ("orthocentre", "H"))
    return [
        joining(
            sketch,
            "line",
            *(sketch.make(op, *t.part("vertex"), letters=letter) for op, letter in centres),
        )
        for t in triangles(use)
    ]
