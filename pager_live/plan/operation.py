"""What an operation is. The operations themselves are in `operations` and `compounds`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pager_live.geometry.formula import Term, parse
from pager_live.geometry.kinds import Signature

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Tool:
    """How GeoGebra makes an object."""

    mode: int | None
    """The toolbar's number for the tool. None is the input bar, or no action at all."""
    command: str = ""
    """The command that GeoGebra records for it."""
    picks: str | None = None
    """The inputs to click, in order. By default they are all that are objects."""
    types: str = ""
    """What goes into the dialog or the input bar, with {name} for an input."""
    closes: bool = False
    """Whether the first pick is clicked again at the end."""
    second_branch: Literal["swapped", "negated"] | None = None
    """How the second branch is reached, where one use of the tool does not give both: with the
    last two picks swapped, or with the typed number negated."""


@dataclass(frozen=True)
class Operation:
    name: str
    signature: Signature
    makes: str
    """A kind; `same` is that of the first input, and `curve` that of the equation."""
    says: str
    ensures: tuple[Term, ...] = ()
    """Predicates over the inputs' names and `it`."""
    model: Callable[..., Any] | None = None
    """Gives the value, or a list with one for each branch."""
    tool: Tool | None = None
    body: Term | None = None
    """A compound's definition in simpler operations."""
    placed: bool = False
    """Whether a position chooses among its values. The model then takes that position first."""
    branches: bool = False
    symmetric: bool = False

    @property
    def is_made(self) -> bool:
        """Whether it takes actions of its own, as a compound or a polygon's corner does not."""
        return bool(self.tool and (self.tool.mode or self.tool.types))

    def values(self, args: Sequence[Any], at: complex | None = None) -> list[Any]:
        """One for each branch. Only an operation that is placed heeds `at`. Raises Undefined."""
        assert self.model is not None
        made = self.model(at, *args) if self.placed else self.model(*args)
        return made if self.branches else [made]

    def bind(self, args: tuple[Term, ...]) -> dict[str, Term]:
        return dict(zip(self.signature.names, args, strict=False))

    def ensured(self, name: str, args: tuple[Term, ...]) -> list[Term]:
        terms = self.bind(args) | {"it": Term(name)}
        return [fact.substitute(terms) for fact in self.ensures]


OPERATIONS: dict[str, Operation] = {}


def _facts(text: str) -> tuple[Term, ...]:
    return tuple(parse(fact) for fact in text.split(";") if fact)


def operation(
    form: str, says: str, tool: Tool, ensures: str = "", **traits: bool
) -> Callable[[F], F]:
    """Registers a function as an operation's numeric model. `form` is `inputs -> kind`."""

    def register(model: F) -> F:
        inputs, makes = form.split("-> ")
        signature, name = Signature.read(inputs.strip()), model.__name__
        OPERATIONS[name] = Operation(
            name, signature, makes, says, _facts(ensures), model, tool, None, **traits
        )
        return model

    return register


def compound(name: str, form: str, says: str, body: str, ensures: str = "") -> None:
    inputs, makes = form.split("-> ")
    signature = Signature.read(inputs.strip())
    OPERATIONS[name] = Operation(name, signature, makes, says, _facts(ensures), body=parse(body))
