"""A program, clause by clause, as a Plan: its points by construction, its statements as goals."""

from itertools import count

from pager_live.geometry.formula import Term, call, constant, names_in
from pager_live.plan import dag
from pager_live.plan.builder import canonical
from pager_live.plan.model import Fact, Plan, Step, Style
from pager_live.planners.jgex import loci, points, shapes  # noqa: F401  (they fill DEFINITIONS)
from pager_live.planners.jgex.definition import DEFINITIONS, Definition
from pager_live.planners.jgex.relations import RELATIONS
from pager_live.planners.jgex.syntax import Clause, Statement, amount, label, misread, read_program
from pager_live.texts import check_whole

Bound = dict[str, Term]
ASKED = Style(colour="blue")
ABOUT_LINES = ("on", "midp", "para", "perp", "eqangle", "aconst")
"""The statements whose segments are drawn wherever they stand. A goal's always are."""


def read_jgex(text: str) -> Plan:
    """Raises a Refusal that quotes the clause at fault."""
    check_whole(text)
    program, draft = read_program(text), _Draft(text)
    for clause in program.clauses:
        draft.clause(clause)
    for goal in program.goals:
        facts, strokes = draft.meaning(goal.word, goal.args, goal.words, draft.points)
        draft.plan.selectors += [Fact.of(fact, goal.words) for fact in facts]
        for stroke in strokes:
            draft.draw(stroke, goal.words, ASKED)
    plan = draft.plan
    plan.goals += plan.selectors
    plan.steps += sorted(
        draft.strokes.values(), key=lambda s: (s.style == ASKED, s.op != "polygon")
    )
    if len(draft.points) > 1:
        apart = Term("apart", tuple(draft.points.values()))
        plan.conditions.append(Fact.of(apart, "all the points are different"))
    dag.check(plan)
    return plan


class _Draft:
    def __init__(self, text: str) -> None:
        self.plan = Plan(request=text, steps=[])
        self.points: Bound = {}
        self.strokes: dict[Term, Step] = {}
        """They are drawn last, so that they never lie over a line that has to be clicked."""
        self._curves: set[Term] = set()
        self._names = (f"_{number}" for number in count(1))

    def clause(self, clause: Clause) -> None:
        known = dict(self.points)
        for name in clause.made:
            if Term(label(name)) in self.points.values():
                raise misread(clause.words, f"there is a point {label(name)} already")
            self.points[name] = Term(label(name))
        uses = [self._use(way, clause, known) for way in clause.ways]
        if len(uses) == 1:
            steps = uses[0][0].steps
            uses[0][1].update({n: Term(next(self._names)) for n, _ in steps if n not in uses[0][1]})
            made = [(uses[0][1][name].head, term.substitute(uses[0][1])) for name, term in steps]
        else:
            curves = [d.locus.substitute(bound) for d, bound in uses if d.locus]
            if not len(curves) == len(uses) == 2:
                raise misread(clause.words, "only two lines or circles can share a clause")
            made = [(label(clause.made[0]), Term("intersect", tuple(curves)))]
        places = {label(name): place for name, place in clause.places.items()}
        for definition, bound in uses:
            for stroke in (stroke.substitute(bound) for stroke in definition.strokes):
                self.draw(stroke, clause.words)
        for name, term in made:
            hidden = name.startswith("_") and term.head != "point_on"
            self._add(name, term, clause.words, Style(hidden=hidden)).at = places.get(name)
        for definition, bound in uses:
            self._state(definition, bound, clause.words)

    def _use(self, way: Statement, clause: Clause, known: Bound) -> tuple[Definition, Bound]:
        """The new points may be left out, or stand first, or where the definition has them."""
        if way.word not in DEFINITIONS:
            raise misread(way.words, dag.unknown(way.word, "definition that I know", DEFINITIONS))
        definition = DEFINITIONS[way.word]
        args = way.args if {*way.args} & {*clause.made} else clause.made + way.args
        own, new = definition.parameters, definition.new
        orders = [own, new + [name for name in own if name not in new]]
        orders += [own[k:] + own[:k] for k in range(len(own))] * definition.cyclic
        for order in orders:
            given = dict(zip(order, args, strict=False))
            if len(args) == len(own) and sorted(given[name] for name in new) == sorted(clause.made):
                return definition, {
                    name: self._value(name, text, way.words, self.points if name in new else known)
                    for name, text in given.items()
                }
        form = f"{' '.join(new)} = {way.word} {' '.join(own)}"
        raise misread(clause.words, f"{way.word} is written “{form}”")

    def _value(self, parameter: str, text: str, words: str, known: Bound) -> Term:
        if parameter == "r":
            passed_on = text in known and not names_in(known[text])
            return known[text] if passed_on else amount(text, words)
        if text not in known:
            raise misread(words, f"no earlier clause makes the point “{text}”")
        return known[text]

    def _state(self, definition: Definition, bound: Bound, words: str) -> None:
        for word, *args in definition.states:
            facts, strokes = self.meaning(word, args, words, bound)
            self.plan.goals += [Fact.of(fact, words) for fact in facts]
            for stroke in strokes if word in ABOUT_LINES else ():
                self.draw(stroke, words)
        self.plan.conditions += [Fact.of(f.substitute(bound), words) for f in definition.needs]
        self.plan.preferences += [Fact.of(f.substitute(bound), words) for f in definition.wishes]

    def meaning(
        self, word: str, args: list[str], words: str, known: Bound
    ) -> tuple[list[Term], list[Term]]:
        """A statement's facts, and the strokes that show it."""
        if word not in RELATIONS:
            raise misread(words, dag.unknown(word, "statement that I know", RELATIONS))
        relation = RELATIONS[word]
        wanted = len(relation.parameters)
        if len(args) < wanted or (len(args) > wanted and not relation.more):
            raise misread(words, f"it is written “{word} {' '.join(relation.parameters)}”")
        bound = {
            name: self._value(name, text, words, known)
            for name, text in zip(relation.parameters, args, strict=False)
        }
        more = tuple(self._value("", text, words, known) for text in args[wanted:])
        facts = [Term(fact.head, fact.substitute(bound).parts + more) for fact in relation.facts]
        strokes = [stroke.substitute(bound) for stroke in relation.strokes]
        return facts, [stroke for stroke in strokes if len({*stroke.parts}) == len(stroke.parts)]

    def draw(self, stroke: Term, words: str, style: Style | None = None) -> None:
        key, style = canonical(stroke := _simplified(stroke)), style or Style()
        if stroke.head not in ("segment", "polygon"):
            if key not in self._curves:
                self._add(next(self._names), stroke, words, style)
            self._curves.add(key)
        elif key not in self.strokes or style == ASKED:
            self.strokes[key] = _step(next(self._names), stroke, words, style)

    def _add(self, name: str, term: Term, words: str, style: Style) -> Step:
        self.plan.steps.append(step := _step(name, _simplified(term), words, style))
        return step


def _step(name: str, term: Term, words: str, style: Style) -> Step:
    return Step(
        name=name, op=term.head, inputs=list(map(str, term.parts)), style=style, words=words
    )


def _simplified(term: Term) -> Term:
    """The special cases in which a definition's usual tool would get one point twice."""
    if not term.args:
        return term
    args = tuple(map(_simplified, term.args))
    if term.head == "midpoint" and args[0] == args[1]:
        return args[0]
    if term.head == "compass" and args[0] in args[1:]:
        return call("circle", args[0], args[2] if args[0] == args[1] else args[1])
    if term.head == "apollonius_circle" and constant(args[2]) == 1:
        return call("perpendicular_bisector", *args[:2])
    return Term(term.head, args)
