"""Whether the styles of a laid-out plan can be seen in its figure."""

from pager_live.errors import Refusal
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Circle, Conic, Polygon, Shape, Straight, gap
from pager_live.plan import terms
from pager_live.plan.model import Plan, Step

CLOSE = 1e-7


def check_styles(plan: Plan, figure: terms.Figure) -> None:
    """Raises a Refusal."""
    shown = [step for step in plan.steps if not step.style.hidden]
    solid = _solid(shown, figure)
    for step in shown:
        shape = figure[step.name]
        if step.style.shaded and isinstance(shape, Conic) and not _is_ellipse(shape):
            raise _refusal(step, "shade", "it is no closed curve, and has no inside")
        if step.style.is_broken and any(lies_along(shape, stroke) for stroke in solid):
            raise _refusal(step, "dash", "it lies along an unbroken stroke, which would cover it")


def lies_along(part: Shape, stroke: Shape) -> bool:
    """Whether a segment or an arc is all on a stroke."""
    if isinstance(part, Straight) and isinstance(stroke, Straight) and part.kind == "segment":
        return gap(part.a, stroke) + gap(part.b, stroke) < CLOSE
    if isinstance(part, Circle) and isinstance(stroke, Circle) and stroke.kind == "circle":
        apart = abs(part.centre - stroke.centre) + abs(part.radius - stroke.radius)
        return part.kind == "arc" and apart < CLOSE
    return False


def _solid(shown: list[Step], figure: terms.Figure) -> list[Shape]:
    """A segment that is a step of its own is drawn in place of a polygon's side."""
    own = [figure[step.name] for step in shown if step.op == "segment"]
    shapes = [figure[step.name] for step in shown if not step.style.is_broken]
    sides = [side for shape in shapes if isinstance(shape, Polygon) for side in shape.sides]
    broken = [figure[step.name] for step in shown if step.style.is_broken]
    return shapes + [
        side
        for side in sides
        if all(same(side, segment) > CLOSE for segment in own)
        if not any(lies_along(side, stroke) for stroke in broken)
    ]


def _is_ellipse(conic: Conic) -> bool:
    return conic.xy**2 - 4 * conic.xx * conic.yy < -CLOSE * (conic.xx**2 + conic.yy**2)


def _refusal(step: Step, what: str, why: str) -> Refusal:
    return Refusal("not_understood", f"I cannot {what} “{step.words}”: {why}.", step.words)
