"""For random valid plans, the dry run and GeoGebra agree."""

import random
from pathlib import Path

import pytest

from pager_live.api.session import Session
from pager_live.errors import Refusal
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Undefined
from pager_live.plan import dag
from pager_live.plan.dry_run import Choices, DryRun, Node
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan
from tests.plan.shorthand import TRIANGLE, plan_from

FORMS = {
    "P": [
        *("midpoint P P", "intersect l l", "intersect l c", "intersect c c", "point_on c"),
        *("point_on l", "reflect P l", "reflect_in_point P P", "rotate P P n", "invert P c"),
        *("foot P l", "incentre P P P", "angle_of_size P P n"),
    ],
    "l": [
        *("line P P", "perpendicular P l", "parallel P l", "perpendicular_bisector P P"),
        *("angle_bisector P P P", "tangent P c", "lines_bisector l l", "rotate l P n"),
    ],
    "c": ["circle P P", "circumcircle P P P", "compass P P P", "reflect c l"],
}
"""By the first letter of what is made. `n` is a number."""


def random_plan(rng: random.Random, length: int = 7) -> Plan:
    """Steps that have no figure, or repeat an object, are drawn again."""
    text = f"{TRIANGLE} l:line(A,B); c:circle(C,A)"
    names = {"P": ["A", "B", "C"], "l": ["l"], "c": ["c"], "n": ["25", "70", "110"]}
    for index in range(1, length + 1):
        for _ in range(200):
            kind = rng.choice("PPPllc")
            op, *kinds = rng.choice(FORMS[kind]).split()
            inputs = [rng.choice(names[k]) for k in kinds]
            longer = f"{text}; {kind}_{index}:{op}({','.join(inputs)})"
            if len({*inputs}) == len(inputs) and is_sound(longer, f"{kind}_{index}", names[kind]):
                text = longer
                names[kind].append(f"{kind}_{index}")
                break
    return plan_from(text)


def is_sound(text: str, new: str, others: list[str]) -> bool:
    try:
        figure = lay_out(plan_from(text)).figure
    except (Refusal, Undefined):
        return False
    return all(same(figure[new], figure[other]) > 1e-3 for other in others)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.sampled(6)
def test_the_dry_run_and_geogebra_agree(session: Session, tmp_path: Path, seed: int) -> None:
    rng = random.Random(seed)
    asked = random_plan(rng)
    result = session.solve(asked, tmp_path, seed=seed)
    assert result.status == "verified", result.reason

    plan = dag.load(tmp_path / "plan.json")
    nodes = [Node(step.name, step.op, step.args) for step in plan.steps]
    places = {step.name: complex(*step.at) for step in plan.steps if step.at}
    branches = {step.name: step.branch for step in plan.steps if step.branch is not None}
    trial = DryRun(nodes, [], Choices(places, branches)).run(Choices(), rng)
    items = {
        label.replace("{", "").replace("}", ""): i for label, i in session.app.peek().items.items()
    }
    for step in asked.steps:
        assert same(trial.figure[step.name], items[step.name].shape) < 1e-7, step.says
