"""Nouns for arcs, sectors and semicircles."""

from pager_live.geometry.formula import as_term
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.descriptions import ORDINALS
from pager_live.planners.builtin.figures import curves_through, joining, points_on, put_on
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Thing, of, term
from pager_live.planners.builtin.syntax import Misread, Phrase, names_under
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.circles import ends_of


@noun("semicircle", "arc", "on/across/above/between:straight,point2 from/to:point join:point2")
def semicircle(use: Use) -> list[Thing]:
    sketch = use.sketch
    bases = []
    for mod in [mod for mod in use.mods if mod.role in ("on", "across")]:
        if all(arg.noun == "diameter" and not arg.names for arg in mod.args):
            use.mods[use.mods.index(mod)] = mod._replace(role="with")
        else:
            use.mods.remove(mod)
            plain = [
                a._replace(
                    noun="" if a.noun == "diameter" else a.noun,
                    mods=tuple(m for m in a.mods if m.role != "as"),
                )
                for a in mod.args
            ]
            bases += use.reader.every(plain, "straight")
    found = []
    for ends in [base.part("end") for base in bases] or ends_of(use):
        found.append(made := sketch.make("semicircle", ends[0], ends[-1]))
        made.parts["end"] = [sketch.show(ends[0]), sketch.show(ends[-1])]
        made.nouns.add("arc")
        for point in ends[1:-1]:
            put_on(sketch, point, made)
    return found


@noun(
    "arc sector quadrant quarter_arc",
    "arc",
    "of/on/in:round from/to/through/not_through/opposite:point join/between:point2 "
    "centred/about:point amount:number",
)
def arc(use: Use) -> list[Thing]:
    sketch, reader = use.sketch, use.reader
    is_sector = use.noun in ("sector", "quadrant")
    if use.noun == "quadrant" and (use.phrase.each or ORDINALS.keys() & {*use.adjectives}):
        raise Misread("I place points in a quadrant, as in “P in the second quadrant”")
    if use.noun == "arc" and _is_compass_stroke(use):
        sketch.note(f"“{sketch.words}” is drawn as a whole circle")
        return [sketch.free("circle") for _ in range(use.count or 2)]
    if use.phrase.det == "its" or (
        reader.host and reader.host[0].kind == "sector" and not is_sector
    ):
        return use.owners("arc")
    if is_sector:  # a sector of a circle with centre O has that centre
        whole = next((m for m in use.mods if m.role == "of" and m.args[0].det == "a"), None)
        if whole and whole.args[0].noun == "circle" and not whole.args[0].names:
            use.mods = [*(mod for mod in use.mods if mod != whole), *whole.args[0].mods]
    owners, middles = use.take("of on in", "round"), use.take("centred about at", "point")
    if (said := use.attribute("centre")) is not None:
        middles = reader.things(_as_point(said), "point")
    found = []
    for ends in _cut_off(use, owners, middles) or ends_of(use):
        via = use.take("through", "point")
        middle = middles[0] if middles else None
        if len(ends) == 3 and use.noun == "quadrant" and "O" not in map(str, ends) and not middle:
            raise Misread("it does not say which point is the centre")
        if len(ends) == 3:
            about = [
                p for p in ends if p == middle or "centre" in p.nouns or p.label == "O"
            ] or ends[1:2] * is_sector
            middle, via = (about[0], via) if about else (middle, via + ends[1:2])
            ends = [p for p in ends if p not in (about[:1] or ends[1:2])]
        circles = owners or (_carrier(use, ends) if not middle else [])
        if (
            circles
            and not is_sector
            and not use.asked
            and (flanked := _flanked(use, circles[0], ends, via))
        ):
            found.append(flanked)
            continue
        if via and not (middle or circles or is_sector or use.mentions("radius")):
            made = sketch.make("arc_through", ends[0], via[0], ends[1])
        else:
            made = _about(use, middle, circles, ends, is_sector)
        made.parts["end"] = [sketch.show(end) for end in ends]
        made.nouns |= {"unseen"} if circles and not is_sector else set()
        made.nouns |= {"via"} if via else set()
        for point in via:
            put_on(sketch, point, made)
        if use.noun in ("quadrant", "quarter_arc"):
            use.values = [as_term(90)]
        found.append(made)
    return found


def _cut_off(use: Use, owners: list[Thing], middles: list[Thing]) -> list[list[Thing]]:
    """`the major arc` has the ends of the circle's only chord, or its only two points."""
    sketch = use.sketch
    bounded = any(mod.role in ("from", "to", "join", "between") for mod in use.mods)
    is_told = (
        use.names or use.values or middles or bounded or use.mentions("end", "angle", "radius")
    )
    if use.phrase.det not in ("the", "this") or is_told or use.noun not in ("arc", "sector"):
        return []
    circles = owners or [t for t in sketch.things if t.kind == "circle" and t.shown]
    if not circles and (use.asked or not any(t.shown and t.kind != "point" for t in sketch.things)):
        return []
    pairs = []
    for circle in circles:
        rim = points_on(sketch, circle)
        strokes = (
            t.part("end")
            for t in sketch.things
            if t.kind == "arc" or (t.kind == "segment" and t.shown)
        )
        chords = [ends for ends in strokes if ends and all(end in rim for end in ends)]
        pairs += chords or [rim] * (len(rim) == 2)
    is_one = len({frozenset(end.id for end in ends) for ends in pairs}) == 1
    if not is_one or use.phrase.plural:
        raise Misread(f"I cannot tell which {use.noun} is meant; name it by its ends")
    if use.has("other"):
        said = {"major", "minor"} & {word for thing in sketch.things for word in thing.nouns}
        if len(said) != 1:
            raise Misread(f"say whether the major or the minor {use.noun} is meant")
        use.adjectives += {"major", "minor"} - said
    return pairs[:1]


def _carrier(use: Use, ends: list[Thing]) -> list[Thing]:
    """The circle that an arc is part of. In a problem, that of a triangle may go unsaid."""
    found = curves_through(use.sketch, ends, {"circle", "arc"})
    flanks = [use.sketch.named(name.label) for name in names_under(tuple(use.mods)) if name.label]
    found.sort(
        key=lambda t: (
            t.kind == "arc" and bool(t.part("circle")),
            not all(p in points_on(use.sketch, t) for p in flanks),
        )
    )
    circles = [t for t in use.sketch.things if t.kind == "circle" and t.shown]
    is_drawn = use.asked and use.reader.verb != "says"
    is_loose = all(int(end.id[1:]) > int(t.id[1:]) for end in ends for t in circles)
    is_loose = is_loose and not any(end in group for group in use.reader.history for end in ends)
    is_placed = any(m.role not in ("amount", "of", "subtend") for m in use.phrase.mods)
    if not found and len(circles) == 1 and is_loose and not (is_placed or use.mentions("radius")):
        use.sketch.note(f"“{use.sketch.words}” was taken to be a part of the circle")
        return circles
    if found or is_drawn or len(circles) != 1 or not use.phrase.names:
        return found[:1]
    return circles


def _flanked(use: Use, circle: Thing, ends: list[Thing], via: list[Thing]) -> Thing | None:
    """`the arc BC not containing A` is the part of the circle on the other side of BC from A."""
    avoided = use.take("not_through opposite", "point")
    if len(avoided or via) != 1 or (avoided and via):
        if avoided:
            raise Misread("an arc is told by one point that it has or avoids")
        return None
    for point in (*ends, *avoided, *via):
        put_on(use.sketch, point, circle)
    made = use.sketch.add("arc", "arc_between", (of("centre", circle), *map(term, ends)))
    made.parts |= {
        "end": ends,
        "circle": [circle],
        "avoids" if avoided else "holds": avoided or via,
    }
    made.nouns.add("unseen")
    return made


def _about(
    use: Use, middle: Thing | None, circles: list[Thing], ends: list[Thing], is_sector: bool
) -> Thing:
    sketch = use.sketch
    middle = middle or sketch.free("point", "O")
    for owner in circles:
        middle = sketch.merge(figures.centre(sketch, owner), middle)
        for end in ends:
            put_on(sketch, end, owner)
    op, is_major = "sector_between" if is_sector else "arc_between", "major" in use.adjectives
    for older in sketch.things if not use.asked else ():
        alike = older.part("centre") == [middle] and older.part("end") in (ends, ends[::-1])
        if alike and older.op == op and ("major" in older.nouns) == is_major:
            return older
    if not circles:
        sketch.say("equal", *(of("dist", middle, end) for end in ends))
    made = sketch.make(op, middle, *ends)
    made.parts |= {"centre": [middle], "circle": [c for c in circles if c.kind == "circle"]}
    if not is_major:
        is_plain = (
            circles
            and not use.asked
            and len(use.phrase.names[0].points if use.phrase.names else ()) == 2
        )
        (sketch.expect if is_plain else sketch.prefer)("less", of("sweep", made), 181)
    for end in ends if is_sector else ():
        joining(sketch, "segment", middle, end)
    return made


def _is_compass_stroke(use: Use) -> bool:
    """An arc with a centre and no ends is the stroke of a pair of compasses."""
    roles = {mod.role for mod in use.mods}
    bounded = (
        use.names
        or use.values
        or use.mentions("angle", "end")
        or roles & {"from", "to", "join", "between", "subtend"}
    )
    return not bounded and (use.mentions("centre") or bool(roles & {"meet", "centred", "about"}))


def _as_point(phrase: Phrase) -> Phrase:
    """The point in `centre O`, `centre at O` or `O as centre`."""
    if phrase.noun == "centre" and not phrase.names:
        given = [
            arg for mod in phrase.mods if mod.role in ("at", "equal", "of") for arg in mod.args
        ]
        if len(given) == 1:
            return given[0]
    return phrase._replace(noun="point", det="") if phrase.noun == "centre" else phrase
