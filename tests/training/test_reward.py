import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pager_live.screen.moves import Move
from pager_live.training.reward import Admissible, Reward, lands

POINT = [Admissible(kind="paint", at=(500, 300), reach=12)]
LINE = [Admissible(kind="paint", at=(300, 100), to=(900, 100), reach=1.8)]
BUTTON = [Admissible(kind="click", at=(70, 27), box=(52, 8, 90, 46))]
WORDS = [Admissible(kind="type", text="y=2x")]
DISTANCE = Reward(kind=0, distance=1, geometric=0)


def paint(x: float, y: float) -> Move:
    return Move(kind="paint", at=(x, y))


def test_the_three_terms_add_up() -> None:
    assert Reward().of(paint(500, 300), POINT, holds=True) == pytest.approx(1)
    assert Reward().of(paint(500, 300), POINT, holds=False) == pytest.approx(0.7)
    assert Reward().of(paint(900, 600), POINT, holds=False) == pytest.approx(0.2)


def test_two_pixels_lose_much_and_five_lose_all() -> None:
    earned = [DISTANCE.of(paint(500 + off, 300), POINT, False) for off in (0, 2, 4.9, 5)]
    assert earned[0] == 1 and 0.25 < earned[1] < 0.5 and earned[2] > 0 and earned[3] == 0


@pytest.mark.parametrize(
    "move", [None, Move(kind="click", at=(500, 300)), Move(kind="type", text="A")]
)
def test_another_kind_earns_nothing(move: Move | None) -> None:
    assert Reward().of(move, POINT, holds=False) == 0
    assert not lands(move, POINT)


@settings(derandomize=True, max_examples=30)
@given(st.floats(300, 900), st.floats(0, 20))
def test_a_curve_is_as_good_anywhere_along_it(x: float, off: float) -> None:
    beside = DISTANCE.of(paint(x, 100 + off), LINE + POINT, False)
    assert beside == pytest.approx(DISTANCE.of(paint(500, 300 + off), POINT, False), abs=0.09)
    assert lands(paint(x, 100), LINE) and not lands(paint(x, 103), LINE)


def test_a_click_is_right_anywhere_in_its_box() -> None:
    assert DISTANCE.of(Move(kind="click", at=(53, 45)), BUTTON, False) == 1
    assert not lands(Move(kind="click", at=(91, 27)), BUTTON)


def test_a_text_has_to_be_the_same() -> None:
    assert DISTANCE.of(Move(kind="type", text="y=2x"), WORDS, False) == 1
    assert DISTANCE.of(Move(kind="type", text="y=3x"), WORDS, False) == 0
