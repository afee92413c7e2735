"""Commands and statements."""

from pager_live.geometry.formula import as_term, constant
from pager_live.planners.builtin import (
    figures,
    lines,
    meeting,
    naming,
    quantities,
    reference,
    relations,
)
from pager_live.planners.builtin.figures import joining, kind_class
from pager_live.planners.builtin.frames import NOUNS, fit, kinds_of, noun, relation, verb
from pager_live.planners.builtin.reader import ANYTHING, Reader, Use, extension, is_quantity
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Clause, Misread, Mod, Name, Phrase, names_under


def _scene(reader: Reader, clause: Clause, own: str = "") -> list[Mod]:
    """Reads `In triangle ABC,` and the like, and gives the modifiers that are left."""
    left = []
    for mod in clause.fronted:
        target = clause.complements or clause.objects
        belongs = mod.role == "with" and any((fit(phrase, mod) or 0) < 0 for phrase in target)
        if mod.role in own.split() or belongs or mod.role not in ("in", "for", "with", "such"):
            left.append(mod)
        elif mod.role == "such":
            reader.relate([], mod)
        else:
            reader.every(mod.args, ANYTHING)
    return [*left, *clause.mods]


def _all_of(reader: Reader, phrases: tuple[Phrase, ...], mods: list[Mod]) -> list[Thing]:
    """Modifiers of a whole list go to each phrase that has a slot for them, and else to all at once."""
    if len(phrases) == 1:
        return reader.mention(phrases[0].having(*mods))
    own = [
        m for m in mods if all(p.noun in NOUNS and m.role in NOUNS[p.noun].slots for p in phrases)
    ]
    found = reader.every([phrase.having(*own) for phrase in phrases], ANYTHING, asked=True)
    for mod in (mod for mod in mods if mod not in own):
        reader.relate(found, mod)
    return found


@verb("make name mention write colour", "passes")
def make(reader: Reader, clause: Clause) -> None:
    mods = _scene(reader, clause)
    if not clause.objects:
        raise Misread("it does not say what")
    objects = clause.objects
    if clause.verb == "name":
        mods = [mod._replace(role="named") if mod.role in ("by", "as") else mod for mod in mods]
    if clause.verb == "write" or (clause.verb == "name" and any(m.role == "with" for m in mods)):
        return (
            measure(reader, clause)
            if not all("text" in kinds_of(p) for p in objects)
            else _draw(reader, objects, mods)
        )
    return _draw(reader, objects, mods)


verb("name", "passes by:thing*")(make)


def _draw(reader: Reader, objects: tuple[Phrase, ...], mods: list[Mod]) -> None:
    if whole_figure := [
        p
        for p in objects
        if p.noun == "shape"
        and p.det in ("the", "this")
        and not p.mods
        and not p.adjectives
        and not p.names
    ]:
        objects = tuple(
            p for p in objects if p not in whole_figure
        )  # "draw the figure" asks for no more
    announces = (
        not reader.sketch.things
        and not mods
        and all(p.det == "it" and not p.names for p in objects)
    )
    if objects and not announces:  # "could you draw this?" before anything is described
        _all_of(reader, objects, mods)


@verb("says")
def says(reader: Reader, clause: Clause) -> None:
    mods = _scene(reader, clause)
    told = {word for thing in reader.sketch.things for word in thing.nouns}
    plain = [
        p._replace(det="the")
        if not (p.det or p.names or p.mods or p.count)
        and any(p.noun and p.noun in word for word in told)
        else p
        for p in clause.objects
    ]
    clause = clause._replace(
        objects=tuple(plain)
    )  # “bisectors meet at J” is said of those just drawn
    definite = all(p.det in ("the", "this", "it", "they", "its", "their") for p in clause.objects)
    if len(clause.objects) == 1 and (
        not definite or is_quantity(clause.objects[0]) or _fills_slot(clause.objects[0], mods)
    ):
        reader.mention(clause.objects[0].having(*mods))
        return
    kinds = _subject_kinds(mods)
    found = (
        reader.every(clause.objects, kinds)
        if definite
        else reader.every(clause.objects, kinds, asked=True)
    )
    for mod in mods:
        reader.relate(found, mod)
    reader.history.append(found)


def _fills_slot(subject: Phrase, mods: list[Mod]) -> bool:
    entry = NOUNS.get(subject.noun)
    measured = (
        entry
        and entry.measure
        and not subject.names
        and mods[0].role in ("equal", "long", "less", "greater")
    )
    return bool(measured or (subject.noun == "angle" and mods[0].role == "at"))


def _subject_kinds(mods: list[Mod]) -> str:
    from pager_live.planners.builtin.frames import KINDS

    kinds = [kind for kind, roles in KINDS.items() if mods[0].role in roles]
    return ",".join(kinds) or ANYTHING


@verb("continues")
def continues(reader: Reader, clause: Clause) -> None:
    """Modifiers on their own, as after a colon, describe what was last asked for."""
    made = next((things for things in reader.asked[::-1] if things), [])
    for mod in clause.mods:
        reader.relate(made[-1:] if mod.args else made, mod)


@verb("is")
def be(reader: Reader, clause: Clause) -> None:
    mods, complements = _scene(reader, clause), clause.complements
    if all(is_quantity(phrase) or kinds_of(phrase) == {"number"} for phrase in complements) or any(
        is_quantity(subject) and not complements[0].noun for subject in clause.objects
    ):
        for subject in clause.objects:
            reader.mention(subject.having(Mod(clause.span, "equal", complements), *mods))
    else:
        found = reader.identify(clause.objects, (*complements[:-1], complements[-1].having(*mods)))
        if found[0].nouns & {"diameter", "radius"}:  # AB is a diameter of a circle, and C is on it
            reader.history.append(reference.salient(reader, {"circle", "arc"}))


@verb("measure", "passes from/to:point,straight")
def measure(reader: Reader, clause: Clause) -> None:
    mods = [
        mod
        for mod in _scene(reader, clause)
        if not (mod.role == "with" and mod.args[0].noun in ("length", "size"))
    ]
    for phrase in clause.objects:
        phrase = phrase.having(*mods)
        phrase = phrase._replace(
            mods=tuple(
                m
                for m in phrase.mods
                if not (m.role == "with" and m.args[0].noun in ("length", "size"))
            )
        )
        if phrase.det == "it" and {"from", "to"} <= {mod.role for mod in phrase.mods}:
            phrase = phrase._replace(det="the", noun="distance")
        with reader.reading(phrase.span):
            for value in reader.numbers([phrase]):
                reader.asked[-1].append(quantities.write_out(reader.sketch, value))


@verb("join", "to/with:point* into/named/make/enclose:polygon,straight by/with:straight order")
def join(reader: Reader, clause: Clause) -> None:
    sketch = reader.sketch
    use = Use(
        reader,
        Phrase(clause.span, "segment", mods=tuple(_scene(reader, clause))),
        set(),
        asked=True,
    )
    by = next(
        (
            m
            for m in use.mods
            if m.role in ("by", "with")
            and m.args[0].noun in ("line", "segment", "ray", "vector", "chord")
            and not m.args[0].mods
        ),
        None,
    )
    use.mods = [mod for mod in use.mods if mod != by]
    op = by.args[0].noun if by and by.args[0].noun in ("ray", "vector") else "segment"
    pairs: list[tuple[Thing, Thing]] = []
    found: list[Thing] = []
    points: list[Thing] = []
    for phrase in clause.objects:
        to = next((mod for mod in phrase.mods if mod.role in ("to", "with")), None)
        plain = phrase._replace(mods=tuple(mod for mod in phrase.mods if mod != to))
        for thing in reader.things(
            plain, "point" if phrase.det in ("it", "they") or to else "point,straight,polygon"
        ):
            (points if thing.kind == "point" else found).append(thing)
        if to:
            pairs += _to(reader, points, to)
            points = []
    closing = [
        arg for mod in clause.mods if mod.role in ("into", "named", "make") for arg in mod.args
    ]
    if (
        points
        and closing
        and closing[0].names
        and {p.label for p in points} <= {*closing[0].names[0].points}
    ):
        points = [naming.point(reader, letter) for letter in closing[0].names[0].points]
    if any(mod.role in ("to", "with") for mod in use.mods):
        while to := use.mod("to with"):
            pairs += _to(reader, points, to)
    elif len(points) == 2:
        pairs.append((points[0], points[1]))
    elif len(points) > 2:
        found.append(figures.polygon(sketch, points))
    elif points:
        raise Misread(f"it does not say what to join {points[0]} to")
    found += [lines.said(joining(sketch, op, a, b), [a, b]) for a, b in pairs]
    use.mod("order")
    use.mods = [
        mod._replace(role="named") if mod.role in ("into", "make", "enclose") else mod
        for mod in use.mods
    ]
    use.names += by.args[0].names if by else ()
    found = use.finish(found, fresh=False)
    reader.asked[-1] += found
    reader.history.append(found)


def _to(reader: Reader, points: list[Thing], mod: Mod) -> list[tuple[Thing, Thing]]:
    each = any(
        any(word in str(arg) for word in ("'its'", "'opposite'", "'other_side'"))
        for arg in mod.args
    )
    if (
        each and len(points) > 1
    ):  # each vertex to its image, or to the midpoint of the opposite side
        pairs = []
        for point in points:
            reader.history.append([point])
            reader.meant.clear()
            pairs.append((point, reader.one(mod.args, "point")))
        if pairs[0][1] == pairs[1][1]:
            raise Misread("I cannot tell which point goes with which")
        return pairs
    targets = relations.others(reader, points, mod, "point")
    if not points:
        raise Misread("it does not say what to join")
    return reader.pairs(points, targets, len(points) == len(targets) and reader.respectively)


@verb(
    "bisect trisect divide",
    "at/named:point* with/by:straight,point* ratio:number into/in:number,thing from:point internally externally halves squarely",
)
def divide(reader: Reader, clause: Clause) -> None:
    sketch, mods = reader.sketch, _scene(reader, clause)
    things = reader.every(clause.objects, "straight,angle")
    at = [
        arg
        for mod in mods
        if mod.role in ("at", "named")
        or (mod.role in ("with", "by") and "point" in kinds_of(mod.args[0]))
        for arg in mod.args
    ]
    by = next((m for m in mods if m.role in ("with", "by") and m.args[0] not in at), None)
    if (
        clause.verb == "divide"
        and at
        and {mod.role for mod in mods} <= {"at", "such", "internally"}
    ):
        points = reader.every(at, "point", asked=True)
        reader.relate(points, Mod(clause.span, "on", clause.objects))
        for mod in (mod for mod in mods if mod.role == "such"):
            reader.relate(points, mod)
        return
    if clause.verb != "divide" or any(mod.role == "halves" for mod in mods):
        shares = [as_term(1)] * (3 if clause.verb == "trisect" else 2)
    else:
        shares = relations.shares_of(
            reader,
            tuple(
                m._replace(args=(m.args[0]._replace(noun="part"),))
                if m.role == "into" and m.args[0].noun == "angle"
                else m
                for m in mods
            ),
        )
    if things[0].kind == "angle":
        if at or any(
            mod.role
            not in ("ratio", "into", "in", "halves", "with", "by", "such", "internally", "")
            for mod in mods
        ):
            raise Misread("an angle is divided by rays, not at a point")
        if shares != [as_term(1)] * 2:
            found = [ray for angle in things for ray in _rays(reader, angle, shares)]
        elif by:
            found = reader.things(by.args[0], "straight", asked=True)
            reader.relate(found, Mod(clause.span, "bisect", clause.objects))
        else:
            found = [lines.bisector_of(sketch, angle) for angle in things]
    elif by:
        found = reader.things(by.args[0], "straight", asked=True)
        reader.relate(
            found,
            Mod(
                clause.span,
                "bisect",
                tuple(naming.phrase_for(t, clause.span) for t in things),
                tuple(m for m in mods if m.role in ("squarely", "at")),
            ),
        )
    elif any(mod.role == "squarely" for mod in mods):
        found = [sketch.make("perpendicular_bisector", *thing.part("end")) for thing in things]
    else:
        found = []
        for straight in things:
            points = [
                sketch.free("point", "MN" if len(shares) == 2 else "PQRS") for _ in shares[1:]
            ]
            relations.cut(reader, straight, points, shares, tuple(mods))
            found += points
        found = naming.christen(reader, found, [name for arg in at for name in arg.names])
        for point in found:
            point.nouns.add("midpoint" if len(shares) == 2 else "point")
        if (
            not at and len(shares) == 2 and clause.verb == "bisect"
        ):  # to bisect a segment is to draw its bisector
            found = [
                sketch.make("perpendicular_bisector", *thing.part("end")) for thing in things
            ] + found
            found[0].nouns.add("perpendicular_bisector")
    for mod in (mod for mod in mods if mod.role == "such"):
        reader.relate(found, mod)
    found = [sketch.show(thing) for thing in found]
    reader.asked[-1] += found
    for kind in dict.fromkeys(map(kind_class, found)):
        reader.history.append([thing for thing in found if kind_class(thing) == kind])


def _rays(reader: Reader, angle: Thing, shares: list) -> list[Thing]:  # type: ignore[type-arg]
    sketch = reader.sketch
    a, vertex, b = (sketch.by_id[arg.head] for arg in angle.args)
    total, found = sum(constant(share) or 0 for share in shares), []
    for index in range(1, len(shares)):
        tip, part = sketch.free("point"), sum(constant(share) or 0 for share in shares[:index])
        sketch.say(
            "equal",
            of("*", total, of("angle", a, vertex, tip)),
            of("*", part, of("angle", a, vertex, b)),
        )
        sketch.say("same_side", tip, b, of("line", vertex, a))
        found.append(joining(sketch, "ray", vertex, tip, shown=False))
    return found


@verb(
    "extend",
    "beyond/through/from:point* to/named:point* by:number,straight meet:shape*,nothing both_ways",
)
def extend(reader: Reader, clause: Clause) -> None:
    sketch = reader.sketch
    mods = tuple(
        mod._replace(role="to") if mod.role == "named" else mod for mod in _scene(reader, clause)
    )
    use = Use(reader, Phrase(clause.span, "segment", mods=mods), set(), asked=True)
    things = reader.every(clause.objects, "straight")
    past, both = use.take("beyond through from", "point"), use.mod("both_ways")
    rays = [extension(sketch, t, past[k] if past else None) for k, t in enumerate(things)]
    meets, to, by = use.mod("meet"), use.mod("to named"), use.mod("by")
    if meets:
        reader.history = [
            group for group in reader.history if not all(thing in things for thing in group)
        ]
        under = tuple(mod for mod in use.mods if mod in meets.mods)
        use.mods = [mod for mod in use.mods if mod not in under]
        if not meets.args and len(rays) == 1:  # until the two meet
            rays = [*reference.salient(reader, {"straight", "circle"}), *rays]
        if to and not under:
            under = (to._replace(role="at"),)
        if not any(mod.role == "at" for mod in under):
            reader.asked[-1] += map(
                sketch.show,
                meeting.meet(
                    reader, rays, reader.every(meets.args, "shape"), len(rays) if meets.args else 1
                ),
            )
        else:
            reader.relate(rays, meets._replace(mods=under))
        found = rays
    elif to or by:
        found = (
            reader.every(to.args, "point", asked=True)
            if to
            else [sketch.show(sketch.free("point")) for _ in rays]
        )
        if both:
            rays = [
                extension(sketch, things[0], end)
                for end in things[0].part("said") or things[0].part("end")
            ]
        for ray, point in reader.pairs(rays, found):
            figures.put_on(sketch, point, ray)
            if ray.kind == "line" and ray.part("end"):
                sketch.say("between", *ray.part("said"), point)
            if by:
                length = (
                    of("dist", *ray.part("end"))
                    if by.args[0].det == "its"
                    else reader.number(by.args)
                )
                quantities.compare(
                    sketch, [of("dist", ray.part("end")[1], point)], "equal", [length]
                )
        reader.history.append(found)
    else:
        found = (
            [joining(sketch, "line", *t.part("end")) for t in things]
            if both
            else [sketch.show(ray) for ray in rays]
        )
        for ray in rays:
            ray.nouns.discard("extension")
            ray.nouns.add("prolonged")
        reader.asked[-1] += found
        reader.history.append(found)
    for mod in use.mods:
        reader.relate(found, mod)


@verb("inscribe circumscribe", "passes in/inside/into/about/to/on:round,polygon")
def inscribe(reader: Reader, clause: Clause) -> None:
    role = f"{clause.verb}d"
    mods = _scene(reader, clause, own="in")
    objects = clause.objects
    within = ("in", "inside", "into", "about", "to", "on")
    mods = [
        mod._replace(role=role)
        if mod.role in within and mod.args and kinds_of(mod.args[0]) & {"circle", "polygon", "arc"}
        else mod
        for mod in mods
    ]
    objects = tuple(
        p._replace(
            mods=tuple(
                m._replace(role=role)
                if m.role in ("in", "inside", "about")
                and kinds_of(m.args[0]) & {"circle", "polygon", "arc"}
                else m
                for m in p.mods
            )
        )
        for p in objects
    )
    if not any(mod.role == role for mod in [*mods, *objects[0].mods]):
        mods.append(Mod(clause.span, role, (Phrase(clause.span, det="it"),)))
    if objects[0].noun == "one":  # circumscribe another about it
        last = next(
            (
                t.root
                for g in reader.history[::-1]
                for t in g
                if t.root.kind in ("circle", "polygon")
            ),
            None,
        )
        objects = (objects[0]._replace(noun=last.kind if last else "one"),)
    _all_of(reader, objects, mods)


@verb("intersect", "with:shape at/named:point*")
def intersect(reader: Reader, clause: Clause) -> None:
    mods = _scene(reader, clause)
    partners = tuple(arg for mod in mods if mod.role == "with" for arg in mod.args)
    at = tuple(mod._replace(role="at") for mod in mods if mod.role in ("at", "named"))
    things = reader.every(clause.objects, "shape")
    if at:
        reader.relate(things, Mod(clause.span, "meet", partners, at))
    else:
        points = meeting.meet(reader, things, reader.every(partners, "shape"), 0)
        reader.asked[-1] += map(reader.sketch.show, points)
        reader.history.append(points)


@verb(
    "repeat",
    "through/from/at/on/for/with/to/about/in/named:thing* parallel/perpendicular:straight meet:shape foot:point",
)
def repeat(reader: Reader, clause: Clause) -> None:
    """`Do the same for B and C`: the last command again, with the corners of its triangle turned."""
    last, sketch = reader.last, reader.sketch
    mods = [
        mod
        for mod in (*clause.fronted, *clause.mods)
        if mod.role not in ("parallel", "perpendicular")
    ]
    if last is None or clause.objects or not mods:
        raise Misread("it does not say what to repeat, and for what")
    choices = [mod for mod in mods if mod.role == mods[0].role]
    news = [name for mod in choices for arg in mod.args for name in arg.names or [Name()]]
    extras = names_under(
        (
            tuple(m for m in mods if m not in choices),
            tuple(arg.mods for mod in choices for arg in mod.args),
        )
    )
    fresh = [p for name in extras for p in name.points if not sketch.named(p)]
    olds = names_under((last.fronted, last.objects, last.mods))
    results = list(
        dict.fromkeys(p for name in olds for p in name.points if p in reader.last_labels)
    )
    if len(fresh) != len(results) * len(news):
        raise Misread(
            f"it needs new names in place of {', '.join(results)}"
            if results
            else "it has names that replace nothing"
        )
    for index, new in enumerate(news):
        old = next(
            (
                name
                for name in olds
                if len(name.points) == len(new.points)
                and name.points
                and not {*name.points} <= {*results}
            ),
            None,
        )
        if old is None or not new.points:
            raise Misread("I cannot tell what takes the place of what")
        swap = dict(zip(old.points, new.points, strict=True))
        for shape in (t for t in sketch.things if len(t.part("vertex")) == 3):
            letters = [corner.label for corner in shape.part("vertex")]
            for k in (1, 2):
                turned = dict(zip(letters, letters[k:] + letters[:k], strict=True))
                if {turned.get(point) for point in old.points} == {*new.points}:
                    swap = turned
        reader.meant.clear()
        again = _swapped(
            last, swap | dict(zip(results, fresh[index * len(results) :], strict=False))
        )
        spelled = [name for name in extras if len(name.points) > 2][index : index + 1]
        if spelled:  # the new polygon's letters go in the order in which they are written
            again = again._replace(objects=(again.objects[0]._replace(names=tuple(spelled)),))
        reader.clause(again)
    made = [
        thing
        for thing in sketch.things
        if thing.shown
        and kind_class(thing) == kind_class(reader.history[-1][0])
        and thing.op == reader.history[-1][0].op
    ]
    for mod in (mod for mod in clause.mods if mod.role in ("parallel", "perpendicular")):
        reader.relate(made[-len(news) :], mod)
    reader.history.append(made[-len(news) - 1 :])


def _swapped(tree, swap: dict[str, str]):  # type: ignore[no-untyped-def]
    if isinstance(tree, Name):
        points = tuple(swap.get(point, point) for point in tree.points)
        return tree._replace(
            points=points, label=points[0] if tree.label and points != tree.points else tree.label
        )
    if not isinstance(tree, tuple):
        return tree
    parts = [_swapped(part, swap) for part in tree]
    return type(tree)(*parts) if hasattr(tree, "_fields") else tuple(parts)


@noun("text", "text", "reading/named:text")
def text(use: Use) -> list[Thing]:
    said = use.mod("reading named")
    names = use.names or [name for arg in (said.args if said else ()) for name in arg.names]
    if not names or any(name.quote is None or not name.quote.strip() for name in names):
        raise Misread("the words of a text go in quotation marks")
    use.names = []
    return [
        use.sketch.make("text", as_term(0)._replace(head=name.quote or "", args=()))
        for name in names
    ]


@relation("text", "at:point above/below/near/on/inside/in:thing,nothing")
def text_place(reader: Reader, things: list[Thing], mod: Mod) -> None:
    places = relations.others(reader, things, mod, "thing")
    for caption, place in reader.pairs(things, places) if places else ():
        where = figures.fixed_shape(reader.sketch, place)
        if isinstance(where, complex):
            caption.at = where.real, where.imag
            place.shown = place.shown and (mod.role != "at" or bool(place.label))
    if mod.role != "above" and not all(caption.at for caption in things):
        reader.sketch.note("a text is put above the figure, unless coordinates give its place")
