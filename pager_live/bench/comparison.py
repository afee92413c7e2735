"""Two batches side by side, problem by problem."""

from typing import Literal

from pydantic import BaseModel

from pager_live.bench.ledger import Ledger, differences
from pager_live.bench.scoring.intervals import Estimate, estimate
from pager_live.bench.summary import MEASURES, judges_of, measures, reads_api
from pager_live.errors import Refusal


class Contrast(BaseModel):
    first: Estimate
    second: Estimate
    gain: Estimate
    """The second less the first. Its interval resamples the problems in pairs."""


class Comparison(BaseModel):
    version: Literal[1] = 1
    problems: int
    """Those that both have."""
    settings: list[str]
    """How the first's differ from the second's."""
    metrics: dict[str, Contrast]
    changed: dict[str, tuple[str, str]]
    """The two statuses of each problem that has two."""


def compare(first: Ledger, second: Ledger) -> Comparison:
    """Raises a Refusal for batches that measure different things."""
    ours, theirs = first.rows(), second.rows()
    if reads_api(ours) != reads_api(theirs):
        reader, other = (first, second) if reads_api(ours) else (second, first)
        message = f"{reader.out} read GeoGebra's API, and {other.out} saw only pixels."
        raise Refusal("bad_input", f"{message} Such runs are not ranked together.")
    modes = [ledger.settings.get("mode") for ledger in (first, second)]
    if modes[0] != modes[1]:
        message = f"One batch is {modes[0] or 'of another suite'} and the other {modes[1] or 'not'}"
        raise Refusal("bad_input", f"{message}, so their scores measure different things.")
    by_id = {row.id: row for row in theirs}
    pairs = [(row, by_id[row.id]) for row in ours if row.id in by_id]
    pairs = [(a, b) for a, b in pairs if a.digest == b.digest or not (a.digest and b.digest)]
    if not pairs:
        raise Refusal("bad_input", f"{first.out} and {second.out} have no problem in common.")
    metrics, known = {}, [(measures(a), measures(b)) for a, b in pairs]
    for name in MEASURES:
        if both := [(a[name], b[name]) for a, b in known if name in a and name in b]:
            columns = *zip(*both, strict=True), [b - a for a, b in both]
            one, other_, gain = map(estimate, columns)
            metrics[name] = Contrast(first=one, second=other_, gain=gain)
    return Comparison(
        problems=len(pairs),
        settings=differences(
            *(each.settings | {"judge": judges_of(each)} for each in (first, second))
        ),
        metrics=metrics,
        changed={a.id: (a.status, b.status) for a, b in pairs if a.status != b.status},
    )
