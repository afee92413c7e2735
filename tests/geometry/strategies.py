"""Seeded inputs for properties. They lie on a grid, so a degenerate case is exactly degenerate."""

from hypothesis import settings
from hypothesis import strategies as st

from pager_live.geometry.shapes import Circle, Straight, cross

quick = settings(derandomize=True, max_examples=80, deadline=None, database=None)

_quarters = st.integers(-32, 32).map(lambda k: k / 4)
points = st.builds(complex, _quarters, _quarters)
circles = st.builds(Circle, points, st.integers(1, 32).map(lambda k: k / 4))
lines = st.lists(points, min_size=2, max_size=2, unique=True).map(lambda ends: Straight(*ends))
triangles = st.lists(points, min_size=3, max_size=3, unique=True).filter(
    lambda t: abs(cross(t[1] - t[0], t[2] - t[0])) > 1
)
