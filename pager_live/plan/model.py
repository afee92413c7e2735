"""The Plan: the only thing that planners produce. Each item keeps the words that it came from."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from pager_live.geometry.formula import Term, parse
from pager_live.plan import compounds  # noqa: F401  (registers every operation)
from pager_live.plan.operation import OPERATIONS

Colour = Literal["black", "grey", "blue", "red", "green", "orange", "purple", "pink", "brown"]
Name = Annotated[
    str, Field(pattern=r"^(_[0-9]+|\p{L}[\p{L}0-9]*(_[\p{L}0-9]+)?'*)$", max_length=24)
]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Style(_Part):
    hidden: bool = False
    colour: Colour | None = None
    dashed: bool = False
    dotted: bool = False
    """It wins over `dashed`."""
    shaded: bool = False
    """Its inside is tinted in its colour."""
    unlabelled: bool = False
    """It keeps its name, and shows no label."""
    faint: bool = False
    """A construction line that is left in the figure, and need not fit in the picture."""

    @property
    def is_broken(self) -> bool:
        return self.dashed or self.dotted


class Step(_Part):
    """One object. A name such as `_1` makes one that bears no label."""

    name: Name
    op: str
    inputs: list[str] = []
    branch: Annotated[int, Field(ge=0)] | None = None
    at: tuple[FiniteFloat, FiniteFloat] | None = None
    style: Style = Style()
    words: str = ""

    @property
    def args(self) -> tuple[Term, ...]:
        """The inputs as terms. The words of a text stay as they are, inside a term of no parts."""
        signature = OPERATIONS[self.op].signature
        return tuple(
            Term(text, ()) if signature.wants(index) == "words" else parse(text)
            for index, text in enumerate(self.inputs)
        )

    @property
    def says(self) -> str:
        operation = OPERATIONS[self.op]
        inputs = dict(zip(operation.signature.names, self.inputs, strict=False))
        return operation.says.format(all=", ".join(self.inputs), **inputs)


class Fact(_Part):
    predicate: str
    args: list[str]
    words: str = ""

    @classmethod
    def of(cls, term: Term, words: str = "") -> "Fact":
        return cls(predicate=term.head, args=[str(arg) for arg in term.parts], words=words)

    @property
    def term(self) -> Term:
        return Term(self.predicate, tuple(map(parse, self.args)))


class Question(_Part):
    """A number that is asked for."""

    measure: str
    """A formula over the figure, such as `dist(O,E)` or `(angle(A,B,C)-10)/2`."""
    says: str = ""
    """What the answer is called, where the formula would not do: `x`."""
    words: str = ""
    unit: str = ""
    """What follows the number: `°`, `cm`, `cm²`."""
    ratio: bool = False
    """Whether the answer is written as in 2 : 3."""
    places: Annotated[int, Field(ge=0, le=9)] | None = None
    """The decimal places that it is to be rounded to."""
    choices: dict[str, str] = {}
    """The values that are offered, as formulas, by their letters."""

    @property
    def term(self) -> Term:
        return parse(self.measure)


class Given(_Part):
    """An object that the request takes for granted: the scene's, or one in general position."""

    name: str
    words: str = ""
    label: str | None = None
    """What the scene calls it. Its step then says what it is, and is not carried out."""


class Edit(_Part):
    """A change to an object that the scene has. It is made after all the steps."""

    action: Literal["move", "delete", "hide", "rename", "label"]
    name: str
    to: tuple[str, str] | None = None
    """For `move`: the point's new coordinates."""
    new_name: Name | None = None
    """For `rename`."""
    words: str = ""


class Plan(_Part):
    version: Literal[1] = 1
    request: str = ""
    given: list[Given] = []
    readings: list[str] = []
    """How the planner read words that could mean something else."""
    lettered: list[str] = []
    """The names that the planner gave to points that the request left unnamed."""
    steps: list[Step]
    edits: list[Edit] = []
    conditions: list[Fact] = []
    """Facts that no step ensures. The compiler ties free objects down, or lays out, to
    meet them.
    """
    preferences: list[Fact] = []
    """Conditions that are dropped if they cannot be met."""
    goals: list[Fact] = []
    """What the figure must satisfy. They come from the request's words, not from the steps."""
    selectors: list[Fact] = []
    """Goals that may choose among branches. They never tie a free object down."""
    claims: list[Fact] = []
    """What is to be proved. It is checked in the finished figure, and never shapes it."""
    questions: list[Question] = []
    solved: list[str] = []
    """The points that no order of construction reached, and that were placed by numbers."""

    @property
    def assumed(self) -> list[str]:
        given = [
            f"{item.words or item.name} was taken as given, in general position"
            for item in self.given
            if item.label is None
        ]
        lettered = f"points that had no name were lettered: {', '.join(self.lettered)}"
        return given + self.readings + [lettered] * bool(self.lettered)

    @property
    def existing(self) -> dict[str, str]:
        """The scene's label for each step that stands for one of its objects."""
        return {item.name: item.label for item in self.given if item.label is not None}


def is_anonymous(name: str) -> bool:
    return name.startswith("_")
