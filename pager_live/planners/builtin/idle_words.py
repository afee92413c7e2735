"""Adjectives that say nothing of a thing with letters, but tell which is meant if it has none."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread

if TYPE_CHECKING:
    from pager_live.planners.builtin.use import Use

_RANKED = re.compile(r"\b(?:(?:long|short) (?:diagonal|side)|main diagonals)")
_MATCHED = re.compile(r"\bcorresponding (?:vertices|corners|points|sides|angles)")


def rank(use: Use) -> None:
    """`the short side` of a shape that is being described is the shorter one."""
    if found := _RANKED.search(use.sketch.words.lower()):
        use.adjectives.append("larger" if found[0].startswith("long") else "smaller")


def check(use: Use, found: list[Thing]) -> None:
    sketch, words = use.sketch, use.sketch.words.lower()
    if use.phrase.names:
        return
    if use.noun in ("diagonal", "side") and _RANKED.search(words):
        raise Misread(f"name each {use.noun} by its ends")
    if use.noun in ("vertex", "point", "side", "angle") and _MATCHED.search(words):
        raise Misread("name the parts that correspond")
    if use.noun == "angle" and "central angle" in words:
        centres = [middle for thing in sketch.things for middle in thing.part("centre")]
        if any(sketch.by_id[angle.args[1].head].root not in centres for angle in found):
            raise Misread("name the central angle by three letters")
