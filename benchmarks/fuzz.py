"""Gives damaged and random input to our parsers. Each must give a plan or a refusal, in time.

    .venv/bin/python benchmarks/fuzz.py [--count N] [--seed N]

A request is one from the tests, with words added, dropped or swapped. A program has real
definitions with random arguments. Every hundredth input is laid out too. It needs a POSIX timer.
"""

import argparse
import ast
import random
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from pager_live.errors import Refusal
from pager_live.geometry.formula import FUNCTIONS
from pager_live.plan import dag
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan, Step
from pager_live.plan.operation import OPERATIONS
from pager_live.planners.builtin import read_request
from pager_live.planners.builtin.text.lexicon import lexicon
from pager_live.planners.jgex import read_jgex
from pager_live.planners.jgex.definition import DEFINITIONS
from pager_live.planners.jgex.relations import RELATIONS

PATIENCE_SECONDS = 60
TESTS = Path(__file__).parents[1] / "tests" / "planners"
REQUESTS = [
    node.value
    for topic in ("meanings", "problems", "claims", "spellings", "styles")
    for node in ast.walk(ast.parse((TESTS / f"test_{topic}.py").read_bytes()))
    if isinstance(node, ast.Constant) and str(node.value).count(" ") > 4
]
WORDS = [" ".join(wording) for wording in lexicon()]
NUMBERS = ["0", "1", "2", "3", "-1", "0.5", "90", "180", "360", "1/0", "1e9", "999999999", ".", "٣"]
SIGNS = [*"()[]{}$\\^_'\"=<>+-*/:;,.?|@#%&°∠△√π²½×≤⊥∥\n\t\0\u202e\ud800é三", "\\frac{", "\\sqrt"]
NAMES = ["A", "B", "AB", "ABC", "ABCD", "AA", "c", "x", "y", "A'", "P_1", "(0,0)", "y=x", "it"]


def damaged(text: str, rng: random.Random, times: int) -> str:
    for _ in range(times):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *SIGNS]) + text[at + rng.randrange(2) :]
    return text


def request(rng: random.Random) -> str:
    words = rng.choice(REQUESTS).split()[: rng.choice((6, 12, 24, 60))]
    for _ in range(rng.choice((1, 1, 2, 4))):
        at, other = rng.randrange(len(words) + 1), rng.choice(REQUESTS).split()
        new = [rng.choice(rng.choice((WORDS, WORDS, NAMES, NUMBERS, words or NAMES)))]
        words[at : at + rng.randrange(3)] = rng.choice(([], new, new, other[at : at + 5]))
    return damaged(" ".join(words), rng, rng.choice((0, 0, 0, 1, 3)))


def program(rng: random.Random) -> str:
    def said(word: str, parameters: list[str], new: dict[str, str]) -> str:
        shuffled = rng.sample(points, len(points)) * 9
        args = (
            new.get(name) or (rng.choice(NUMBERS) if name == "r" else shuffled.pop())
            for name in parameters
        )
        return " ".join([word, *args])

    points, clauses = [*"abc"], ["a b c = triangle"]
    for word in rng.choices([*DEFINITIONS], k=rng.randrange(4)):
        new = {name: f"p{len(points) + k}" for k, name in enumerate(DEFINITIONS[word].new)}
        clauses.append(
            f"{' '.join(new.values())} = {said(word, DEFINITIONS[word].parameters, new)}"
        )
        points += new.values()
    goal = rng.choice([*RELATIONS])
    text = f"{'; '.join(clauses)} ? {said(goal, RELATIONS[goal].parameters, {})}"
    return damaged(text, rng, rng.choice((0, 1, 1, 3)))


def formula(rng: random.Random, depth: int = 3) -> str:
    if not depth or rng.random() < 0.25:
        return rng.choice([*NUMBERS, "x", "y", "pi", "A", "B", "dist(A,B)"])
    head = rng.choice([*FUNCTIONS, *"+-*/^=", "angle", "area", rng.choice([*OPERATIONS])])
    parts = [formula(rng, depth - 1) for _ in range(rng.choice((1, 1, 2, 2, 3)))]
    text = f"{head}({','.join(parts)})" if head[0].isalpha() else f"({head.join(parts)})"
    return damaged(text, rng, rng.random() < 0.05)


def with_formula(text: str) -> Plan:
    """As a plan's number or equation, or as a request's."""
    op, *inputs = (("circle_of_radius", "A", text), ("equation", f"y={text}"))[len(text) % 2]
    if len(text) % 3 == 0:
        return read_request(("Draw AB = ", "Graph y = ")[len(text) % 2] + text)
    points = [Step(name=name, op="point") for name in "AB"]
    step = Step.model_construct(name="c", op=op, inputs=inputs)
    dag.check(plan := Plan(steps=[*points, step]))
    return plan


PARSERS: dict[str, tuple[Callable[[random.Random], str], Callable[[str], Plan]]] = {
    "request": (request, read_request),
    "program": (program, read_jgex),
    "formula": (formula, with_formula),
}


class Hang(BaseException):
    pass


def _hang(*_: object) -> None:
    raise Hang


def outcome(parse: Callable[[str], Plan], text: str, laid_out: bool) -> str:
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_SECONDS)
    try:
        plan = Plan.model_validate_json(parse(text).model_dump_json())
        if laid_out:
            lay_out(plan)
    except Refusal:
        return "refusal"
    except (Exception, Hang) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        print(f"{error!r:.80} at {Path(place.filename).name}:{place.lineno} {text!a}", flush=True)
        return "hang" if isinstance(error, Hang) else "traceback"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return "plan"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _hang)
    counts, slowest = {name: Counter[str]() for name in PARSERS}, 0.0
    for number in range(options.count):
        name, started = [*PARSERS][number % len(PARSERS)], time.process_time()
        make, parse = PARSERS[name]
        text = make(random.Random(f"{options.seed} {number}"))
        counts[name][outcome(parse, text, laid_out=number % 100 == 0)] += 1
        slowest = max(slowest, time.process_time() - started)
    for name, outcomes in counts.items():
        print(name, dict(outcomes))
    print(f"the slowest took {slowest:.1f} s")
    sys.exit(any(outcomes.keys() - {"plan", "refusal"} for outcomes in counts.values()))


if __name__ == "__main__":
    main()
