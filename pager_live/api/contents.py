"""What a canvas holds, by the names that a request or a plan can use."""

from pydantic import BaseModel

from pager_live.geometry.kinds import kind_of
from pager_live.planners.builtin import Stock


class Object(BaseModel):
    name: str
    """One such as `_7` bears no label, and is for plans alone. It may change with each request."""
    kind: str
    definition: str
    """By its points, or else by its numbers: `circle(x, y, radius)`."""
    visible: bool
    draggable: bool
    at: tuple[float, float] | None
    """Where a point is."""


def objects_of(stock: Stock) -> list[Object]:
    from pager_live.planners.model.brief import defined

    plan, found = stock.plan(), []
    for step in plan.steps:
        item = stock.scene.items[plan.existing[step.name]]
        shape = item.shape
        assert shape is not None
        found.append(
            Object(
                name=step.name,
                kind=kind_of(shape),
                definition=defined(step),
                visible=item.visible,
                draggable=item.is_draggable,
                at=(shape.real, shape.imag) if isinstance(shape, complex) else None,
            )
        )
    return found
