"""What makes a polygon special, and which of its corners is the special one."""

from itertools import combinations
from math import isclose, nan

from pager_live.geometry.formula import Term, constant
from pager_live.plan.linear import tidy
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term


def _lengths(corners: list[Thing]) -> list[Term]:
    return [of("dist", a, b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]


def _strokes(corners: list[Thing]) -> list[Term]:
    return [of("segment", *length.parts) for length in _lengths(corners)]


SPECIAL = ("square", "rectangle", "rhombus", "parallelogram", "trapezium", "kite")


def make_special(reader: Reader, shape: Thing, word: str) -> None:
    sketch, corners = reader.sketch, shape.part("vertex")
    sides, lengths = _strokes(corners), _lengths(corners)
    if word in shape.root.nouns and word in SPECIAL:
        return
    shape.root.nouns.add(word)
    if word in ("square", "regular") or (word == "equilateral" and len(corners) == 3):
        sketch.say("regular", *corners)
        shape.root.nouns |= {"regular", *(["parallelogram"] if len(corners) == 4 else [])}
    elif word in ("rectangle", "rhombus", "parallelogram"):
        shape.root.nouns.add("parallelogram")
        for k in range(4):
            if k < 2:
                sketch.say("parallel", sides[k], sides[k + 2])
            if word == "rectangle":
                sketch.say("perpendicular", sides[k - 1], sides[k])
            if word == "rhombus":
                sketch.say("equal", lengths[k - 1], lengths[k])
        sketch.say("convex", *corners)
        reader.postponed.append(lambda: _halve_diagonals(sketch, shape.root))
    elif word == "equilateral":
        for length in lengths[1:]:
            sketch.say("equal", lengths[0], length)
    else:  # which corner or side is the special one may be said later
        words = sketch.words
        reader.postponed.append(lambda: _settle(sketch, shape.root, word, words))


def _halve_diagonals(sketch: Sketch, shape: Thing) -> None:
    """A parallelogram with both diagonals given is built outwards from where they cross."""
    corners, (values, _) = shape.part("vertex"), stated_values(sketch)
    diagonals = [(corners[k], corners[k + 2]) for k in (0, 1)]
    if all(tidy(of("dist", *ends)) in values for ends in diagonals):
        middle = figures.centre(sketch, shape)
        for ends in diagonals:
            sketch.say("midpoint", middle, *ends)
            sketch.say(
                "equal", of("*", 2, of("dist", middle, ends[0])), values[tidy(of("dist", *ends))]
            )


def stated_values(sketch: Sketch) -> tuple[dict[Term, float], set[frozenset[Term]]]:
    """The measures that have been given values, and those that have been said to be equal."""
    values, equals = {}, set()
    for left, right in sketch.facts("equal"):
        if (value := constant(right)) is not None:
            values[tidy(left)] = value
        equals.add(frozenset({tidy(left), tidy(right)}))
    for _ in range(2):
        for a, b in (pair for pair in equals if len(pair) == 2):
            values |= {x: values[y] for x, y in ((a, b), (b, a)) if y in values and x not in values}
    equals |= {frozenset({a, b}) for a, b in combinations(values, 2) if values[a] == values[b]}
    return values, equals


def length_of(sketch: Sketch, side: Thing) -> float | None:
    """As the request gives it, or the coordinates of the ends do."""
    a, b = (figures.fixed_shape(sketch, end) for end in side.part("end"))
    if isinstance(a, complex) and isinstance(b, complex):
        return abs(a - b)
    return stated_values(sketch)[0].get(tidy(of("dist", *side.part("end"))))


def stated_angles(sketch: Sketch, shape: Thing) -> list[float | None]:
    """The size that each corner has been given."""
    corners, (values, _) = shape.part("vertex"), stated_values(sketch)
    turns = zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)
    return [values.get(tidy(of("angle", *turn))) for turn in turns]


def right_corners(sketch: Sketch, shape: Thing) -> list[Thing]:
    """Those that have been said to be right, or that a triangle's lengths make so."""
    sides, sizes = figures.sides(sketch, shape), stated_angles(sketch, shape)
    crossed = [{*fact} for fact in sketch.facts("perpendicular")]
    squares = [(length_of(sketch, side) or nan) ** 2 for side in sides]
    return [
        corner
        for k, corner in enumerate(shape.part("vertex"))
        if sizes[k] == 90
        or {term(sides[k - 1]), term(sides[k])} in crossed
        or (len(sides) == 3 and isclose(squares[k - 1] + squares[k], squares[k - 2]))
    ]


def has_equal_sides(sketch: Sketch, shape: Thing) -> bool:
    lengths = map(tidy, _lengths(shape.part("vertex")))
    return any(frozenset(pair) in stated_values(sketch)[1] for pair in combinations(lengths, 2))


def apex_of(sketch: Sketch, shape: Thing, named: Thing | None = None) -> Thing:
    """The corner between the equal sides, at the right angle, or where the parallel sides begin."""
    shape, corners = shape.root, shape.part("vertex")
    if not shape.part("special"):
        shape.parts["special"] = [
            named if named and named in corners else _likeliest(sketch, shape)
        ]
    return shape.part("special")[0]


def _likeliest(sketch: Sketch, shape: Thing) -> Thing:
    corners, (values, equals) = shape.part("vertex"), stated_values(sketch)
    lengths = [tidy(length) for length in _lengths(corners)]
    angles = [
        tidy(of("angle", corners[k - 1], c, corners[(k + 1) % len(corners)]))
        for k, c in enumerate(corners)
    ]
    related = {
        head: [
            {
                frozenset(sketch.by_id[part.head].part("end")[k].id for k in (0, 1))
                if part.is_name and sketch.by_id[part.head].part("end")
                else frozenset(p.head for p in part.parts)
                for part in fact
            }
            for fact in sketch.facts(head)
        ]
        for head in ("parallel", "perpendicular")
    }
    edges = [frozenset(part.head for part in length.parts) for length in lengths]

    def evidence(k: int) -> float:
        around, given = (lengths[k - 1], lengths[k]), values.get(angles[k])
        score = 0.5 * (corners[k] in shape.part("hint"))
        if "trapezium" in shape.nouns:
            ends = [[values.get(angles[j % 4]) for j in (i, i + 1)] for i in (k + 1, k + 3)]
            legs = [a + b for a, b in ends if a is not None and b is not None]
            equal_legs = frozenset({lengths[k - 1], lengths[k - 3]}) in equals
            fits = sum(9 if abs(total - 180) < 1e-9 else -9 for total in legs) + 9 * equal_legs
            return 27.0 * ({edges[k], edges[k - 2]} in related["parallel"]) + fits - k
        if "right" in shape.nouns:
            score += 9 * (
                given == 90 or {edges[k - 1], edges[k]} in related["perpendicular"]
            ) - 9 * (given not in (None, 90))
            far = values.get(lengths[k - 2])
            score += all(length in values for length in around) + (
                far is not None
                and len([x for x in lengths if x in values]) == 3
                and far == max(values[x] for x in lengths)
            )
            score += 0.1 * (k == 2)
        if shape.nouns & {"isosceles", "kite"}:
            score += 9 * (
                frozenset(around) in equals
                or frozenset({angles[k - 1], angles[(k + 1) % len(corners)]}) in equals
            )
            score += 3 * ((given or 0) >= 90) - 9 * (
                all(x in values for x in around) and frozenset(around) not in equals
            )
        return score

    best = max(range(len(corners)), key=evidence)
    shape.nouns |= {"guessed"} if evidence(best) < 3 else set()
    return corners[best]


def _settle(sketch: Sketch, shape: Thing, word: str, words: str) -> None:
    sketch.words, corners = words, shape.part("vertex")
    k = corners.index(apex_of(sketch, shape))
    corners = corners[k:] + corners[:k]
    sides, lengths = _strokes(corners), _lengths(corners)
    is_checked = "late" in shape.nouns or bool(sketch.settled)
    if "guessed" in shape.nouns and not is_checked and sketch.is_posed:
        first, second = corners[:2]
        part = {"right": f"its right angle at {first}", "trapezium": f"the base {first}{second}"}
        if word != "isosceles" or len(corners) == 3:
            sketch.note(f"{shape} was taken to have {part.get(word, f'its apex at {first}')}")
    if (
        word in ("right", "isosceles", "kite")
        and is_checked
        and len(corners) == 3 + (word == "kite")
    ):
        sketch.say({"right": "right_angled", "isosceles": "isosceles"}.get(word, word), *corners)
    elif word == "right":
        sketch.say("equal", of("angle", corners[-1], corners[0], corners[1]), 90)
    elif word == "isosceles" and len(corners) == 3:
        sketch.say("equal", lengths[0], lengths[-1])
    elif word == "isosceles":
        sketch.say("equal", lengths[1], lengths[3])
        sketch.say("concyclic", *corners)
        axis = of("perpendicular_bisector", *corners[:2])
        if top := stated_values(sketch)[0].get(tidy(lengths[2])):
            sketch.say("equal", of("*", 2, of("height", corners[3], axis)), top)
        for near, far in ((2, 3), (3, 2)):
            sketch.say("same", corners[near], of("reflect", corners[far], axis))
    elif word == "trapezium" and sketch.settled:
        leans = [of("inclination", sides[k], sides[k + 2]) for k in (0, 1)]
        sketch.say("equal", of("*", *leans), 0)
    elif word == "trapezium":
        sketch.say("parallel", sides[0], sides[2])
        sketch.say("convex", *corners)
    else:
        sketch.say("equal", lengths[0], lengths[3])
        sketch.say("equal", lengths[1], lengths[2])
