"""The templates in `prompts/`. A user's own template gets the same rules, in a sandbox."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

PROMPTS = Path(__file__).parents[2] / "prompts"


def templates(sandboxed: bool = False) -> Environment:
    return (SandboxedEnvironment if sandboxed else Environment)(
        loader=FileSystemLoader(PROMPTS),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def prompt(name: str, **values: object) -> str:
    return templates().get_template(f"{name}.j2").render(values).strip()
