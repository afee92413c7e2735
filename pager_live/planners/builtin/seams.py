"""Where a phrase may end: never just before the words that complete it."""

from collections.abc import Iterator

from pager_live.planners.builtin.frames import fit
from pager_live.planners.builtin.syntax import Clause, Mod, Phrase

Tree = Clause | Phrase | Mod


def is_taken(before: Tree, mod: Mod) -> bool:
    """Whether a modifier completes the inner clause that it follows, and so no earlier head.

    `in which D is a point | on BC`, `where the bisector meets BC | at N`
    """
    for inner in _ends(before):
        if not (isinstance(inner, Mod) and inner.clauses):
            continue
        is_next = mod.span[0] <= inner.span[1] + 1
        if is_next and (inner.role, mod.role) == ("where", "at"):
            return True
        for head in inner.clauses[-1].complements[-1:]:
            is_open = is_next or not (head.mods or head.names)
            if is_open and head.noun != "number" and fit(head, mod) is not None:
                return True
    return False


def takes_name(front: Mod, clause: Clause) -> bool:
    """Whether a clause starts with the name that the words before it wait for.

    `where the circle with diameter | AB meets BC`, `where the line parallel to | AC meets BC`
    """
    if clause.span[0] > front.span[1] + 1 or clause.fronted or not clause.objects:
        return False
    first, last = clause.objects[0], [*_ends(front)][-1]
    if first.noun or not first.names or first.span[0] != clause.span[0]:
        return False
    if isinstance(last, Phrase):
        return bool(last.noun) and not (last.det or last.names or last.values or last.plural)
    return isinstance(last, Mod) and front.role == "such"


def _ends(tree: Tree) -> Iterator[Tree]:
    """The tree, and each part of it that ends where it does."""
    yield tree
    parts: tuple[Tree, ...] = tuple(mod for mod in tree.mods if mod.role)
    if isinstance(tree, Clause):
        parts = parts or tree.complements or tree.objects
    elif isinstance(tree, Mod):
        parts = parts or tree.clauses or tree.args
    if parts:
        yield from _ends(parts[-1])
