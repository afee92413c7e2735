"""Operations that are made of simpler ones. What they ensure also chooses their inner branches.

`whole(l)` is the full line of a straight, and `anchor(l)` any point of it: the compiler uses
objects that exist already where it can.
"""

from pager_live.plan import operations  # noqa: F401  (registers what the bodies are made of)
from pager_live.plan.operation import compound

compound("any_line", "-> line", "a line", "line(point(),point())")
compound("any_circle", "-> circle", "a circle", "circle(point(),point())")
compound(
    "foot",
    "P l:straight -> point",
    "the foot of the perpendicular from {P} to {l}",
    "intersect(perpendicular(P,l),whole(l))",
    "on(it,whole(l));equal(dist(P,it),height(P,l))",
)
compound(
    "altitude",
    "A B C -> segment",
    "the altitude from {A} to {B}{C}",
    "segment(A,foot(A,line(B,C)))",
    "on(A,it);perpendicular(it,line(B,C))",
)
compound(
    "median",
    "A B C -> segment",
    "the median from {A} to {B}{C}",
    "segment(A,midpoint(B,C))",
    "on(A,it);on(midpoint(B,C),it)",
)
compound(
    "centroid",
    "A B C -> point",
    "the centroid of {A}{B}{C}",
    "intersect(median(A,B,C),median(B,C,A))",
    "equal(3*area(polygon(it,A,B)),area(polygon(A,B,C)));on(it,median(C,A,B))",
)
compound(
    "circumcentre",
    "A B C -> point",
    "the circumcentre of {A}{B}{C}",
    "intersect(perpendicular_bisector(A,B),perpendicular_bisector(A,C))",
    "equal(dist(it,A),dist(it,B));equal(dist(it,B),dist(it,C))",
)
compound(
    "incentre",
    "A B C -> point",
    "the incentre of {A}{B}{C}",
    "intersect(angle_bisector(C,A,B),angle_bisector(A,B,C))",
    "equal(height(it,line(A,B)),height(it,line(B,C)));"
    "equal(height(it,line(B,C)),height(it,line(C,A)));inside(it,polygon(A,B,C))",
)
compound(
    "excentre",
    "A B C -> point",
    "the centre of the excircle of {A}{B}{C} opposite {A}",
    "intersect(angle_bisector(C,A,B),external_bisector(A,B,C))",
    "equal(height(it,line(A,B)),height(it,line(B,C)));"
    "equal(height(it,line(B,C)),height(it,line(C,A)));opposite_sides(it,A,line(B,C))",
)
compound(
    "orthocentre",
    "A B C -> point",
    "the orthocentre of {A}{B}{C}",
    "intersect(perpendicular(A,line(B,C)),perpendicular(B,line(C,A)))",
    "on(it,perpendicular(C,line(A,B)));on(it,perpendicular(A,line(B,C)))",
)
compound(
    "external_bisector",
    "A V B -> line",
    "the external bisector of the angle {A}{V}{B}",
    "perpendicular(V,angle_bisector(A,V,B))",
    "bisects(it,A,V,reflect_in_point(B,V))",
)
compound(
    "circle_touching",
    "O l:straight -> circle",
    "the circle with centre {O} that touches {l}",
    "circle(O,foot(O,l))",
    "centre(O,it);tangent(l,it)",
)
compound(
    "incircle",
    "A B C -> circle",
    "the incircle of {A}{B}{C}",
    "circle(incentre(A,B,C),intersect(perpendicular(incentre(A,B,C),line(A,B)),segment(A,B)))",
    "tangent(line(A,B),it);tangent(line(B,C),it);tangent(line(C,A),it);"
    "inside(centre(it),polygon(A,B,C))",
)
compound(
    "excircle",
    "A B C -> circle",
    "the excircle of {A}{B}{C} opposite {A}",
    "circle(excentre(A,B,C),intersect(perpendicular(excentre(A,B,C),line(B,C)),segment(B,C)))",
    "tangent(line(A,B),it);tangent(line(B,C),it);tangent(line(C,A),it);"
    "opposite_sides(centre(it),A,line(B,C))",
)
compound(
    "nine_point_circle",
    "A B C -> circle",
    "the nine-point circle of {A}{B}{C}",
    "circumcircle(midpoint(A,B),midpoint(B,C),midpoint(C,A))",
    "on(foot(A,line(B,C)),it);on(foot(B,line(C,A)),it);on(midpoint(A,orthocentre(A,B,C)),it)",
)
compound(
    "circle_on_diameter",
    "A B -> circle",
    "the circle with diameter {A}{B}",
    "circle(midpoint(A,B),A)",
    "on(B,it);equal(2*radius(it),dist(A,B))",
)
compound(
    "divide",
    "A B m:number n:number -> point",
    "the point that divides {A}{B} in the ratio {m} : {n}",
    "dilate(B,A,m/(m+n))",
    "on(it,line(A,B));equal(abs(n)*dist(A,it),abs(m)*dist(it,B))",
)
compound(
    "parallel_at",
    "l:straight d:number -> line",
    "a line parallel to {l} at the distance {d}",
    "parallel(intersect(perpendicular(anchor(l),l),circle_of_radius(anchor(l),d)),l)",
    "parallel(it,l);equal(spacing(it,l),d)",
)
compound(
    "circle_seeing",
    "A B d:number -> circle",
    "a circle from which {A}{B} is seen at {d}°",
    "circle(intersect(perpendicular_bisector(A,B),line(A,angle_of_size(B,A,90-d))),A)",
    "on(B,it);equal(2*radius(it)*sin(d*pi/180),dist(A,B))",
)
compound(
    "apollonius_circle",
    "A B k:number -> circle",
    "the circle of the points {k} times as far from {A} as from {B}",
    "circle_on_diameter(divide(A,B,k,1),divide(A,B,k,-1))",
    "on(centre(it),line(A,B));equal(radius(it)*abs(k^2-1),k*dist(A,B))",
)
compound(
    "equilateral_apex",
    "A B -> point",
    "the third corner of an equilateral triangle on {A}{B}",
    "intersect(circle(A,B),circle(B,A))",
    "regular(A,B,it)",
)
compound(
    "square",
    "A B -> polygon",
    "a square on the side {A}{B}",
    "regular_polygon(A,B,4)",
    "equal(area(it),dist(A,B)^2)",
)
compound(
    "parallelogram_corner",
    "A B C -> point",
    "the fourth corner of the parallelogram on {A}{B} and {B}{C}",
    "intersect(parallel(A,line(B,C)),parallel(C,line(A,B)))",
    "midpoint(midpoint(A,C),B,it)",
)
