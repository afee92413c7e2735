"""One problem as a rollout: an ordinary run, with its steps beside it."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

from pager_live.agent.hazards import shaken
from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.bench.problem import Problem
from pager_live.bench.workers.solver import Job
from pager_live.errors import Refusal
from pager_live.executors.policy import Policy, Sampler
from pager_live.runs.result import Result
from pager_live.screen.moves import Move
from pager_live.training.exercises import Exercise, exercise
from pager_live.training.records import transcribed
from pager_live.training.referee import Referee
from pager_live.training.steps import HELD_OUT, STEPS, Turn, write_turns


@dataclass(frozen=True)
class Rollout:
    """The work of a batch's job. A request that is a text is the id of one of our exercises."""

    split: str
    temperature: float = 0.0

    def __call__(self, problem: Problem, job: Job, session: Session, folder: Path) -> Result:
        if isinstance(problem.request, Refusal):
            raise problem.request
        split = next((s for s in HELD_OUT if problem.id.startswith(f"{s}-")), self.split)
        if problem.exam and problem.exam.screenshots:
            return transcribed(problem, split, folder)
        rng, options = random.Random(f"{job.seed} {problem.id}"), job.options
        policy = self._policy(session, job, rng)

        def choose(turn: Turn) -> Move | None:
            move = policy.act(turn.seen) if policy else turn.reference
            return shaken(move, options.noise, rng)

        request, picture = problem.request, problem.image.read_bytes() if problem.image else None
        given = Exercise(request, picture, problem.scene)
        given = exercise(request, rng) if isinstance(request, str) else given
        referee = Referee(session, choose, problem.id, split, rng)
        result = played(given, referee, folder, job.seed, replace(options, noise=0.0))
        if referee.turns and result.status != "error":
            write_turns(referee.turns, folder / STEPS)
        return result

    def _policy(self, session: Session, job: Job, rng: random.Random) -> Policy | None:
        policy = session.settings.policy(job.options.executor, lambda _: None, job.seed)
        if self.temperature and isinstance(policy, Sampler):
            return policy.sampling(self.temperature, rng.getrandbits(32))
        return policy


def played(
    given: Exercise, referee: Referee, folder: Path, seed: int = 0, options: Options | None = None
) -> Result:
    """A picture is put beside the folder."""
    image = None
    if given.picture:
        (image := folder.with_name("target.png")).write_bytes(given.picture)
    result = referee.session.solve(
        given.request,
        folder,
        scene=given.scene,
        image=image,
        seed=seed,
        options=options,
        watch=referee.watch,
        policy=referee,
    )
    if result.status != "error":
        referee.settle()
    return result
