"""The HTML templates. Whatever is put into one is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from pager_live.show.paper.svg import CREDIT, FACE


def render(template: str, **values: object) -> str:
    page = _templates().get_template(f"{template}.html").render(values)
    return page.encode(errors="replace").decode()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"credit": CREDIT, "face": FACE}
    return templates
