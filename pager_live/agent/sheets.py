"""The sheet that a layout is built on."""

from pager_live.geogebra.ggb_file import GgbFile
from pager_live.plan.layout import Layout
from pager_live.plan.terms import AXES, parents
from pager_live.runs.trajectory import Sheet
from pager_live.screen.view import View


def sheet_for(layout: Layout, scene: GgbFile | None) -> Sheet:
    given = layout.view
    view = given or (scene.view.showing(layout.frame) if scene else View.fitting(layout.frame))
    used = {name for step in layout.plan.steps for arg in step.args for name in parents(arg)}
    return Sheet(
        origin=(view.origin.real, view.origin.imag),
        pixels_per_unit=view.x_scale,
        axes=bool(layout.axes or given or keeps_axes(layout, scene)),
        scene=bool(scene),
        backdrop=bool(given) and not used & AXES.keys() and not keeps_axes(layout, scene),
    )


def keeps_axes(layout: Layout, scene: GgbFile | None) -> bool:
    """Whether they belong to the figure, and are not only there to be read."""
    moves = any(edit.to for edit in layout.plan.edits)
    return bool(scene and scene.axes) or moves or (layout.axes and not layout.stages)
