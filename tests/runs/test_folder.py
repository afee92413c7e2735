from pathlib import Path

import pytest

from pager_live.errors import Fault, Refusal
from pager_live.runs.folder import FILES, RunFolder


@pytest.mark.parametrize("name", FILES.values())
def test_any_file_of_an_earlier_run_is_kept(tmp_path: Path, name: str) -> None:
    (tmp_path / name).write_text("earlier")
    with pytest.raises(Refusal, match="earlier run"):
        RunFolder(tmp_path)
    assert (tmp_path / name).read_text() == "earlier"


def test_overwriting_removes_the_run_and_nothing_else(tmp_path: Path) -> None:
    for name in ("construction.ggb", "notes.txt"):
        (tmp_path / name).touch()
    RunFolder(tmp_path, overwrite=True).save("partial", b"half")
    assert {file.name for file in tmp_path.iterdir()} == {"notes.txt", "partial.ggb"}


def test_each_unnamed_run_has_a_folder_of_its_own(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    folders = {RunFolder(None).path for _ in range(3)}
    assert len(folders) == 3
    assert folders == set(Path("runs").iterdir())


def test_a_file_that_cannot_be_written_is_named_and_not_listed(tmp_path: Path) -> None:
    folder = RunFolder(tmp_path / "gone")
    folder.path.rmdir()
    with pytest.raises(Fault, match=r"figure\.png cannot be written"):
        folder.save("figure", b"picture")
    assert not folder.files
