"""Reading a model's reply as an action."""

from pathlib import Path

import pytest

from pager_live.errors import Refusal
from pager_live.executors.policy import Unparsed
from pager_live.executors.profile import PROFILES, Profile
from pager_live.screen.moves import Move

CALLS = str(Path(__file__).parents[2] / "examples" / "profile.toml")


@pytest.mark.parametrize(
    ("profile", "reply"),
    [
        ("pixels", '{"action": "paint", "x": 640, "y": 180}'),
        (
            "pixels",
            'Not {"action": "click", "x": 1, "y": 1}, but\n'
            '```json\n{"action": "Paint", "x": "640", "y": 180}```',
        ),
        (
            "pixels",
            '<think>{"action": "done"}</think>'
            '{"type": "paint", "parameters": {"position": [640, 180]}}',
        ),
        ("unit", '{"action": "paint", "x": 0.5, "y": 0.25}'),
        ("thousand", '{"name": "gui", "arguments": {"action": "paint", "coordinate": [500, 250]}}'),
        ("qwen2.5-vl", '{"action": "paint", "x": 644, "y": 182}'),
        (CALLS, "I will draw(512, 144)"),
    ],
)
def test_each_convention_gives_the_screens_pixels(profile, reply):
    assert Profile.named(profile).read(reply) == Move(kind="paint", at=(640, 180))


@pytest.mark.parametrize("name", PROFILES)
def test_history_is_written_in_the_models_own_coordinates(name):
    for move in (Move(kind="click", at=(640, 180)), Move(kind="type", text='"α"')):
        assert PROFILES[name].read(PROFILES[name].written(move)) == move


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Click the point tool.",
        '{"action": "drag", "x": 1, "y": 2}',
        '{"action": "click", "x": 1}',
        '{"action": "click", "x": NaN, "y": 2}',
        '{"action": "type"}',
        '{"action": "click", "x": 1, "y": 2',
    ],
)
def test_anything_else_is_unparsed(reply):
    with pytest.raises(Unparsed):
        Profile().read(reply)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('coordinates = "inches"', "'pixels', 'unit'"), ("pattern = 'x'", "group"), ("= 1", "line 1")],
)
def test_a_bad_profile_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "p.toml").write_text(text)
    with pytest.raises(Refusal, match=cause):
        Profile.named(str(tmp_path / "p.toml"))
