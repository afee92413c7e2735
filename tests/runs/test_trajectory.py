from pathlib import Path
from typing import get_args

import pytest
from pydantic import ValidationError

from pager_live.runs.folder import RunFolder
from pager_live.runs.trajectory import Acted, Checked, Entry, Sheet, read_trajectory
from pager_live.screen.actions import Action, Click, Drag, Key, Paint, Scroll, Type

ACTIONS: list[Action] = [
    Click(at=(1, 2), box=(0, 0, 4, 4), adding=True),
    Paint(at=(300, 200), button="right", awaits="menu"),
    Type(text='α = "60°"\n\u2028'),
    Key(key="Enter"),
    Drag(at=(1, 2), to=(3, 4)),
    Scroll(at=(1, 2), by=-120),
]


def test_every_kind_of_entry_reads_back_as_soon_as_it_is_logged(tmp_path: Path) -> None:
    assert set(map(type, ACTIONS)) == set(get_args(get_args(Action)[0]))
    entries: list[Entry] = [
        Sheet(origin=(600.5, 400), pixels_per_unit=50, axes=False),
        *(Acted(step="A", action=action) for action in ACTIONS),
        Checked(step="A", attempt=0, passed=True, detail="a free point"),
    ]
    folder = RunFolder(tmp_path)
    for count, entry in enumerate(entries, 1):
        folder.log(entry)
        assert read_trajectory(tmp_path / "trajectory.jsonl") == entries[:count]


def test_an_action_of_another_kind_is_not_read(tmp_path: Path) -> None:
    file = tmp_path / "trajectory.jsonl"
    file.write_text('{"entry": "action", "step": "A", "action": {"kind": "command"}}\n')
    with pytest.raises(ValidationError, match="command"):
        read_trajectory(file)
