"""Words that are to be written on the figure."""

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.frames import noun, relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import relations


@noun("text", "text", "reading/named:text")
def text(use: Use) -> list[Thing]:
    said = use.mod("reading named")
    names = use.names or [name for arg in (said.args if said else ()) for name in arg.names]
    if not names or any(name.quote is None or not name.quote.strip() for name in names):
        raise Misread("the words of a text go in quotation marks")
    use.names = []
    return [use.sketch.make("text", Term(name.quote or "", ())) for name in names]


@relation("text", "at:point above/below/near/on/inside/in:thing,nothing")
def text_place(reader: Reader, things: list[Thing], mod: Mod) -> None:
    places = relations.others(reader, things, mod, "thing")
    for caption, place in reader.pairs(things, places) if places else ():
        where = figures.fixed_shape(reader.sketch, place)
        if isinstance(where, complex):
            caption.at = where.real, where.imag
            place.shown = place.shown and (mod.role != "at" or bool(place.label))
    if mod.role != "above" and not all(caption.at for caption in things):
        reader.sketch.note("a text is put above the figure, unless coordinates give its place")
