"""From a text file of problems to a pupils' copy and a key."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.errors import Refusal, Status, Stop, bug
from pager_live.runs.folder import drafting, new_folder, writing
from pager_live.runs.result import Reason
from pager_live.show.pages import render
from pager_live.show.saved import SavedRun
from pager_live.show.worksheet.problems import Exercises, Problem, read_problems
from pager_live.show.worksheet.questions import Question, question_of
from pager_live.texts import text_of

FILES = {"pupils": "pupils.pdf", "key": "key.pdf", "result": "worksheet.json"}


class Outcome(BaseModel):
    line: int
    text: str
    status: Status
    number: int | None = None
    """Its number in both copies, unless it was left out."""
    reason: Reason | None = None
    warning: str | None = None
    run: str


class Worksheet(BaseModel):
    """worksheet.json. It is `failed` if some problem was left out, and the others printed."""

    version: Literal[1] = 1
    status: Status
    problems: list[Outcome]
    folder: str
    files: dict[str, str]


def exercises_in(path: Path) -> Exercises:
    if not (exercises := read_problems(text_of(path))).problems:
        message = f"{path} has no problem. Write one to a line, or part them by blank lines."
        raise Refusal("bad_input", message)
    return exercises


@dataclass
class Typesetter:
    session: Session
    options: Options = field(default_factory=Options)
    seed: int = 0
    paper: Literal["a4", "letter"] = "a4"
    scale: float | None = None
    coloured: bool = True
    overwrite: bool = False
    done: Callable[[Outcome], None] = lambda _: None

    def make(self, exercises: Exercises, title: str, out: Path | None = None) -> Worksheet:
        """`title` serves if the file has none. Raises a Refusal or a Fault."""
        folder = self._folder(out)
        outcomes: list[Outcome] = []
        questions: list[Question] = []
        for place, problem in enumerate(exercises.problems, 1):
            outcomes.append(self._solve(problem, folder, f"runs/{place:02}", questions))
            self.done(outcomes[-1])
        statuses = {outcome.status for outcome in outcomes}
        status: Status = "verified" if statuses == {"verified"} else "failed"
        if not questions:
            status = (
                "error" if "error" in statuses else statuses.pop() if len(statuses) == 1 else status
            )
        files = FILES if questions else {"result": FILES["result"]}
        made = Worksheet(status=status, problems=outcomes, folder=str(folder), files=files)
        if questions:
            self._print(folder, exercises, title, questions, outcomes)
        for name in {*FILES.values()} - {*files.values()}:
            with writing(folder / name):
                (folder / name).unlink(missing_ok=True)
        with drafting(folder / FILES["result"]) as draft:
            draft.write_text(made.model_dump_json(indent=2) + "\n", encoding="utf-8")
        return made

    def _folder(self, out: Path | None) -> Path:
        with writing(out or Path("runs")):
            folder = out or new_folder(Path("runs"))
            earlier = [
                path for name in (*FILES.values(), "runs/01") if (path := folder / name).exists()
            ]
            if earlier and not self.overwrite:
                message = (
                    f"{out} holds an earlier worksheet. Name another folder, or add --overwrite."
                )
                raise Refusal("bad_input", message)
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _solve(
        self, problem: Problem, folder: Path, run: str, questions: list[Question]
    ) -> Outcome:
        result = self.session.solve(
            problem.text, folder / run, seed=self.seed, overwrite=True, options=self.options
        )
        outcome = Outcome(line=problem.line, text=problem.text, status=result.status, run=run)
        if not result.reason:
            try:
                questions.append(question_of(SavedRun(folder / run), self.scale, self.coloured))
            except Exception as error:  # one problem must not cost the others their sheet
                result = result.stopped(error if isinstance(error, Stop) else bug(error))
            else:
                outcome.number, outcome.warning = len(questions), _warning(questions[-1])
        outcome.status, outcome.reason = result.status, result.reason
        return outcome

    def _print(
        self,
        folder: Path,
        exercises: Exercises,
        title: str,
        questions: list[Question],
        outcomes: list[Outcome],
    ) -> None:
        heading = exercises.heading or [title]
        lines = [outcome.line for outcome in outcomes if outcome.number]
        headings = [(bisect(lines, line), words) for line, words in exercises.headings.items()]
        with self.session.press() as press:
            for copy in ("pupils", "key"):
                page = render(
                    "worksheet",
                    key=copy == "key",
                    paper=self.paper,
                    title=heading[0],
                    instructions=heading[1:],
                    questions=questions,
                    headings=headings,
                    measured=any(question.is_true for question in questions),
                    left_out=[outcome for outcome in outcomes if outcome.reason],
                )
                with drafting(folder / FILES[copy]) as draft:
                    draft.write_bytes(press.pdf(page))


def _warning(question: Question) -> str | None:
    doubts = [answer.says for answer in question.result.answers if answer.standing != "fixed"]
    doubts += ["it is too large for the page at true scale, and was made smaller"] * question.shrunk
    return "; ".join(doubts) or None
