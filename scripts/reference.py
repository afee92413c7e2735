"""Writes docs/reference/operations.md and docs/schemas/ from the definitions.

python scripts/reference.py
"""

import json
from pathlib import Path

from pager_live import Plan, Result
from pager_live.geometry.kinds import CLASSES, Signature
from pager_live.geometry.measures import MEASURES
from pager_live.geometry.predicates import PREDICATES
from pager_live.plan import compounds  # noqa: F401
from pager_live.plan.operation import OPERATIONS, Operation

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "operations.md"
OPENING = """# Operations

What a [plan](../formats.md#a-plan) may say. `python scripts/reference.py` writes this page from the
definitions. An input with no kind is a point, and `it` is the object that is made. An operation
marked * has several values: a step's `branch`, or the conditions, choose one."""


def reference() -> str:
    simple = [op for op in OPERATIONS.values() if op.tool]
    compound = [op for op in OPERATIONS.values() if not op.tool]
    parts = [
        OPENING,
        _table(
            "Of one tool",
            "operation | makes | GeoGebra's command | ensures",
            [(*_operation(op), _command(op), _code(*op.ensures)) for op in simple],
        ),
        _table(
            "Compounds",
            "operation | makes | built as | ensures",
            [(*_operation(op), _code(op.body), _code(*op.ensures)) for op in compound],
        ),
        _table(
            "Predicates",
            "predicate | says | kind",
            [
                (
                    _call(name, predicate.signature),
                    _meaning(predicate.says, predicate.signature),
                    "side condition" if predicate.is_side else "equality",
                )
                for name, predicate in PREDICATES.items()
            ],
        ),
        _table(
            "Measures",
            "measure | is",
            [(_call(name, m.signature), m.value.__doc__ or "") for name, m in MEASURES.items()],
        ),
        _table(
            "Kinds of input",
            "kind | takes",
            [(name, ", ".join(sorted(kinds))) for name, kinds in CLASSES.items() if len(kinds) > 1],
        ),
    ]
    return "\n\n".join(parts) + "\n"


def _operation(op: Operation) -> tuple[str, str]:
    return _call(op.name, op.signature) + " *" * op.branches, _meaning(op.says, op.signature)


def _command(op: Operation) -> str:
    assert op.tool
    return op.tool.command or ("typed" if op.tool.types else "")


def _call(name: str, signature: Signature) -> str:
    pairs = zip(signature.names, signature.classes, strict=True)
    inputs = [part if kind == "point" else f"{part}: {kind}" for part, kind in pairs]
    return _code(f"{name}({', '.join(inputs + ['...'] * signature.repeats)})")


def _meaning(says: str, signature: Signature) -> str:
    names = signature.names
    return says.format(*names, all=", ".join(names), **{name: name for name in names})


def _code(*terms: object) -> str:
    return ", ".join(f"`{term}`" for term in terms)


def _table(title: str, heads: str, rows: list[tuple[str, ...]]) -> str:
    cells = [[" ".join(cell.replace("|", r"\|").split()) for cell in row] for row in rows]
    lines = [heads, " | ".join(["---"] * len(rows[0])), *map(" | ".join, cells)]
    return f"## {title}\n\n" + "\n".join(f"| {line} |" for line in lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
    for model in (Plan, Result):
        schema = json.dumps(model.model_json_schema(), indent=1, ensure_ascii=False)
        (PAGE.parents[1] / "schemas" / f"{model.__name__.lower()}.json").write_text(
            f"{schema}\n", "utf-8"
        )
