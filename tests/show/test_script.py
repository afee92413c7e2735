"""What a video shows when."""

from pathlib import Path

from pager_live.runs.result import Result
from pager_live.runs.trajectory import Acted, Checked
from pager_live.screen.actions import Paint, Type
from pager_live.show.video.script import script


def test_a_check_is_shown_once_the_object_has_its_name() -> None:
    check = Checked(step="M", attempt=0, passed=True, detail="Mark M.", checks=["M is free"])
    takes = [
        (Acted(step="M", action=Paint(at=(400, 300))), Path("called A")),
        (check, Path("called A")),
        (Acted(step="M", action=Type(text="M")), Path("called M")),
    ]
    beats = script(takes, Result(status="verified"))
    assert [b.screen.name for b in beats if b.caption.verdict == "✓ M is free."] == ["called M"]
