"""Which objects the paper's sub-tasks mean by their positions."""

import pytest

from pager_live.errors import Refusal
from pager_live.planners.subtasks import SubTasks, read_subtasks
from pager_live.planners.subtasks.typed import read_typed
from tests.bench.records import TRIANGLE, subtasks, task

SEGMENT, CIRCLE = (
    task("draw_segment", (0, 0), (4, 0)),
    task("draw_circle_center_point", (0, 0), (2, 0)),
)


def made(*tasks: dict) -> list[str]:
    """The steps of the last sub-task."""
    layout = read_subtasks(SubTasks(subtasks(*tasks)))
    steps = [step for step in layout.plan.steps if step.name in layout.stages[-1].names]
    return [f"{step.name}={step.op}({','.join(step.inputs)})" for step in steps]


@pytest.mark.parametrize(
    ("tasks", "steps"),
    [
        ([SEGMENT], "A=point() B=point() _1=segment(A,B)"),
        ([SEGMENT, task("draw_ray", (4.03, 0), (1, 2))], "C=point() _2=ray(B,C)"),
        ([SEGMENT, task("draw_point", (4, 0))], ""),
        ([SEGMENT, task("draw_point", (1, 0.02), (5, 0))], "C=point_on(_1) D=point()"),
        (
            [SEGMENT, task("draw_line", (0, 0), (4, 0)), task("draw_point", (1, 0))],
            "C=point_on(_1)",
        ),
        (
            [CIRCLE, task("draw_line", (0, 0), (3, 3)), task("draw_point", (-1.41, -1.41))],
            "D=intersect(_2,_1)",
        ),
        (
            [*TRIANGLE, task("parallel_line", (0.5, 1.5), (2, 0))],
            "_2=segment(C,A) _3=parallel(D,_2)",
        ),
        (
            [*TRIANGLE, task("perpendicular_line", (1, 3), (3, 0))],
            "_2=segment(A,B) _3=perpendicular(C,_2)",
        ),
        ([SEGMENT, task("perpendicular_line", (0, 0), (4, 0))], "_2=perpendicular(B,_1)"),
        ([SEGMENT, task("parabola", (2, 1), (1, 0))], "C=point() _2=parabola(C,_1)"),
        ([CIRCLE, task("tangents", (0, 2), (2, 0))], "_2=tangent(B,_1)"),
        ([CIRCLE, task("tangents", (5, 0), (0, 2))], "C=point() _2=tangent(C,_1) _3=tangent(C,_1)"),
        ([CIRCLE, task("midpoint_or_center", (0, 2))], "C=centre(_1)"),
        (
            [
                CIRCLE,
                task("draw_circle_center_point", (3, 0), (3, 2)),
                task("tangents", (-2, 0), (5, 0)),
            ],
            "_3=common_tangent(_1,_2) _4=common_tangent(_1,_2)",
        ),
        (
            [task("draw_polygon", (0, 0), (4, 0), (1, 3), (0, 0))],
            "A=point() B=point() C=point() _1=polygon(A,B,C)",
        ),
        ([task("generate_input_action", text="A=(4,0)"), SEGMENT], "B=point() _1=segment(B,A)"),
        (
            [task("draw_point", points=[{"x": 1, "y": 2}, "(3, 4)"], text=None)],
            "A=point() B=point()",
        ),
    ],
)
def test_positions_find_their_objects(tasks, steps):
    assert made(*tasks) == steps.split()


def test_a_wide_view_does_not_make_two_points_one():
    wide = task("draw_segment", (0, 0), (200, 0))
    assert made(wide, task("draw_point", (0, 1), (1, 0))) == ["C=point()", "D=point_on(_1)"]


def test_the_goals_are_the_predicates_and_the_positions():
    plan = read_subtasks(SubTasks(subtasks(SEGMENT, task("parallel_line", (1, 0), (1, 2))))).plan
    goals = {str(goal.term) for goal in plan.goals}
    assert goals >= {"parallel(_2,_1)", "on(C,_2)", "less(dist(C,point_at(1,2)),0.101)"}


def test_a_position_that_is_taken_for_a_point_beside_it_is_said():
    plan = read_subtasks(SubTasks(subtasks(SEGMENT, task("draw_line", (4.06, 0), (1, 2))))).plan
    assert plan.assumed == ["(4.06, 0) was taken for the point B"]


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ([task("draw_star", (0, 0))], "the functions are"),
        ([task("draw_segment", (0, 0))], "takes 2 points, and has 1"),
        ([task("draw_segment", (0, 0), (0, 0))], "must differ"),
        ([task("draw_point", points=[[0, 0]], colour="red")], "has colour and points"),
        (
            [SEGMENT, task("parallel_line", (1, 1), (1, 2))],
            r"Sub-task 2.*no line passes through \(1, 1\)",
        ),
        ([*TRIANGLE, task("parallel_line", (0, 0), (1, 3))], "more than one line"),
        ([CIRCLE, task("tangents", (0, 0), (0, 2))], "inside a circle"),
        ([task("generate_input_action", text="Circle((0,0),3)")], "only a point's coordinates"),
        ([task("generate_input_action", text="A=(1,2)")] * 2, "would move A"),
    ],
)
def test_what_cannot_be_carried_out_is_refused_with_its_cause(tasks, cause):
    with pytest.raises(Refusal, match=cause):
        made(*tasks)


@pytest.mark.parametrize(
    ("text", "name", "inputs"),
    [
        ("y = 2x + 1", "", ["y=2*x+1"]),
        ("f(x)=x²−4", "f", ["y=x^2-4"]),
        ("c: x^2+y^2=9", "c", ["x^2+y^2=9"]),
        ("x=3", "", ["x=3"]),
        ("g(x) = 3", "g", ["y=3"]),
        ("A_{1}=(1,2)", "A_1", ["1", "2"]),
        ("sin(x)", "", ["y=sin(x)"]),
        ("P = (1/2, -3)", "P", ["1/2", "-3"]),
        ("B(1,2)", "B", ["1", "2"]),
    ],
)
def test_what_is_typed(text, name, inputs):
    assert read_typed(text)[::2] == (name, inputs)


@pytest.mark.parametrize(
    "text", ["a=3", "v=(1,2)", "y=a*x", "y=log(x)", "Segment(A,B)", "x=y=1", ""]
)
def test_what_geogebra_would_read_as_something_else_is_not_typed(text):
    with pytest.raises(ValueError, match="can be typed"):
        read_typed(text)
