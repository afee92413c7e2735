"""The paper's metrics, on cases that were worked out on paper."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from pager_live.bench.generated.problems import drafted
from pager_live.bench.generated.screen import scripted
from pager_live.bench.scoring.doubts import scale_error
from pager_live.bench.scoring.drawing import Command, Drawing
from pager_live.bench.scoring.intervals import estimate
from pager_live.bench.scoring.metrics import marks, scores
from pager_live.bench.scoring.saved import Attempt, Demonstration, Judgement, Reference
from pager_live.screen.moves import Move
from tests.bench.records import TRIANGLE, subtasks

BUTTON = Move(kind="click", at=(20, 20), box=(10, 10, 30, 30))
SPOT, WORD = Move(kind="paint", at=(100, 100)), Move(kind="type", text="y=X")


def shown(*subtasks_: list[Move]) -> list[Demonstration]:
    return [Demonstration(subtask=subtasks(*TRIANGLE)[0], moves=moves) for moves in subtasks_]


def imitation(wanted: list[list[Move]], made: list[list[Move | None]]) -> dict[str, float]:
    return scores(Reference(demonstrations=shown(*wanted)), Attempt(moves=made), None)


@pytest.mark.parametrize(
    ("wanted", "made", "expected"),
    [
        (BUTTON, Move(kind="click", at=(30, 10)), (True, True)),
        (BUTTON, Move(kind="click", at=(31, 20)), (True, False)),
        (BUTTON, Move(kind="paint", at=(20, 20)), (False, True)),
        (SPOT, Move(kind="paint", at=(103, 104)), (True, True)),
        (SPOT, Move(kind="paint", at=(104, 104)), (True, False)),
        (SPOT, WORD, (False, False)),
        (WORD, Move(kind="type", text="Y=x"), (True, True)),
        (WORD, Move(kind="type", text="y = x"), (True, False)),
        (WORD, SPOT, (False, False)),
        (WORD, None, (False, False)),
    ],
)
def test_action_and_param(wanted, made, expected):
    assert marks(wanted, made) == expected


def test_means_are_taken_within_each_subtask_first():
    """The first has 2 of 2. The second has 3 kinds, 2 places and 1 whole step of 4."""
    far, clicked = Move(kind="paint", at=(200, 100)), Move(kind="click", at=(100, 100))
    found = imitation([[BUTTON, WORD], [SPOT] * 4], [[BUTTON, WORD], [SPOT, far, far, clicked]])
    assert found == approx(
        {"action": 0.875, "param": 0.75, "step": 0.625, "task": 0.5, "middle": 0.5875}
    )


def test_the_references_length_counts():
    assert imitation([[BUTTON, SPOT]], [[BUTTON, SPOT, WORD], [SPOT]])["task"] == 1
    assert imitation([[BUTTON, SPOT], [SPOT]], [[BUTTON]])["step"] == 0.25
    assert imitation([[BUTTON, SPOT]], [])["middle"] == 0


def drawing(points: dict, **commands: str) -> Drawing:
    parts = {label: text.split() for label, text in commands.items()}
    made = {label: Command(name=name, inputs=inputs) for label, (name, *inputs) in parts.items()}
    return Drawing(points=points, commands=made)


WANTED = drawing({"A": (0, 0), "B": (4, 0)}, s="Segment A B", p="OrthogonalLine A s")


def objective(made: Drawing) -> float:
    return scores(Reference(drawing=WANTED), Attempt(drawing=made), None)["objective"]


def test_objective_completion_maps_points_and_sorts_inputs():
    made = drawing({"P": (4, 0.2), "Q": (0, 0)}, f="Segment P Q", g="OrthogonalLine f Q")
    assert objective(made) == approx(0.4 * (1 + math.exp(-1)) / 2 + 0.6)


def test_a_command_on_the_wrong_object_is_not_matched():
    made = drawing({"P": (4, 0), "Q": (0, 0)}, f="Segment P Q", g="OrthogonalLine f P")
    assert objective(made) == approx(0.4 + 0.6 / 2)


def test_a_point_that_is_too_far_takes_its_commands_with_it():
    made = drawing({"A": (0, 0), "B": (4, 0.51)}, s="Segment A B", p="OrthogonalLine A s")
    assert objective(made) == approx(0.4 / 2)


def test_duplicates_earn_nothing():
    points = {"A": (0, 0), "B": (4, 0), "C": (0, 0.01), "D": (0.01, 0)}
    assert objective(drawing(points, s="Segment A B", t="Segment B A")) == approx(0.4 + 0.6 / 2)


def test_final_and_overall():
    judged = Judgement(model="m", completion=0.5, visual_similarity=1, geometric_logic=0.25)
    reference = Reference(demonstrations=shown([SPOT], [SPOT]), drawing=WANTED)
    found = scores(reference, Attempt(moves=[[SPOT]], drawing=WANTED), judged)
    assert (found["middle"], found["final"], found["overall"]) == approx((0.5, 0.7, 0.6))


def test_what_lacks_its_data_or_its_judge_is_absent():
    judged = Judgement(model="m", completion=1, visual_similarity=1, geometric_logic=1)
    attempt = Attempt(moves=[[SPOT]], drawing=WANTED)
    assert scores(Reference(), attempt, judged) == {}
    assert scores(Reference(drawing=WANTED), attempt, None) == {"objective": 1}
    assert [*scores(Reference(drawing=WANTED), attempt, judged)] == ["objective", "final"]


@pytest.fixture(scope="module")
def generated() -> list[list[Move]]:
    drafts = [drafted("test", number)[0] for number in range(1, 4)]
    return [scripted(task, draft.view) for draft in drafts for task in draft.tasks]


@pytest.mark.parametrize("by", [5, 6])
def test_shifted_paints_cost_param_step_and_task_from_six_pixels_on(generated, by):
    def shifted(move: Move) -> Move:
        return (
            Move(kind="paint", at=(move.at[0] + by, move.at[1])) if move.kind == "paint" else move
        )

    found = imitation(generated, [[*map(shifted, moves)] for moves in generated])
    lost = [sum(m.kind == "paint" for m in moves) / len(moves) * (by > 5) for moves in generated]
    assert found["action"] == 1
    assert found["param"] == found["step"] == approx(1 - np.mean(lost))
    assert found["task"] == approx(lost.count(0) / len(lost))


def test_scrambled_actions_keep_only_what_stayed_in_place(generated):
    rng = random.Random(0)
    scrambled = [rng.sample(moves, len(moves)) for moves in generated]
    pairs = [[*zip(*both, strict=True)] for both in zip(generated, scrambled, strict=True)]
    found = imitation(generated, scrambled)
    kinds = np.mean([np.mean([a.kind == b.kind for a, b in each]) for each in pairs])
    assert found["action"] == approx(kinds)
    assert found["step"] == approx(np.mean([np.mean([a == b for a, b in p]) for p in pairs]))
    assert found["task"] < found["step"] < found["action"] < 0.8


def test_the_interval_is_that_of_a_mean():
    """For 400 tosses of a coin it is 0.5 ± 1.96 · 0.025."""
    found = estimate([0, 1] * 200)
    assert (found.mean, found.low, found.high) == approx((0.5, 0.451, 0.549), abs=0.005)
    assert found == estimate([1] * 200 + [0] * 200)


@pytest.mark.parametrize(
    ("factors", "scatter", "advice"),
    [
        ((1000 / 1280, 1000 / 720), 10, "--profile thousand"),
        ((1 / 1280, 1 / 720), 0, "--profile unit"),
        ((1288 / 1280, 728 / 720), 0, "resize"),
        ((1, 1), 0, None),
        ((1, 1), 150, None),
    ],
)
def test_a_constant_scale_error_is_told_from_poor_aim(factors, scatter, advice):
    rng = np.random.default_rng(0)
    wanted = rng.uniform((300, 100), (1200, 650), (40, 2))
    warnings = [*scale_error(wanted, wanted * factors + rng.normal(0, scatter, wanted.shape))]
    assert [advice in warning for warning in warnings] == [True] * bool(advice)


def test_always_the_same_spot_is_no_scale_error():
    wanted = np.random.default_rng(0).uniform((700, 300), (900, 450), (40, 2))
    assert [*scale_error(wanted, np.full_like(wanted, 100))] == []
