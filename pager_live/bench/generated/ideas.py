"""What a problem can add to its figure: each idea is one sub-task and its sentence."""

from collections.abc import Callable

from pager_live.bench.generated.draft import Draft
from pager_live.geometry.predicates import convex
from pager_live.geometry.shapes import Circle, Polygon, Straight
from pager_live.plan.subtasks import INPUT, LABEL
from pager_live.planners.subtasks.plane import told

Idea = Callable[[Draft], None]
IDEAS: dict[Idea, tuple[str, float]] = {}
"""Each with its skill, and its weight in the draw."""
TEXTS = ("Fig. 1", "Fig. 2", "a", "b", "h", "30°", "45°", "5 cm", "12 cm", "S", "I", "II", "north")
POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon"}


def idea(skill: str, weight: float) -> Callable[[Idea], Idea]:
    def register(function: Idea) -> Idea:
        IDEAS[function] = skill, weight
        return function

    return register


@idea("polygons", 0.6)
def polygon(d: Draft) -> None:
    count = d.one([3, 3, 3, 4, 4, 5])
    corners = d.spread(d.points(count, 0.5), 0.3 if count == 3 else 0.15)
    d.need(convex(*corners) > 0)
    drawn = [s.shape for s in d.plane.strokes() if isinstance(s.shape, Straight)]
    for a, b in Polygon((*corners,)).edges:
        d.need(all(abs(s.level(a)) + abs(s.level(b)) > 0.05 for s in drawn))
    *names, _ = d.do("draw_polygon", corners)
    d.say(f"Draw {POLYGONS[count]} {''.join(names)}.")


@idea("points", 0.25)
def points(d: Draft) -> None:
    d.do("draw_point", d.points(d.one([1, 2, 3]), 1))


@idea("points", 1)
def point_on(d: Draft) -> None:
    stroke = d.stroke(Straight, Circle)
    name, *_ = d.do("draw_point", [d.on(stroke)])
    d.say(f"Mark a point {name} on {d.words_for(stroke)}.")


@idea("points", 1.2)
def crossing(d: Draft) -> None:
    z, first, second = d.crossing()
    name, *_ = d.do("draw_point", [z])
    d.say(f"Let {name} be an intersection of {d.words_for(first)} and {d.words_for(second)}.")


@idea("points", 1)
def midpoint(d: Draft) -> None:
    a, b, middle = d.do("midpoint_or_center", d.points(2, 0))
    d.say(f"Let {middle} be the midpoint of the points {a} and {b}.")


def _joining(noun: str) -> Idea:
    def join(d: Draft) -> None:
        a, b, made = d.do(f"draw_{noun}", d.points(2, 0.15))
        d.called[made] = f"{noun} {a}{b}"
        d.say(f"Draw {noun} {a}{b}.")

    return join


IDEAS |= {
    _joining(noun): ("lines", w) for noun, w in {"segment": 2.5, "line": 0.35, "ray": 0.35}.items()
}


def _relating(function: str, relation: str) -> Idea:
    def relate(d: Draft) -> None:
        stroke = d.stroke(Straight)
        through, made = d.do(function, [d.on(stroke), *d.points(1, 0)])
        line = d.call(made, "line")
        d.say(f"Draw the {line} through {through} {relation} to {d.words_for(stroke)}.")

    return relate


IDEAS[_relating("perpendicular_line", "perpendicular")] = "parallels and perpendiculars", 0.5
IDEAS[_relating("parallel_line", "parallel")] = "parallels and perpendiculars", 0.5


@idea("bisectors", 0.4)
def perpendicular_bisector(d: Draft) -> None:
    a, b, made = d.do("perpendicular_bisector", d.points(2, 0))
    d.say(f"Let {d.call(made, 'line')} be the perpendicular bisector of the points {a} and {b}.")


@idea("bisectors", 0.4)
def angle_bisector(d: Draft) -> None:
    *names, made = d.do("angle_bisector", d.spread(d.points(3, 0), 0.2))
    d.say(f"Let {d.call(made, 'line')} be the bisector of angle {''.join(names)}.")


@idea("circles", 1)
def circle(d: Draft) -> None:
    centre, rim = d.points(2)
    d.fits(centre, abs(rim - centre))
    o, p, made = d.do("draw_circle_center_point", [centre, rim])
    d.say(f"Draw the {d.call(made, 'circle')} with centre {o} through {p}.")


@idea("circles", 0.35)
def semicircle(d: Draft) -> None:
    a, b = d.points(2)
    d.fits((a + b) / 2, abs(b - a) / 2)
    first, second, _ = d.do("semicircle", [a, b])
    d.say(f"Draw a semicircle with diameter {first}{second}.")


@idea("circles", 0.35)
def sector(d: Draft) -> None:
    centre, start, end = d.spread(d.points(3), 0.2)
    d.fits(centre, abs(start - centre))
    o, a, b, _ = d.do("circular_sector", [centre, start, end])
    d.say(f"Draw the sector with centre {o}, anticlockwise from {a} towards {b}.")


@idea("tangents", 0.8)
def tangents(d: Draft) -> None:
    stroke, (z,) = d.stroke(Circle), d.points(1, 0)
    off = stroke.shape.level(z) * d.view.x_scale
    d.need(off > 30 or abs(off) < 1e-9)
    name, *made = d.do("tangents", [z, d.on(stroke)])
    lines = " and ".join(d.call(line, "line").split()[-1] for line in made)
    which = f"tangents {lines} from" if made[1:] else f"tangent {lines} at"
    d.say(f"Draw the {which} {name} to {d.words_for(stroke)}.")


@idea("conics", 0.25)
def parabola(d: Draft) -> None:
    stroke, (focus,) = d.stroke(Straight), d.points(1, 0)
    d.need(40 < abs(stroke.shape.level(focus)) * d.view.x_scale < 200)
    name, _ = d.do("parabola", [focus, d.on(stroke)])
    d.say(f"Draw the parabola with focus {name} and directrix {d.words_for(stroke).split()[-1]}.")


@idea("conics", 0.2)
def hyperbola(d: Draft) -> None:
    f, g, p = d.spread(d.points(3), 0.15)
    d.need(0.25 < abs(abs(p - f) - abs(p - g)) / abs(f - g) < 0.85)
    first, second, on, _ = d.do("hyperbola", [f, g, p])
    d.say(f"Draw the hyperbola with foci {first} and {second} through {on}.")


@idea("equations", 0.25)
def equation(d: Draft) -> None:
    z, k = d.empty(), d.one([0.25, 0.5, 1.5, 2, -0.25, -0.5, -2])
    x, y = round(z.real), round(z.imag)
    shifted = f"(x{-x:+})" if x else "x"
    forms = [f"y={k:g}x", f"y={k:g}{shifted}^2", f"y={abs(k):g}sin(x)"]
    text = d.one(forms) + (f"{y:+}" if y else "")
    d.need(all(task.args.text != text for task in d.tasks))
    (made,) = d.do(INPUT, [], text)
    d.called[made] = f"the line {text}"
    d.say(f"Draw the graph of {text}.")


@idea("equations", 0.15)
def typed_point(d: Draft) -> None:
    (name,) = d.do(INPUT, [], told(d.empty()).replace(" ", ""))
    d.free.append(name)


@idea("labels", 0.6)
def label(d: Draft) -> None:
    z, text = d.empty(), d.one([t for t in TEXTS if all(t != task.args.text for task in d.tasks)])
    d.do(LABEL, [z], text)
    d.say(f'Add the text "{text}".')


OPENINGS = (polygon, polygon, polygon, points)
