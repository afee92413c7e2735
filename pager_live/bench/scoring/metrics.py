"""The paper's metrics for one problem, from 0 to 1. One that lacks its data is left out."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path
from statistics import fmean

import numpy as np

from pager_live.bench.scoring.drawing import Drawing
from pager_live.bench.scoring.saved import Attempt, Demonstration, Judgement, Reference
from pager_live.screen.moves import PRECISION, Move

METRICS = ("action", "param", "step", "task", "middle", "objective", "final", "overall")
BLENDS = {
    "middle": {"task": 0.6, "step": 0.2, "param": 0.1, "action": 0.1},
    "final": {
        "objective": 0.3,
        "completion": 0.3,
        "visual_similarity": 0.2,
        "geometric_logic": 0.2,
    },
    "overall": {"middle": 0.5, "final": 0.5},
}
NEAR = 0.5
"""A drawn point counts up to this distance from a reference point."""
Pair = tuple[Move, Move | None]


def scores_in(folder: Path) -> dict[str, float]:
    reference, attempt = Reference.kept(folder), Attempt.kept(folder)
    return scores(reference, attempt, Judgement.kept(folder)) if reference and attempt else {}


def scores(reference: Reference, attempt: Attempt, judgement: Judgement | None) -> dict[str, float]:
    known = imitation([*paired(reference.demonstrations, attempt.moves)])
    if reference.drawing and attempt.drawing:
        known |= _objective(reference.drawing, attempt.drawing)
    if judgement:
        known |= judgement.model_dump(exclude={"version", "model"})
    for name, weights in BLENDS.items():
        if weights.keys() <= known.keys():
            known[name] = math.fsum(weight * known[part] for part, weight in weights.items())
    return {name: known[name] for name in METRICS if name in known}


def paired(
    shown: Sequence[Demonstration], made: Sequence[Sequence[Move | None]]
) -> Iterator[list[Pair]]:
    """Action i of sub-task k with its counterpart, over the reference's length."""
    for demonstration, moves in zip(shown, chain(made, repeat(())), strict=False):
        yield [*zip(demonstration.moves, chain(moves, repeat(None)), strict=False)]


def marks(wanted: Move, made: Move | None) -> tuple[bool, bool]:
    """Action and Param. A place may be right where the kind is wrong."""
    if made is None:
        return False, False
    if wanted.kind == "type":
        param = made.text is not None and made.text.casefold() == (wanted.text or "").casefold()
    elif not (made.at and wanted.at):
        param = False
    elif wanted.kind == "click" and wanted.box:
        left, top, right, bottom = wanted.box
        param = left <= made.at[0] <= right and top <= made.at[1] <= bottom
    else:
        param = math.dist(made.at, wanted.at) <= PRECISION + 1e-9
    return made.kind == wanted.kind, param


def imitation(subtasks: list[list[Pair]]) -> dict[str, float]:
    means = []
    for pairs in subtasks:
        action, param = np.array([marks(*pair) for pair in pairs]).T
        means.append([action.mean(), param.mean(), (action & param).mean(), all(action & param)])
    return {name: fmean(column) for name, *column in zip(METRICS, *means, strict=False) if column}


def _objective(wanted: Drawing, made: Drawing) -> dict[str, float]:
    """A reference with no points, or no commands, is scored on the other part alone."""
    parts, (closeness, counterpart) = [], _matched(wanted, made)
    if wanted.points:
        parts.append((0.4, closeness / len(wanted.points)))
    if commands := _commands(wanted, {name: name for name in wanted.points}):
        parts.append((0.6, (commands & _commands(made, counterpart)).total() / commands.total()))
    return {"objective": fmean([s for _, s in parts], [w for w, _ in parts])} if parts else {}


def _matched(wanted: Drawing, made: Drawing) -> tuple[float, dict[str, str]]:
    """The best sum of exp(−5d) over points matched one to one, and each drawn point's match."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    if not (wanted.points and made.points):
        return 0.0, {}
    distances = cdist([*made.points.values()], [*wanted.points.values()])
    gains = np.where(distances <= NEAR, np.exp(-5 * distances), 0)
    rows, columns = linear_sum_assignment(gains, maximize=True)
    ours, theirs = [*made.points], [*wanted.points]
    pairs = zip(rows, columns, strict=True)
    return gains[rows, columns].sum(), {ours[i]: theirs[k] for i, k in pairs if gains[i, k]}


def _commands(drawing: Drawing, points: Mapping[str, str]) -> Counter[Hashable]:
    """Each by its name and sorted inputs. An input that is no point is told by its own command."""
    keys: dict[str, Hashable] = {}
    for label, command in drawing.commands.items():
        inputs = Counter(
            points.get(name, None if name in drawing.points else keys.get(name))
            for name in command.inputs
        )
        keys[label] = command.name, frozenset(inputs.items())
    return Counter(keys[label] for label, command in drawing.commands.items() if command.counts)
