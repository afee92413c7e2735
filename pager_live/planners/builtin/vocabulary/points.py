"""Nouns for points."""

from pager_live.geometry.formula import call
from pager_live.planners.builtin import definite, figures, naming, salience
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import ATTRIBUTES, CORNERS, CURVES, NOUNS, kinds_of, noun
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread, Mod, Phrase
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import meeting
from pager_live.planners.builtin.vocabulary.triangles import opposite_side

_WHOLES = "straight,polygon,arc,circle"


@noun("point", "point", "of:curve,polygon to:point")
def point(use: Use) -> list[Thing]:
    if where := use.mod("where"):
        return meeting.where(use, where.clauses[0])
    if "nearer" in use.adjectives and (to := use.mod("to", "point")):
        use.has("nearer")
        use.mods.append(to._replace(role="nearer"))
    if (
        not use.count
        and use.phrase.det == "the"
        and [m.role for m in use.mods] in (["distant"], ["equidistant"])
        and use.asked
    ):
        said, use.mods = use.phrase, []  # all the points 3 cm from P
        return use.reader.things(
            Phrase(said.span, "locus", mods=(Mod(said.span, "of", (said,)),)), "curve"
        )
    _check_two(use)
    if mod := use.mod("of", "curve,polygon"):
        has_ends = all(
            arg.noun == "arc" or ("straight" in kinds_of(arg) and arg.noun != "circle")
            for arg in mod.args
        )
        if use.has("internal") and not has_ends:
            role = "inside"
        elif not has_ends and use.has("external"):
            role = "outside"
        elif any(kinds_of(arg) == {"polygon"} for arg in mod.args):
            raise Misread("a point of a polygon could be on it or inside it")
        else:
            role = "on"
        use.mods.insert(0, mod._replace(role=role))
    if use.names and all(name.label and len(name.points) == 1 for name in use.names):
        return [naming.point(use.reader, name.points[0]) for name in use.names]
    if use.phrase.det in ("the", "this") and not use.mods and not use.names:
        if not use.reader.meeting:
            raise Misread(f"I cannot tell which point “{use.sketch.words}” is")
        return intersection(use)
    made = [use.sketch.free("point", "PQRS" * (use.count == 1)) for _ in range(use.count or 2)]
    if use.phrase.count > 1 and not use.names:
        use.reader.postponed.append(lambda: _check_unnamed(use, made))
    return made


def _check_two(use: Use) -> None:
    """`the points` are two, unless a distance from a line makes them as many as four."""
    loci = [mod for mod in use.mods if mod.role in ("distant", "equidistant")]
    if use.count or use.phrase.det != "the" or not loci[1:]:
        return
    if any(t.kind != "point" for mod in loci for t in use.reader.every(mod.args, "thing")):
        raise Misread("there may be more than two such points; name those that are wanted")


def _check_unnamed(use: Use, points: list[Thing]) -> None:
    """In `three points on a line, Q between P and R`, the names are hardly those of three more."""
    said = next((said for said in use.reader.said if points[0] in said.new), None)
    later = [s for s in use.reader.said if said and s.clause.span >= said.clause.span][:2]
    given = [thing for thing, _ in use.sketch.given]
    named = [t for s in later for t in s.new if t.kind == "point" and t.root.label]
    is_loose = len(named) == len(points) and any(thing in given for thing in named)
    if is_loose and not any(point.root.label for point in points):
        raise Misread("name these points where they are first mentioned", use.phrase.span)


@noun("one", "any", "of:thing*")
def one(use: Use) -> list[Thing]:
    """`another` is one more of what was last made; `the other`, the second point of a meeting."""
    roles = {mod.role for mod in use.mods if mod.role != "of" or mod.args[0].noun not in ATTRIBUTES}
    if use.phrase.det == "the" and {"smaller", "larger"} & {*use.adjectives} and not roles:
        raise Misread(f"I cannot tell what “{use.sketch.words}” refers to")
    if not use.phrase.det and {"smaller", "larger"} & {*use.adjectives} and use.reader.host:
        raise Misread(f"I cannot tell what “{use.sketch.words}” refers to")
    if use.phrase.det == "the" and use.phrase.count > 1 and not (use.names or use.mods):
        raise Misread(f"say what the {use.phrase.count} counts or measures")
    if likes := [
        word
        for word in use.reader.phrases
        if word not in ("", "one") and roles & NOUNS[word].slots.keys()
    ]:
        return _like(use, likes[-1])
    last = salience.salient(use.reader, use.kinds)
    if use.mentions(*ATTRIBUTES) and not use.asked and "point" in use.kinds:
        raise Misread("a point has no such measure")
    made = [
        t for things in use.reader.asked[::-1] for t in things[::-1] if kind_class(t) in use.kinds
    ]
    last = made[:1] if use.asked and made else last
    nouns = sorted(last[0].nouns & set(_LIKE), key=_LIKE.index) if last else []
    if "perpendicular" in roles and nouns[:1] == ["parallel"]:  # it is a line, and no parallel
        nouns = ["line"]
    if not nouns:
        raise Misread(f"I cannot tell what “{use.sketch.words}” refers to")
    return _like(use, nouns[0])


def _like(use: Use, word: str) -> list[Thing]:
    """`another one` after an equilateral triangle is equilateral too."""
    use.noun = word
    like = use.reader.phrases.get(use.noun)
    use.adjectives += [word for word in (like.adjectives if like else ()) if word in _INHERITED]
    return use.made()


_INHERITED = {
    "equilateral",
    "isosceles",
    "right",
    "regular",
    "acute",
    "obtuse",
    "common",
    "horizontal",
    "vertical",
}
_LIKE = [
    *(word for word in CORNERS if word not in ("triangle", "quadrilateral")),
    "quadrilateral",
    "intersection",
    "tangent",
    "chord",
    "diameter",
    "radius",
    "semicircle",
    "parallel",
    "triangle",
    "point",
    "line",
    "circle",
    "segment",
    "ray",
    "arc",
]


@noun("origin", "point")
def origin(use: Use) -> list[Thing]:
    return [use.sketch.make("point_at", 0, 0, letters="O")]


@noun("midpoint", "point", "of/on:straight,point2,polygon,arc between:point2 in:polygon")
def midpoint(use: Use) -> list[Thing]:
    sketch = use.sketch
    use.take("in", "polygon")
    if ends := use.take("of between", "point") if _of_points(use) else []:
        return [figures.midpoint(sketch, *ends)]
    if use.phrase.det == "their" and not use.phrase.plural:
        latest = salience.salient(use.reader, {"point", "straight"}, several=True)
        if latest and all(thing.kind == "segment" for thing in latest):
            use.wholes = latest
            return [figures.midpoint(sketch, *whole.part("end")) for whole in latest]
        return [figures.midpoint(sketch, *salience.salient(use.reader, {"point"}, several=True))]
    found = []
    several = use.phrase.plural and not use.mods and not use.reader.host and use.phrase.det != "its"
    owners = (
        salience.salient(use.reader, {"straight"}, several=True)
        if several and use.phrase.det == "their"
        else []
    )
    is_any = use.phrase.plural or use.mods or use.reader.host or _is_of_shape(use)
    for owner in owners or use.owners(_WHOLES if is_any else "straight", "of on"):
        if owner.kind == "arc":
            found.append(_arc_middle(use, owner))
        elif owner.kind == "polygon" and use.phrase.plural:
            found += [
                figures.midpoint(sketch, *side.part("end")) for side in figures.sides(sketch, owner)
            ]
        elif kind_class(owner) != "straight":
            found.append(figures.centre(sketch, owner))
        elif owner.part("end"):
            found.append(figures.midpoint(sketch, *owner.part("end")))
        else:
            raise Misread(f"{owner} has no ends, and so no midpoint")
    return found


def _is_of_shape(use: Use) -> bool:
    """`its middle` is that of the shape last spoken of, unless a stroke was since drawn in it."""
    shapes = salience.salient(use.reader, {*_WHOLES.split(",")}) if use.phrase.det == "its" else []
    if not shapes or kind_class(shapes[0]) == "straight":
        return False
    since = use.sketch.things[use.sketch.things.index(shapes[0]) :]
    strokes = [t for t in since if kind_class(t) == "straight" and "side" not in t.nouns]
    return not any([stroke] in use.reader.history for stroke in strokes)


def _of_points(use: Use) -> bool:
    return not any(
        arg.det == "it" or arg.noun == "one" or (arg.det == "they" and use.phrase.plural)
        for mod in use.mods
        for arg in mod.args
    )


def _arc_middle(use: Use, arc: Thing) -> Thing:
    middle = use.sketch.free("point", "M")
    figures.put_on(use.sketch, middle, arc)
    use.sketch.say("equal", *(call("dist", middle.id, end.id) for end in arc.part("end")))
    return middle


@noun("centre", "point", "of:round,polygon,conic,straight")
def centre(use: Use) -> list[Thing]:
    if use.has("same"):
        others = [t for t in use.sketch.things if t.kind == "circle" and t not in use.reader.host]
        if not (others or use.reader.host[1:]):
            others = [t for t in use.sketch.things if t.part("vertex") and t not in use.reader.host]
            if not others:
                raise Misread("it does not say the same as what")
        shared = figures.centre(use.sketch, (others or use.reader.host)[-1])
        return [
            use.sketch.merge(figures.centre(use.sketch, host), shared) for host in use.reader.host
        ]
    use.has("common")
    unowned = not use.reader.host and not any(mod.role == "of" for mod in use.mods)
    if (
        use.names
        and unowned
        and use.phrase.det in ("", "the", "a")
        and not use.asked
        and (
            use.phrase.det != "the"
            or not salience.salient(use.reader, {"circle", "arc", "polygon"})
        )
    ):
        return point(use)  # rotate it about centre Z
    kinds = (
        "round,polygon,conic,straight"
        if use.mods or use.phrase.det == "its" or use.reader.host
        else "round"
    )
    if kinds == "round" and not salience.salient(use.reader, {"circle", "arc"}):
        kinds = "polygon,conic,round"
    if use.phrase.det == "its" and not use.reader.host:
        kinds = "round,polygon,conic"
    if use.phrase.plural and unowned:
        use.phrase = use.phrase._replace(det="their")
    return [figures.centre(use.sketch, owner) for owner in use.owners(kinds, "of", make="circle")]


@noun("intersection", "point", "of/between:shape* with:shape")
def intersection(use: Use) -> list[Thing]:
    reader = use.reader
    curves = use.take("of between" if use.phrase.det != "their" else "", "shape")
    if use.phrase.det == "their" and not curves:
        curves = salience.salient(reader, CURVES, several=True)
    if partners := use.take("with", "shape"):
        mentioned = (t.root for group in reader.history[::-1] for t in group[::-1])
        curves = (
            curves
            or [t for t in reader.host if kind_class(t) in CURVES]
            or [
                next(
                    (t for t in mentioned if kind_class(t) in CURVES and t not in partners),
                    partners[0],
                )
            ]
        )
        return meeting.crossing_points(use, curves, partners)
    curves = curves or (reader.host if len(reader.host) > 1 else [])
    if not curves:
        _check_all(use, curves := meeting.still_open(use) or _last_curves(use))
    return meeting.crossing_points(use, curves, [])


def _check_all(use: Use, curves: list[Thing]) -> None:
    """`the intersections` leave out none of the curves that were asked for together."""
    together = [t.root for made in use.reader.asked if any(c in made for c in curves) for t in made]
    is_left_out = any(kind_class(t) in CURVES and t not in curves for t in together)
    if use.phrase.plural and not (use.names or use.phrase.count) and is_left_out:
        raise Misread("it does not say of which curves")


def _last_curves(use: Use) -> list[Thing]:
    """Those of `the intersection`, which are never sides that nobody spoke of."""
    curves = salience.salient(use.reader, CURVES, several=True)
    mentioned = [thing for group in use.reader.history for thing in group]
    if any("side" in curve.nouns and curve not in mentioned for curve in curves):
        raise Misread("it does not say of which curves")
    if curves and any(kind_class(t) in CURVES and t not in curves for t in mentioned):
        definite.note_choice(use, "that of", *curves)
    return curves


@noun("contact", "point", "of:straight,circle with/on:shape other_side")
def contact(use: Use) -> list[Thing]:
    sketch = use.sketch
    owners = use.take("of", "straight,circle") or [t for t in use.reader.host if t.kind != "point"]
    partners = use.take("with on", "shape")
    if use.phrase.det == "its" and not owners:
        (owner,) = salience.salient(use.reader, {"point", "straight", "circle"})
        owners = (
            [t for t in sketch.things if owner in t.part("centre")]
            if owner.kind == "point"
            else [owner]
        )
    if use.mod("other_side"):  # the point of contact on the opposite side
        partners = [opposite_side(sketch, salience.salient(use.reader, {"point"})[0])]
    if owners and partners:
        return meeting.touch(use.reader, owners, partners, points=True)
    touching = [
        (sketch.by_id[a.head], sketch.by_id[b.head])
        for head in ("tangent", "touches_outside", "touches_inside")
        for a, b in sketch.facts(head)
        if a.is_name and b.is_name
    ]
    touching += [
        (side, t) for t in sketch.things if t.part("touched") for side in t.part("touched")
    ]
    if len(partners) == len(use.names) > 1:
        latest = [next((pair for pair in touching[::-1] if p in pair), None) for p in partners]
        if all(latest):
            return [meeting.contact(sketch, *pair) for pair in latest if pair]
    pairs = [
        pair
        for pair in touching
        if all(thing in pair for thing in partners)
        and (not owners or any(o in pair for o in owners))
    ]
    pairs = [pair for index, pair in enumerate(pairs) if pair not in pairs[:index]]
    if not pairs:
        raise Misread("nothing has been said to touch")
    count = use.count or len(pairs)
    return [meeting.contact(sketch, *pair) for pair in pairs[-count:]]


@noun("foot", "point", "of:straight on:straight from:point")
def foot(use: Use) -> list[Thing]:
    sketch = use.sketch
    if whose := next((mod for mod in use.mods if mod.role == "of"), None):
        own = [mod for mod in use.mods if mod.role == "from"]  # these tell which altitude
        told = whose._replace(args=tuple(arg.having(*own) for arg in whose.args))
        use.mods = [told if mod == whose else mod for mod in use.mods if mod not in own]
    starts = use.take("from", "point")
    dropped = [
        t
        for start in starts
        for t in sketch.things
        if t.part("foot") and t.part("end")[:1] == [start]
    ]
    owners = use.take("of", "straight") or dropped or [t for t in use.reader.host if t.part("base")]
    bases = use.take("on", "straight")
    if not owners:
        based = [t for t in sketch.things if t.part("base") and kind_class(t) == "straight"]
        based = [t for t in based if t.part("base") == bases] or based
        latest = [thing for thing in based if thing in use.reader.latest]
        owners = based[-(use.count or max(len(latest), 3) if use.phrase.plural else 1) :]
    found = []
    for index, owner in enumerate(owners):
        base = owner.part("base") or bases[index : index + 1]
        if not base:
            raise Misread(f"{owner} is not said to be perpendicular to anything")
        if owner.part("foot"):
            found += owner.part("foot")
        else:
            found += meeting.meet(use.reader, [owner], base, 1)
    if not found:
        raise Misread("no perpendicular has been drawn")
    return found


@noun("root yintercept intercept", "point", "of:curve")
def intercept(use: Use) -> list[Thing]:
    axes = {"root": ["xAxis"], "yintercept": ["yAxis"]}.get(use.noun, ["xAxis", "yAxis"])
    return meeting.crossing_points(
        use, use.owners("curve"), [use.sketch.axes[axis] for axis in axes]
    )


@noun("antipode", "point", "of:point on/in:circle")
def antipode(use: Use) -> list[Thing]:
    mod = use.mod("of", "point")
    if mod is None:
        raise Misread("it does not say of which point")
    use.mods.append(mod._replace(role="antipodal"))
    return [use.sketch.free("point")]
