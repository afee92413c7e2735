"""summary.json and index.html, from the rows and the run folders as they are now."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pager_live.bench.ledger import PAGE, SUMMARY, Ledger, Row
from pager_live.bench.scoring.doubts import doubts
from pager_live.bench.scoring.intervals import Estimate, estimate
from pager_live.bench.scoring.metrics import METRICS, scores_in
from pager_live.bench.scoring.saved import Judgement
from pager_live.runs.result import Counts
from pager_live.show.pages import render

Table = dict[str, Estimate]
MEASURES = ("verified", *METRICS)


class Summary(Counts):
    """The counts are totals."""

    version: Literal[1] = 1
    problems: int
    statuses: dict[str, int]
    seconds: float
    seed: int | None
    options: dict[str, Any] | None
    settings: dict[str, Any]
    reads_api: bool
    judges: list[str]
    metrics: Table
    by_difficulty: dict[str, Table]
    by_skill: dict[str, Table]
    warnings: list[str]

    @property
    def title(self) -> str:
        said = [str(self.settings[k]) for k in ("suite", "mode") if self.settings.get(k)]
        return ", ".join([*said, "reads the API" if self.reads_api else "pixels only"])

    @property
    def groups(self) -> dict[str, dict[str, Table]]:
        return {"difficulty": self.by_difficulty, "skill": self.by_skill}


def summarise(ledger: Ledger) -> Summary:
    """Scores every run again, and writes the rows, the summary and the page."""
    rows, settings = ledger.rows(), ledger.settings
    for row in rows:
        if row.status != "error" and (folder := ledger.out / row.run).exists():
            row.scores = scores_in(folder)
    ledger.rewrite(rows)
    folders = [ledger.out / row.run for row in rows if row.status != "error"]
    judges = judges_of(ledger)
    by_difficulty, by_skill = defaultdict[str, list[Row]](list), defaultdict[str, list[Row]](list)
    for row in rows:
        for skill in row.skills:
            by_skill[skill].append(row)
        if row.difficulty is not None:
            by_difficulty[row.difficulty].append(row)
    totals: dict[str, Any] = {
        n: sum(getattr(r.counts, n) for r in rows) for n in Counts.model_fields
    }
    summary = Summary(
        **totals,
        problems=len(rows),
        statuses=Counter(row.status for row in rows),
        seconds=round(sum(row.seconds for row in rows), 1),
        seed=settings.get("seed"),
        options=settings.get("options"),
        settings={k: v for k, v in settings.items() if k not in ("version", "seed", "options")},
        reads_api=reads_api(rows),
        judges=judges,
        metrics=table(rows),
        by_difficulty={
            name: table(by_difficulty[name]) for name in sorted(by_difficulty, key=_rank)
        },
        by_skill={name: table(by_skill[name]) for name in sorted(by_skill)},
        warnings=[*_gaps(rows, settings, judges), *doubts(folders)],
    )
    ledger.write(SUMMARY, summary.model_dump_json(indent=2) + "\n")
    ledger.write(PAGE, render("bench", summary=summary, rows=ledger.rows()))
    return summary


def measures(row: Row) -> dict[str, float]:
    """An error is the machine's and not the agent's, so it has none."""
    return {} if row.status == "error" else {"verified": row.status == "verified", **row.scores}


def table(rows: Sequence[Row]) -> Table:
    known = [*map(measures, rows)]
    columns = {name: [each[name] for each in known if name in each] for name in MEASURES}
    return {name: estimate(values) for name, values in columns.items() if values}


def judges_of(ledger: Ledger) -> list[str]:
    judgements = (Judgement.kept(ledger.out / row.run) for row in ledger.rows())
    return sorted({judgement.model for judgement in judgements if judgement})


def reads_api(rows: Sequence[Row]) -> bool:
    """By the runs that acted. One that was refused, or that crashed, shows nothing."""
    return any(
        row.reads_api for row in [r for r in rows if r.counts.actions + r.counts.unparsed] or rows
    )


def _rank(difficulty: str) -> tuple[int, str]:
    words = ("easy", "beginner", "medium", "intermediate", "hard", "advanced")
    return words.index(low) if (low := difficulty.lower()) in words else len(words), low.zfill(9)


def _gaps(rows: Sequence[Row], settings: dict[str, Any], judges: list[str]) -> Iterator[str]:
    if len(rows) < (planned := settings.get("problems", 0)):
        yield f"Only {len(rows)} of {planned} problems have been run. The same command goes on."
    if "mode" in settings and (bad := sum(row.is_bad_record for row in rows)):
        yield f"{bad} of {len(rows)} records were refused, and are in none of the paper's metrics."
    if errors := sum(row.status == "error" for row in rows):
        yield (
            f"{errors} of {len(rows)} problems ended in an error, and are in no score. "
            "The same command tries them again."
        )
    if unparsed := sum(row.counts.unparsed for row in rows):
        replies = unparsed + sum(row.counts.policy_actions for row in rows)
        yield f"{unparsed} of {replies} replies were unparsed, and count as wrong. See model.jsonl."
    drawn, judged = (sum(name in row.scores for row in rows) for name in ("objective", "final"))
    if 0 < judged < drawn:
        yield f"Only {judged} of {drawn} figures are judged. `score` asks the judge for the others."
    if judges[1:]:
        yield f"The judgements are by different models: {', '.join(judges)}."
