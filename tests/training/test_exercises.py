import random

from pager_live.bench.generated.problems import drafted, split_of
from pager_live.plan.operation import OPERATIONS
from pager_live.training.drills import DRILLED, EACH, drill
from pager_live.training.exercises import exercise, names_in


def test_one_round_of_drills_has_every_operation_that_takes_an_action() -> None:
    numbers = range(1, len(DRILLED) // EACH + 2)
    made = {step.op for number in numbers for step in drill("train", number).plan.steps}
    assert {name for name, op in OPERATIONS.items() if op.tool} - made == {"corner", "given"}


def test_a_drill_is_fixed_by_its_name_and_belongs_to_its_split() -> None:
    for split in ("train", "validation"):
        layout = drill(split, 3)
        assert layout == drill(split, 3)
        assert split_of([layout.figure[name] for name in "ABC"]) == split


def test_training_problems_are_panned_and_the_benchmark_is_not() -> None:
    views = [exercise("train-0001", random.Random(seed)).request.view for seed in range(4)]
    assert len({view.origin for view in views}) == 4
    assert all(view.origin in view.canvas for view in views)
    assert exercise("test-0001", random.Random(1)).request.view == drafted("test", 1)[0].view


def test_practice_alternates() -> None:
    assert names_in("train", True)[:3] == ["train-0001", "drill-train-0001", "train-0002"]
