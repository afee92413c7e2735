"""A teacher drags far. A second intersection must not jump onto the first."""

import random
from pathlib import Path

import pytest

from pager_live.api.planning import Jgex, Request
from pager_live.api.session import Session

SECOND_POINTS: list[tuple[Request, str]] = [
    (Jgex("a b = segment; o = on_bline a b; p = free; x = on_line a p, on_circle o a"), "A"),
    (Jgex("a b c = triangle; x = on_circle b a, on_circle c a"), "A"),
    (Jgex("a b c = triangle; d = free; x = on_circum a b c, on_dia a d"), "A"),
    (Jgex("a b c = triangle; m = midpoint a b; x = on_line m c, on_dia c b"), "C"),
    (Jgex("o a = segment; b = on_circle o a; p = free; x = on_line b p, on_circle o a"), "B"),
    ("In triangle ABC the bisector of angle A meets the circumcircle again at X.", "A"),
]


@pytest.mark.parametrize(("asked", "first"), SECOND_POINTS)
@pytest.mark.sampled(3)
def test_the_second_point_stays_the_second(
    session: Session, tmp_path: Path, asked: Request, first: str
) -> None:
    assert session.solve(asked, tmp_path).status == "verified"
    items, rng = session.app.peek().items, random.Random(0)
    free = [label for label, item in items.items() if item.command in ("", "Point")]
    reach = abs(session.app.view().shown.size) / 2
    rounds = [
        {label: complex(rng.uniform(-reach, reach), rng.uniform(-reach, reach)) for label in free}
        for _ in range(40)
    ]
    gaps = [abs(scene.point("X") - scene.point(first)) for scene in session.app.dragged(rounds)]
    assert min(gaps) > 1e-6
