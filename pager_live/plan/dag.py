"""The dependency graph of a plan, and the checks that a plan must pass before it is run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import TypeAlias

import networkx as nx
from pydantic import ValidationError

from pager_live import limits
from pager_live.errors import Refusal, faults_in
from pager_live.geometry.formula import CONSTANTS, FUNCTIONS, Term, constant, parse
from pager_live.geometry.predicates import PREDICATES
from pager_live.plan import terms
from pager_live.plan.model import Edit, Fact, Plan, Step, is_anonymous
from pager_live.plan.operation import OPERATIONS
from pager_live.texts import text_of

Dag: TypeAlias = "nx.DiGraph[str]"
RESERVED = {"x", "y", "z", "π", "gamma", "log", *CONSTANTS, *FUNCTIONS, *terms.AXES}
"""Names that GeoGebra keeps for itself."""
SHADEABLE = ("polygon", "circle", "sector", "arc", "conic", "angle")
"""An arc is shaded as far as its chord."""


def load(path: Path) -> Plan:
    try:
        return Plan.model_validate_json(text_of(path))
    except ValidationError as error:
        raise Refusal("bad_input", f"{path} is not a plan. {faults_in(error)}.") from error


def dag(plan: Plan) -> Dag:
    """An edge runs from each input to the step that uses it."""
    graph: Dag = nx.DiGraph()
    graph.add_nodes_from(step.name for step in plan.steps)
    for step in plan.steps:
        used = {name for arg in step.args for name in terms.parents(arg)}
        graph.add_edges_from((name, step.name) for name in sorted(used) if name in graph)
    return graph


def order(plan: Plan) -> list[str]:
    """The steps' names in topological order, as near to the written order as can be."""
    place = {step.name: index for index, step in enumerate(plan.steps)}
    return list(nx.lexicographical_topological_sort(dag(plan), key=place.__getitem__))


def behind(plan: Plan, names: set[str]) -> set[str]:
    """These steps, and all that they depend on."""
    graph = dag(plan)
    return names.union(*(nx.ancestors(graph, name) for name in names))


def check(plan: Plan) -> dict[str, str]:
    """The kind of each object. Refuses a cycle, an unknown name or an input of the wrong type."""
    facts = plan.conditions + plan.preferences + plan.goals + plan.selectors + plan.claims
    _check_size(plan, facts)
    steps = {}
    for step in plan.steps:
        with _blaming(f"Step {step.name}", step.words):
            if step.name in steps:
                raise ValueError("two steps have this name")
            if step.name in RESERVED:
                raise ValueError("GeoGebra keeps this name for itself; choose another")
            if step.op not in OPERATIONS:
                raise ValueError(unknown(step.op, "operation", OPERATIONS))
            if not OPERATIONS[step.op].signature.fits(len(step.inputs)):
                raise ValueError(f"{step.op} takes {OPERATIONS[step.op].signature}")
            if step.op == "given" and step.name not in plan.existing:
                raise ValueError("it needs an entry in `given` with the scene's label for it")
            steps[step.name] = step, Term(step.op, step.args)
            _check_numbers(step)
    if not nx.is_directed_acyclic_graph(graph := dag(plan)):
        names = [edge[0] for edge in nx.find_cycle(graph)]
        raise Refusal("bad_input", f"The steps form a cycle: {' → '.join([*names, names[0]])}.")
    kinds = dict.fromkeys(terms.AXES, "line")
    for step, term in map(steps.__getitem__, order(plan)):
        with _blaming(f"Step {step.name}", step.words):
            kinds[step.name] = terms.kind(term, kinds)
            if step.style.shaded and kinds[step.name] not in SHADEABLE:
                raise ValueError(f"a {kinds[step.name]} has no inside to shade")
    for fact in facts:
        with _blaming(f"{fact.predicate}({', '.join(fact.args)})", fact.words):
            if fact.predicate not in PREDICATES:
                raise ValueError(unknown(fact.predicate, "predicate", PREDICATES))
            terms.check_inputs(fact.term, PREDICATES[fact.predicate].signature, kinds)
            _check_single_valued(fact.term)
    for question in plan.questions:
        with _blaming(question.measure, question.words):
            _check_single_valued(asked := Term("abs", (question.term,)))
            terms.kind(asked, kinds)
            if any(constant(parse(value)) is None for value in question.choices.values()):
                raise ValueError("each choice must be a number")
    for edit in plan.edits:
        with _blaming(f"The edit “{edit.action} {edit.name}”", edit.words):
            _check_edit(edit, plan, kinds)
    return kinds


def _check_size(plan: Plan, facts: list[Fact]) -> None:
    if not 0 < len(plan.steps) <= limits.STEPS:
        raise Refusal("bad_input", f"A plan needs from 1 to {limits.STEPS} steps.")
    if len(facts) + len(plan.questions) + len(plan.edits) > limits.FACTS:
        raise limits.exceeded("A plan", f"{limits.FACTS} facts, questions and edits")
    if max(len(step.inputs) for step in plan.steps) > limits.COUNT:
        raise limits.exceeded("A step", f"{limits.COUNT} inputs")


def _check_numbers(step: Step) -> None:
    numbers = [*(step.at or ()), *(constant(arg) or 0 for arg in step.args if arg.args != ())]
    if any(abs(number) > limits.NUMBER for number in numbers):
        raise ValueError("a number must lie between -1e9 and 1e9")


def _check_edit(edit: Edit, plan: Plan, kinds: dict[str, str]) -> None:
    if edit.name not in plan.existing:
        raise ValueError("only an object of the scene can be edited")
    if (edit.action == "move") != bool(edit.to) or (edit.action == "rename") != bool(edit.new_name):
        raise ValueError("`move` takes `to`, `rename` takes `new_name`, and the others neither")
    if edit.to and (kinds[edit.name] != "point" or None in map(constant, map(parse, edit.to))):
        raise ValueError("it takes a point, and two numbers")
    if (name := edit.new_name) and (name in RESERVED or is_anonymous(name)):
        raise ValueError(f"{name} cannot be a name")
    rivals = (other for other in plan.edits if other.name != edit.name)
    if name and (name in kinds.keys() - {edit.name} or any(o.new_name == name for o in rivals)):
        raise ValueError(f"the name {name} is taken")
    if edit.action == "move" and (plan.claims or plan.questions):
        raise ValueError("what is to be found or proved after a move needs a request of its own")


def _check_single_valued(fact: Term) -> None:
    for part in (inner for arg in fact.parts for inner in arg.walk() if inner.args is not None):
        operation = OPERATIONS.get(part.head)
        if operation and (operation.placed or operation.branches or not part.parts):
            raise ValueError(f"{part.head} has several values, so it needs a step of its own")


def unknown(word: str, what: str, known: Iterable[str]) -> str:
    near = get_close_matches(word, known, n=1)
    return f"“{word}” is no {what}" + (f" (the nearest is “{near[0]}”)" if near else "")


@contextmanager
def _blaming(where: str, words: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Refusal("bad_input", f"{where}: {error}.", words) from error
