"""The places and branches with which some steps give a figure that is known already."""

from collections.abc import Iterator, Sequence

from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import CURVES, Caption, Circle, Shape, Undefined, extent
from pager_live.plan import terms
from pager_live.plan.dry_run import Choices, Node, Trial
from pager_live.plan.operation import OPERATIONS


def traced(nodes: Sequence[Node], before: Trial, wanted: terms.Figure) -> Trial | None:
    """`before`, gone on through these nodes so that each in `wanted` is as it is there."""
    trial, size = Trial(dict(before.figure), before.choices.copy()), extent(wanted.values())
    tries = iter(range(40 * len(nodes) + 1))

    def go_on(index: int) -> bool:
        if index == len(nodes):
            return True
        node, target = nodes[index], wanted.get(nodes[index].name)
        aim = next((wanted[n.name] for n in nodes[index:] if n.name in wanted), 0j)
        try:
            options = list(_options(node, trial.figure, aim, size))
        except Undefined:
            return False
        for branch, shape in options:
            if next(tries, None) is None:
                return False
            if target is None or isinstance(shape, Caption) or same(shape, target) < 1e-6 * size:
                trial.figure[node.name] = shape
                _note(trial.choices, node, branch, shape)
                if go_on(index + 1):
                    return True
        return False

    return trial if go_on(0) else None


def _note(choices: Choices, node: Node, branch: int, shape: Shape) -> None:
    if OPERATIONS[node.op].branches:
        choices.branch[node.name] = branch
    elif OPERATIONS[node.op].placed:
        at = shape.at if isinstance(shape, Caption) else shape
        assert isinstance(at, complex)
        choices.at[node.name] = at


def _options(
    node: Node, figure: terms.Figure, aim: Shape, size: float
) -> Iterator[tuple[int, Shape]]:
    operation, args = OPERATIONS[node.op], terms.inputs(node.op, node.args, figure)
    for at in _spots(aim, args, figure, size) if operation.placed else [0j]:
        yield from enumerate(operation.values(args, at))


def _spots(aim: Shape, args: list[object], figure: terms.Figure, size: float) -> list[complex]:
    """Where a free point may have to be, for the object that it helps to make."""
    aside = size * complex(0.31, 0.17) * (1 + 0.37j) ** (len(figure) % 7)
    if isinstance(aim, Caption):
        return [aim.at]
    if isinstance(aim, complex):
        return [aim, aim + aside, aim - aside]
    if not isinstance(aim, CURVES):
        return [aside]
    centres = [shape.centre for shape in (aim, *args) if isinstance(shape, Circle)]
    near = aim.nearest(next((z for z in figure.values() if isinstance(z, complex)), 0j))
    return [*centres, *map(aim.nearest, centres), aim.nearest(near + aside), near + aside]
