"""Nouns for the corners, ends, foci and centres of a shape."""

from pager_live.geometry.conics import features
from pager_live.geometry.formula import Term, as_term
from pager_live.geometry.shapes import Conic
from pager_live.planners.builtin import definite, figures, naming, salience
from pager_live.planners.builtin.descriptions import new_images
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.points import point
from pager_live.planners.builtin.vocabulary.special import apex_of
from pager_live.planners.builtin.vocabulary.triangles import opposite_corner, triangles

_CENTRE_LETTERS = {"centroid": "G", "circumcentre": "O", "incentre": "I", "orthocentre": "H"}


@noun("vertex", "point", "of:polygon,angle,conic opposite:thing*")
def vertex(use: Use) -> list[Thing]:
    known = [naming.lookup(use.reader, name) for name in use.names]
    hosted = any(kind_class(thing) != "point" for thing in use.reader.host) or use.phrase.det in (
        "its",
        "is",
    )
    if (
        use.names
        and not hosted
        and not use.mods
        and (all(known) or not salience.salient(use.reader, {"polygon"}))
    ):
        return point(use)
    if not use.mods and not use.reader.host and (images := new_images(use)):
        use.has("new")
        return images
    if not use.phrase.plural and not use.mods and not use.reader.host and use.has("new"):
        return [[t for t in use.sketch.things if t.kind == "point" and t.shown][-1]]
    if use.has("opposite"):
        latest = next(
            t.root
            for group in use.reader.history[::-1]
            for t in group
            if kind_class(t) in ("point", "straight")
        )
        return [opposite_corner(use.sketch, use.owners("polygon")[0], latest)]
    is_new = "new" in use.adjectives and use.phrase.count > 0
    found: list[Thing] = []
    for owner in _counted(use) or use.owners("polygon,angle,conic", "of", [k for k in known if k]):
        if owner.kind == "angle":
            found.append(use.sketch.by_id[owner.args[1].head])
        elif owner.kind == "polygon":
            found += owner.part("vertex")
        else:
            found += _feature(use, owner, "vertex")
        if owner.kind == "polygon" and (facing := use.take("opposite", "thing")):
            return [opposite_corner(use.sketch, owner, thing) for thing in facing]
    known = [naming.lookup(use.reader, name) for name in use.names]
    if is_new:
        return sorted(found, key=lambda corner: int(corner.id[1:]))[-(use.count or 2) :]
    if all(thing in found for thing in known) and known:
        return [thing for thing in known if thing]
    if use.has("other", "fourth", "third"):
        apart = _unjoined(use, found)
        if 1 < len(apart) < len(found) and use.phrase.size in (0, len(apart)):
            return apart
        groups = salience.corner_groups(use.reader)
        unsaid = [corner for corner in found if not any(corner in group for group in groups)]
        if len(unsaid) == use.phrase.size == 1:
            return unsaid
        stroke = salience.salient(use.reader, {"straight", "point"})
        used = stroke[0].part("end") or stroke if stroke else []
        centres = [c for t in use.reader.latest for c in t.part("centre") if c in found]
        used = centres if len(found) - len(centres) == use.phrase.count else used
        if not any(corner in used for corner in found):
            shapes = [
                t for t in use.sketch.things if t.kind == "polygon" and t.part("vertex") != found
            ]
            used = shapes[-1].part("vertex") if shapes else []
        if (
            all(corner.label for corner in found)
            and (rest := [c for c in found if c not in used]) != found
        ):
            return rest
        if all(corner.label for corner in found) and not use.names:
            raise Misread("I cannot tell which vertex is meant")
        return [thing for thing in found if not thing.label] or found[-1:]
    use.has("adjacent")
    is_vague = use.phrase.det == "the" and not (use.phrase.plural or use.names or use.adjectives)
    if is_vague and len(found) > 2 and not any("isosceles" in t.nouns for t in use.sketch.things):
        raise Misread("it does not say which vertex")
    return (
        found[: use.count]
        if (use.count and not all(t.label for t in found[: use.count])) or not use.phrase.plural
        else found
    )


def _unjoined(use: Use, corners: list[Thing]) -> list[Thing]:
    """`the other two vertices` are those that share no stroke with the point last mentioned."""
    points = salience.salient(use.reader, {"point"})
    if not points or points[0] in corners:
        return []
    strokes = figures.curves_through(use.sketch, points, {"straight"})
    joined = [point for stroke in strokes for point in figures.points_on(use.sketch, stroke)]
    return [corner for corner in corners if corner not in joined]


def _counted(use: Use) -> list[Thing]:
    """`all six corners`, or `the other two`, are those of the only shape that has so many."""
    is_bare = use.phrase.det == "the" and not (use.names or use.reader.host)
    if not (is_bare and use.phrase.count) or any(mod.role == "of" for mod in use.mods):
        return []
    if use.adjectives not in ([], ["other"]):
        return []
    corners = ((t, t.part("vertex")) for t in use.sketch.things if t.kind == "polygon")
    left = ((t, _unjoined(use, own) if use.adjectives else own) for t, own in corners)
    shapes = [shape for shape, own in left if len(own) == use.phrase.count]
    return shapes if len(shapes) == 1 else []


@noun("apex", "point", "of:polygon")
def apex(use: Use) -> list[Thing]:
    named = naming.lookup(use.reader, use.names[0]) if use.names else None
    found = []
    for shape in use.owners("polygon"):
        blank = [corner for corner in shape.part("vertex") if use.names and not corner.label]
        if "isosceles" in shape.nouns:
            found.append(apex_of(use.sketch, shape, blank[0] if len(blank) == 1 else named))
        else:
            found.append((shape.part("against") or shape.part("vertex"))[-1])
    return found


@noun("peak", "point", "of:conic")
def peak(use: Use) -> list[Thing]:
    return [point for owner in use.owners("conic") for point in _feature(use, owner, "vertex")]


@noun("focus", "point", "of:conic")
def focus(use: Use) -> list[Thing]:
    if use.has("same"):
        (conic,), older = use.reader.host, [t for t in use.sketch.things if t.part("focus")]
        shared = next(t for t in older[::-1] if t != conic).part("focus")
        return [use.sketch.merge(*pair) for pair in zip(conic.part("focus"), shared, strict=True)]
    return [
        p
        for owner in use.owners("conic")
        for p in owner.part("focus") or _feature(use, owner, "focus")
    ]


def _feature(use: Use, conic: Thing, which: str) -> list[Thing]:
    sketch = use.sketch
    if conic.op == "parabola":
        (top,), (line,) = conic.part("focus"), conic.part("directrix")
        return [figures.midpoint(sketch, top, sketch.make("foot", top, line))]
    shape = figures.fixed_shape(sketch, conic)
    if not isinstance(shape, Conic):
        raise Misread(f"I can find the {which} only of a conic that is given by its equation")
    vertices, foci = features(shape)
    places = vertices if which == "vertex" else foci
    found = [sketch.make("point_at", *_coordinates(z), letters=which[0].upper()) for z in places]
    if which == "vertex":
        for made in found:
            sketch.say("on", made, conic)
    elif len(found) == 2:
        sketch.say("foci", conic, *found)
    return found


def _coordinates(z: complex) -> tuple[Term, Term]:
    return as_term(round(z.real, 11) + 0), as_term(round(z.imag, 11) + 0)


@noun("end start tip", "point", "of:straight,arc,vector")
def end(use: Use) -> list[Thing]:
    known = [thing for name in use.names if (thing := naming.lookup(use.reader, name))]
    owners = use.owners("straight,arc,vector", "of", known)
    if not owners[0].part("end") and not use.mods:  # a line has none, so it is the last that has
        owners = [t for t in use.sketch.things if t.shown and t.kind in ("segment", "arc")][-1:]
    latest = salience.salient(use.reader, {"straight", "arc", "angle"})
    if use.phrase.det == "its" and latest and latest[0].kind == "angle":
        return [use.sketch.by_id[arg.head].root for arg in latest[0].args[::2]]
    ends = [point for owner in owners for point in owner.part("end")]
    known = [thing for name in use.names if (thing := naming.lookup(use.reader, name))]
    if known and len(known) == len(use.names) and all(thing in ends for thing in known):
        return known
    if not ends:
        raise Misread(f"{owners[0]} has no ends")
    are_radii = all("radius" in owner.nouns for owner in owners) and use.noun == "end"
    if are_radii and not use.names and (owners[1:] or not use.phrase.plural):
        use.has("external", "other")
        centres = [middle for thing in use.sketch.things for middle in thing.part("centre")]
        return [point for point in ends if point not in centres] if owners[1:] else ends[1:]
    if use.noun == "tip" or use.has("other", "farther"):
        return ends[1::2]
    return ends if use.phrase.plural or len(use.names) > 1 else ends[::2]


@noun("centroid circumcentre incentre orthocentre", "point", "of/in/for:polygon")
def triangle_centre(use: Use) -> list[Thing]:
    letters = _CENTRE_LETTERS[use.noun]
    return [use.sketch.make(use.noun, *t.part("vertex"), letters=letters) for t in triangles(use)]


@noun("excentre", "point", "of/in:polygon opposite:point")
def excentre(use: Use) -> list[Thing]:
    return [use.sketch.make("excentre", *corners, letters="JKL") for corners in excentric(use)]


def excentric(use: Use) -> list[list[Thing]]:
    """The corners of a triangle for each excircle that is meant, the opposite corner first."""
    facing = use.take("opposite escribed", "point") + use.take("touch escribed on to", "straight")
    found: list[list[Thing]] = []
    for shape in triangles(use, [p for thing in facing for p in thing.part("end") or [thing]]):
        corners = shape.part("vertex")
        firsts = [t if t.kind == "point" else opposite_corner(use.sketch, shape, t) for t in facing]
        if not (firsts or use.phrase.plural) and use.phrase.det in ("the", "its"):
            definite.note_choice(use, "the one opposite", corners[0])
        firsts = firsts or (corners if use.phrase.plural else corners[:1])
        if any(first not in corners for first in firsts):
            raise Misread(f"an excircle lies opposite a corner of {shape}")
        found += [[first, *(c for c in corners if c != first)] for first in firsts]
    if mod := use.mod("at", "point"):
        use.mods.append(
            mod._replace(
                role="touch",
                args=tuple(m.args[0] for m in use.phrase.mods if m.role == "touch"),
                mods=(mod,),
            )
        )
    return found
