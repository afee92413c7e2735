"""Every operation is rebuilt by compass and straightedge as the same shape, or is refused."""

import random
from dataclasses import replace

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Circle, Straight, Undefined
from pager_live.plan import terms
from pager_live.plan.compass import with_compass
from pager_live.plan.compass.rules import RULES
from pager_live.plan.layout import Layout, lay_out
from pager_live.plan.model import Plan, Step, Style, is_anonymous
from pager_live.plan.operation import OPERATIONS
from tests.plan.shorthand import plan_from

ALLOWED = {
    *("point", "point_on", "intersect", "line", "segment", "ray", "vector", "polygon"),
    *("circle", "compass", "arc", "sector", "arc_between", "sector_between"),
    *("angle_mark", "distance_label", "area_label", "perimeter_label", "text"),
}
GIVEN = {"point_at", "equation", "circle_of_radius", "segment_of_length"}
POINTS = {"A": 0j, "B": 6 + 0.5j, "C": 2 + 4j, "D": 9 + 7j, "E": 3 - 2j, "F": 10.5 + 8j}
CURVES = {
    "l": "line(A,B)",
    "m": "line(C,D)",
    "s": "segment(B,C)",
    "v": "vector(A,C)",
    "c": "circle(A,E)",
    "d": "circle(D,F)",
    "p": "polygon(A,B,C)",
    "e": "equation(x^2+y^2=4)",
}
BUILT = [
    *("point()", "point_on(c)", "point_at(1/3,-2)", "intersect(l,c)", "intersect(l,m)"),
    *("midpoint(A,B)", "centre(c)", "centre(e)", "centre(circumcircle(A,B,C))", "corner(p,2)"),
    *("segment_of_length(A,3)", "segment_of_length(C,dist(A,B)/2)", "equation(y=2*x)"),
    *("segment(B,E)", "line(A,C)", "ray(A,C)", "vector(B,C)", "any_line()", "any_circle()"),
    *("perpendicular(C,l)", "perpendicular(B,l)", "perpendicular(A,s)", "perpendicular(C,xAxis)"),
    *("parallel(B,v)", "parallel(C,l)", "parallel(B,l)", "perpendicular_bisector(A,C)"),
    *("angle_bisector(A,B,C)", "angle_bisector(A,midpoint(A,B),B)", "external_bisector(A,B,C)"),
    *("lines_bisector(l,m)", "lines_bisector(l,parallel(C,l))", "parallel_at(l,2)"),
    *("tangent(B,c)", "tangent(E,c)", "tangent(D,e)", "tangent(D,semicircle(A,C))"),
    *("common_tangent(c,d)", "common_tangent(c,compass(D,A,E))", "intersect(tangent(B,c),c)"),
    "common_tangent(c,circle(reflect_in_point(A,E),E))",
    "intersect(c,circle(reflect_in_point(A,E),E))",
    *("intersect(line(B,D),circumcircle(A,B,C))", "intersect(circle(E,B),circumcircle(A,B,C))"),
    *("intersect(s,parabola(C,l))", "intersect(parallel(D,l),parabola(C,l))"),
    "intersect(perpendicular(B,l),parabola(C,l))",
    *(f"regular_polygon(A,B,{count})" for count in (3, 4, 5, 6, 8, 10, 12, 15)),
    *("polygon(A,E,B,C)", "square(A,B)", "circle(B,C)", "compass(C,A,B)", "circumcircle(A,B,C)"),
    *("semicircle(A,B)", "arc(A,B,C)", "arc_through(A,B,C)", "arc_through(C,B,A)"),
    *("sector(A,B,C)", "arc_between(midpoint(A,B),A,B)", "sector_between(midpoint(A,B),A,B)"),
    *("angle_mark(A,B,C)", "distance_label(A,B)", "area_label(p)", "perimeter_label(c)"),
    *(f"angle_of_size(A,B,{size})" for size in (3, 22.5, 36, 45, 72, 90, 135, 180, 210)),
    *("angle_of_size(A,B,angle(C,D,E))", "angle_of_size(A,B,90-angle(C,A,B)*3/4)"),
    *("rotate(D,E,turn(C,A,B))", "rotate(D,E,-turn(B,A,C)/2)", "rotate(l,C,30)", "rotate(c,B,90)"),
    "rotate(D,E,angle(A,B,rotate(A,B,90))/3)",
    *("reflect(p,m)", "reflect(A,l)", "reflect(c,s)", "reflect(l,m)", "reflect_in_point(c,B)"),
    *("invert(B,c)", "invert(midpoint(A,E),c)", "invert(E,c)", "text(Figure 1)"),
    *("translate(c,v)", "translate(p,v)", "translate(m,v)", "dilate(p,E,-1/2)", "dilate(d,E,2/3)"),
    *(f"dilate(B,A,{k})" for k in ("3", "-2", "3/4", "5/7", "1.3", "sqrt(2)", "(sqrt(5)-1)/2")),
    *("dilate(B,A,dist(C,D)/dist(A,E))", "dilate(B,A,sin(pi/5))", "dilate(B,A,dist(A,C)/3)"),
    *(
        f"circle_of_radius(B,{length})"
        for length in (
            *("2", "sqrt(2)", "2*dist(A,C)", "dist(A,C)+dist(D,F)", "sqrt(3)*dist(D,F)"),
            *("abs(radius(c)-dist(A,B))", "radius(c)+1", "12/dist(A,C)", "height(C,l)"),
            *("sqrt(dist(A,B)^2-dist(A,C)^2)", "sqrt(area(p))", "perimeter(p)/6"),
            "dist(A,B)-(dist(A,C)-dist(A,E))",
        )
    ),
    *("foot(C,l)", "altitude(A,B,C)", "median(A,B,C)", "centroid(A,B,C)"),
    *("circumcentre(A,B,C)", "incentre(A,B,C)", "excentre(A,B,C)", "orthocentre(A,B,C)"),
    *("circle_touching(C,l)", "incircle(A,B,C)", "excircle(A,B,C)", "nine_point_circle(A,B,C)"),
    *("circle_on_diameter(A,B)", "circle_seeing(A,B,30)", "apollonius_circle(A,B,2)"),
    *("divide(A,B,2,3)", "equilateral_apex(A,B)", "parallelogram_corner(A,B,C)"),
]
IMPOSSIBLE = {
    **dict.fromkeys(
        ["ellipse(A,B,C)", "hyperbola(A,B,C)", "parabola(C,l)", "conic(A,B,C,D,E)"],
        "only straight lines and circles",
    ),
    "equation(y=sin(x))": "this graph",
    "angle_of_size(A,B,20)": "an angle of 20°",
    "rotate(p,E,1)": "an angle of 1°",
    "regular_polygon(A,B,7)": "7 sides",
    "regular_polygon(A,B,9)": "9 sides",
    "angle_of_size(A,B,angle(A,B,C)/3)": "cannot be trisected",
    "dilate(B,A,cbrt(2))": "square roots",
    "circle_of_radius(B,dist(A,C)*2^(1/3))": "square roots",
    "circle_of_radius(B,sqrt(area(c)))": "π is transcendental",
    "segment_of_length(B,pi)": "π is transcendental",
    "dilate(B,A,cos(pi/9))": "20°",
}
UNKNOWN = [
    "regular_polygon(A,B,17)",
    "angle_of_size(A,B,360/17)",
    "angle_of_size(A,B,atan(2)*180/pi)",
    "angle_of_size(A,B,angle(A,E,rotate(A,E,3*angle(C,D,F)))/3)",
    "dilate(B,A,cbrt(2)+cbrt(3))",
    "intersect(l,ellipse(A,B,C))",
    "point_at(dist(A,B),1)",
]


def laid_out(case: str, seed: int = 0) -> Layout:
    """The case in a position of the seed's, with only the curves that it names."""
    rng = random.Random(seed)
    places = {n: z + complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) / 3 for n, z in POINTS.items()}
    words = set(case.replace("(", ",").replace(")", ",").split(","))
    steps = [f"{name}:point()@{z.real},{z.imag}" for name, z in places.items()]
    steps += [f"{name}:{made}" for name, made in CURVES.items() if name in words]
    plan = plan_from(";".join([*steps, f"X:{case}"]))
    plan.steps[-1].words = "the words"
    return lay_out(plan, seed)


def moved(plan: Plan, shifts: dict[str, complex]) -> Plan:
    def step_moved(step: Step) -> Step:
        if step.at is None or step.name not in shifts:
            return step
        z = complex(*step.at) + shifts[step.name]
        return step.model_copy(update={"at": (z.real, z.imag)})

    return plan.model_copy(update={"steps": list(map(step_moved, plan.steps))})


def check(layout: Layout, seed: int = 0) -> Layout:
    """Rewrites a layout, and checks all that a rewriting promises."""
    rewritten = with_compass(layout, seed)
    plan, steps = rewritten.plan, {step.name: step for step in rewritten.plan.steps}
    assert (plan.goals, plan.conditions) == (layout.plan.goals, layout.plan.conditions)
    assert lay_out(plan).plan.steps == plan.steps
    for step in plan.steps:
        assert step.op in ALLOWED or step.op in GIVEN
        if step.op in GIVEN - {"equation"}:
            assert not terms.parents(step.args[-1]) and plan.readings
    kept = [s for s in layout.plan.steps if not (is_anonymous(s.name) and s.style.hidden)]
    assert all(steps[step.name].style == step.style for step in kept)
    for step in (steps[name] for name in steps.keys() - {step.name for step in kept}):
        assert is_anonymous(step.name) and step.style in (Style(hidden=True), Style(faint=True))
        assert step.style.hidden or not isinstance(rewritten.figure[step.name], complex)

    rng = random.Random(seed)
    free = [step.name for step in plan.steps if step.op in ("point", "point_on")]
    is_swung = any(s.op == "segment_of_length" != steps[s.name].op for s in kept)
    for reach in (0,) if is_swung else (0, 0.004):
        shifts = {name: complex(rng.gauss(), rng.gauss()) * reach for name in sorted(free)}
        before, after = (lay_out(moved(p, shifts)).figure for p in (layout.plan, plan))
        for step in kept:
            assert same(before[step.name], after[step.name]) < 1e-7, step.name
    return rewritten


def test_every_operation_has_a_rule_or_a_refusal() -> None:
    built = {case.partition("(")[0] for case in BUILT}
    refused = {case.partition("(")[0] for case in IMPOSSIBLE}
    assert built | refused >= OPERATIONS.keys() - {"given"}
    assert RULES.keys() | refused >= {name for name, op in OPERATIONS.items() if op.tool}


@pytest.mark.parametrize("case", BUILT)
@pytest.mark.sampled(3)
def test_the_construction_gives_the_same_shape_on_every_branch(case: str) -> None:
    layout = laid_out(case, seed=len(case))
    *others, last = layout.plan.steps
    if last.branch is None or layout.plan.conditions:
        check(layout)
        return
    branches = list(terms.values(Term(last.op, last.args), layout.figure))
    for branch in range(len(branches)):
        steps = [*others, last.model_copy(update={"branch": branch})]
        check(lay_out(layout.plan.model_copy(update={"steps": steps})))


@pytest.mark.parametrize(("case", "reason"), IMPOSSIBLE.items())
def test_what_is_impossible_is_refused_with_its_reason(case: str, reason: str) -> None:
    with pytest.raises(Refusal) as raised:
        with_compass(laid_out(case))
    assert (raised.value.code, raised.value.words) == ("impossible", "the words")
    assert reason in raised.value.message


@pytest.mark.parametrize("case", UNKNOWN)
def test_what_may_be_possible_is_not_called_impossible(case: str) -> None:
    with pytest.raises(Refusal, match="I know no construction") as raised:
        with_compass(laid_out(case))
    assert (raised.value.code, raised.value.words) == ("no_figure_found", "the words")


def test_every_multiple_of_three_degrees_is_constructed() -> None:
    for degrees in range(3, 360, 3):
        layout = lay_out(plan_from(f"A:point()@0,0; B:point()@4,1; X:rotate(B,A,{degrees})"))
        assert same(with_compass(layout).figure["X"], layout.figure["X"]) < 1e-9


@pytest.mark.parametrize(
    ("case", "circles"),
    [("perpendicular_bisector(A,B)", 2), ("equilateral_apex(A,B)", 2), ("tangent(B,c)", 3)],
)
def test_the_classical_circles_stay_faintly_visible(case: str, circles: int) -> None:
    layout = with_compass(laid_out(case))
    faint = [layout.figure[step.name] for step in layout.plan.steps if step.style.faint]
    assert sum(isinstance(shape, Circle) for shape in faint) == circles
    assert all(z in layout.frame for z in layout.figure.values() if isinstance(z, complex))


def test_nothing_is_constructed_twice() -> None:
    start = "A:point()@0,0; B:point()@6,1; b:perpendicular_bisector(A,B); s:segment(A,B)"
    alone, both = (lay_out(plan_from(steps)) for steps in (start, f"{start}; M:midpoint(A,B)"))
    assert len(with_compass(both).plan.steps) == len(with_compass(alone).plan.steps) + 1


@pytest.mark.parametrize(
    ("made", "conditions"),
    [
        ("point()", "on(D,s); perpendicular(segment(A,D),s)"),
        ("reflect(B,perpendicular(midpoint(A,B),s))", ""),
    ],
)
def test_the_foot_of_an_altitude_is_dropped_and_not_mirrored(made: str, conditions: str) -> None:
    plan = plan_from(f"A:point(); B:point(); C:point(); s:segment(B,C); D:{made}", conditions)
    steps = {step.name: step for step in check(lay_out(plan)).plan.steps}
    side, altitude = sorted(
        (steps[name] for name in steps["D"].inputs), key=lambda s: "A" in s.inputs
    )
    assert steps["D"].op == "intersect" and side.inputs == ["B", "C"]
    assert altitude.op == "line" and "A" in altitude.inputs
    assert sum(step.op == "circle" for step in steps.values()) <= 3


def test_a_coincidence_of_coordinates_is_not_built_upon() -> None:
    plan = plan_from("A:point_at(0,0); B:point_at(4,0); C:point_at(2,0); M:midpoint(A,B)")
    steps = with_compass(lay_out(plan)).plan.steps
    assert not any("C" in step.inputs for step in steps)


@pytest.mark.parametrize("straight", ["line", "ray", "segment"])
def test_the_objects_of_a_file_pass_through_untouched(straight: str) -> None:
    made = f"l:{straight}(A,B); c:circle(A,B); t:tangent(P,c); n:perpendicular(P,l)"
    layout = lay_out(plan_from(f"A:point()@0,0; B:point()@2,0; P:point()@5,3; {made}"))
    given = [Step(name=name, op="given") for name in "Plc"]
    plan = layout.plan.model_copy(update={"steps": given + layout.plan.steps[-2:]})
    rewritten = with_compass(replace(layout, plan=plan))
    assert rewritten.plan.steps[:3] == given
    assert all(same(rewritten.figure[name], layout.figure[name]) < 1e-9 for name in "Plctn")


def test_a_figure_that_a_nudge_destroys_is_refused() -> None:
    circles = "A:point()@0,0; B:point()@5,0; c:circle_of_radius(A,2); d:circle_of_radius(B,3)"
    touching_by_chance = plan_from(f"{circles}; X:intersect(c,d)")
    touching_by_chance.steps[-1].branch = 0  # so it is laid out as written
    with pytest.raises(Refusal, match="nudge"):
        with_compass(lay_out(touching_by_chance))


def long_program(seed: int, length: int) -> Layout:
    """Steps drawn at random, each kept if it leaves the points apart and in view."""
    rng = random.Random(seed)
    forms = [
        *("midpoint(P,P)", "line(P,P)", "circumcircle(P,P,P)", "circle(P,P)", "reflect(P,L)"),
        *("perpendicular(P,L)", "parallel(P,L)", "angle_bisector(P,P,P)", "tangent(P,K)"),
        *("perpendicular_bisector(P,P)", "reflect_in_point(P,P)", "invert(P,K)"),
        *("intersect(L,L)", "intersect(L,K)", "intersect(K,K)") * 2,
    ]
    layout = lay_out(plan_from("A:point()@0,0; B:point()@8,0; C:point()@2.5,6; l:line(A,B)"))
    steps, figure = layout.plan.steps, dict(layout.figure)
    while len(steps) < length:
        op, _, letters = rng.choice(forms).partition("(")
        kinds = [{"P": complex, "L": Straight, "K": Circle}[k] for k in letters[:-1].split(",")]
        pools = [[s.name for s in steps if isinstance(figure[s.name], kind)] for kind in kinds]
        inputs = [rng.choice(pool) for pool in pools if pool]
        if len(set(inputs)) < len(kinds):
            continue
        branch = 0 if OPERATIONS[op].branches else None
        step = Step(name=f"N{len(steps)}", op=op, inputs=inputs, branch=branch)
        try:
            shape = terms.value(Term(op, step.args), figure)
        except Undefined:
            continue
        z = shape.centre if isinstance(shape, Circle) else getattr(shape, "a", shape)
        reach = abs(z - 4 - 2j) + getattr(shape, "radius", 0)
        if reach < 9 and all(same(shape, other) > 0.5 for other in figure.values()):
            steps.append(step)
            figure[step.name] = shape
    return lay_out(layout.plan)


@pytest.mark.parametrize("seed", range(3))
def test_a_program_of_sixty_steps_is_rebuilt(seed: int) -> None:
    assert len(check(long_program(seed, 60), seed).plan.steps) < 400
