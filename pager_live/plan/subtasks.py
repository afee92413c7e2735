"""The paper's sub-tasks: one use of one tool, on objects that are told by position."""

from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from pager_live.plan.operation import OPERATIONS, Tool

INPUT, LABEL = "generate_input_action", "add_text_label"
FUNCTIONS = {
    INPUT: "equation",
    LABEL: "text",
    "draw_point": "point",
    "draw_polygon": "polygon",
    "midpoint_or_center": "midpoint",
    "draw_segment": "segment",
    "draw_line": "line",
    "draw_ray": "ray",
    "perpendicular_bisector": "perpendicular_bisector",
    "perpendicular_line": "perpendicular",
    "parallel_line": "parallel",
    "angle_bisector": "angle_bisector",
    "tangents": "tangent",
    "draw_circle_center_point": "circle",
    "semicircle": "semicircle",
    "circular_sector": "sector",
    "parabola": "parabola",
    "hyperbola": "hyperbola",
}
"""Each function of the paper, and an operation that has its tool."""


def _pair(value: object) -> object:
    if isinstance(value, dict):
        return value.get("x"), value.get("y")
    return value.strip("()[] ").split(",") if isinstance(value, str) else value


Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Position = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]


class Args(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)

    points: tuple[Position, ...] = ()
    position: Position | None = None
    text: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, args: object) -> object:
        """Parquet gives every sub-task the arguments of all the others, as nulls."""
        return {k: v for k, v in args.items() if v is not None} if isinstance(args, dict) else args


class SubTask(BaseModel):
    """`function` is one of the paper's, or else the name of an operation that it lacks."""

    model_config = ConfigDict(frozen=True)

    function: str
    args: Args

    @classmethod
    def at(cls, function: str, places: list[complex], text: str | None = None) -> "SubTask":
        points = tuple((round(z.real, 4) + 0.0, round(z.imag, 4) + 0.0) for z in places)
        args = Args(position=points[0], text=text) if function == LABEL else None
        return cls(function=function, args=args or Args(points=points, text=text))

    @property
    def tool(self) -> Tool:
        tool = OPERATIONS[FUNCTIONS.get(self.function, self.function)].tool
        assert tool is not None
        return tool

    @property
    def places(self) -> list[complex]:
        """Its positions in the plane. A polygon's first corner is not repeated."""
        places = [complex(*xy) for xy in (self.args.position, *self.args.points) if xy]
        closed = self.function == "draw_polygon" and places[1:] and places[0] == places[-1]
        return places[:-1] if closed else places

    @property
    def paints(self) -> list[complex]:
        return self.places + self.places[: self.tool.closes]

    @property
    def length(self) -> int:
        """Its actions: a category, a tool and the paints, or the input bar; then any text."""
        typing = 3 if self.function == LABEL else self.args.text is not None
        return (1 if self.tool.mode is None else 2) + len(self.paints) + typing

    def __str__(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Stage(NamedTuple):
    """A sub-task, and the steps that it makes."""

    subtask: SubTask
    names: tuple[str, ...]
    fault: str = ""
    """Why it makes none, if it cannot be carried out."""
