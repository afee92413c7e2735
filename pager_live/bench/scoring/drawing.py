"""A figure as objective completion sees it: points, and commands with their inputs."""

from typing import Self

from pydantic import BaseModel

from pager_live.geogebra.scene import Scene
from pager_live.geometry.conics import plainest
from pager_live.geometry.shapes import Circle, Conic, Graph, Shape, Straight, spaced
from pager_live.plan.layout import Layout
from pager_live.plan.operation import OPERATIONS


class Command(BaseModel):
    name: str
    """GeoGebra's; for a typed curve, a few numbers that tell it from any other."""
    inputs: list[str] = []
    """Points, and the outputs of other commands."""
    counts: bool = True
    """A polygon's side, and a hidden object, are only there to be inputs."""


class Drawing(BaseModel):
    points: dict[str, tuple[float, float]] = {}
    """The visible ones."""
    commands: dict[str, Command] = {}
    """By their outputs."""

    @classmethod
    def planned(cls, layout: Layout) -> Self:
        drawing = cls()
        drawn = {
            stage.names[-1] for stage in layout.stages if stage.subtask.function == "draw_segment"
        }
        for step in layout.plan.steps:
            tool, counts = OPERATIONS[step.op].tool, step.op != "segment" or step.name in drawn
            assert tool is not None
            drawing._add(step.name, layout.figure[step.name], tool.command, step.inputs, counts)
        return drawing

    @classmethod
    def of(cls, scene: Scene) -> Self:
        drawing = cls()
        for label, item in scene.items.items():
            is_side = item.type == "segment" and item.command == "Polygon"
            name, inputs = ("Segment", item.ends) if is_side else (item.command, item.inputs)
            objects = [text for text in inputs if text in scene.items]
            if item.shape is not None:
                drawing._add(label, item.shape, name, objects, item.visible and not is_side)
        return drawing

    def _add(self, label: str, shape: Shape, name: str, inputs: list[str], counts: bool) -> None:
        if isinstance(shape, complex) and counts:
            self.points[label] = shape.real, shape.imag
        if name:
            self.commands[label] = Command(name=name, inputs=inputs, counts=counts)
        elif numbers := _fingerprint(plainest(shape)):
            typed = " ".join(f"{round(number, 3) + 0.0:g}" for number in numbers)
            self.commands[label] = Command(name=f"Curve {typed}", counts=counts)


def _fingerprint(shape: Shape) -> list[float]:
    match shape:
        case Straight():
            return [w for z in (shape.foot(0j), shape.direction**2) for w in (z.real, z.imag)]
        case Circle():
            return [shape.centre.real, shape.centre.imag, shape.radius]
        case Conic():
            first = next(c for c in shape.coefficients if abs(c) > 1e-9)
            return [c / first for c in shape.coefficients]
        case Graph():
            return [shape.height(x) for x in spaced(-4.1, 6.3, 7)]
    return []
