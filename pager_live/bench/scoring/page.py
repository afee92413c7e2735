"""marks.html: one run's actions beside the reference's."""

from pathlib import Path

from pager_live.bench.scoring.metrics import marks, paired
from pager_live.bench.scoring.saved import DRAWN, TARGET, Attempt, Reference
from pager_live.show.pages import render


def write_marks(folder: Path, name: str) -> None:
    if (reference := Reference.kept(folder)) and (attempt := Attempt.kept(folder)):
        shown = reference.demonstrations
        page = render(
            "marks",
            name=name,
            question=reference.question,
            pictures=[
                (file, says)
                for file, says in ((TARGET, "target"), (DRAWN, "drawn"))
                if (folder / file).exists()
            ],
            subtasks=zip(shown, paired(shown, attempt.moves), strict=True),
            marks=marks,
        )
        (folder / "marks.html").write_text(page, encoding="utf-8")
