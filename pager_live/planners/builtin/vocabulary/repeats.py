"""`Do the same for B`."""

from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import verb
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.syntax import Clause, Misread, Name, names_under


@verb(
    "repeat",
    "through/from/at/on/for/with/to/about/in/named:thing* parallel/perpendicular:straight "
    "meet:shape foot:point",
)
def repeat(reader: Reader, clause: Clause) -> None:
    """`Do the same for B and C`: the last command again, with the corners of its
    triangle turned.
    """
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
