"""A request, sentence by sentence: of each, the likeliest reading that makes sense."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import NamedTuple

from pager_live import limits
from pager_live.errors import Refusal
from pager_live.plan import dag
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan
from pager_live.plan.styles import check_styles
from pager_live.planners.builtin import exercises, styles, ties, unknowns, vocabulary  # noqa: F401
from pager_live.planners.builtin.claims import claiming
from pager_live.planners.builtin.discourse import Recalled, Said
from pager_live.planners.builtin.drafting import plan_of
from pager_live.planners.builtin.lists import check_apart
from pager_live.planners.builtin.parser import longest_beginning, readings
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.recall import Recall, told_of
from pager_live.planners.builtin.reference import introduce_owners
from pager_live.planners.builtin.stock import Stock
from pager_live.planners.builtin.stock_checks import check_edits, check_sketch, note_names
from pager_live.planners.builtin.syntax import (
    Ambiguous,
    Clause,
    Impossible,
    Misread,
    Phrase,
    names_under,
)
from pager_live.planners.builtin.text.bounds import bounded, check_sentences, too_deep
from pager_live.planners.builtin.text.listing import bound, closed
from pager_live.planners.builtin.text.moods import Passage
from pager_live.planners.builtin.text.normalise import quoted
from pager_live.planners.builtin.text.scanner import Token
from pager_live.planners.builtin.text.styling import styled
from pager_live.planners.builtin.text.terse import spelled_out
from pager_live.planners.builtin.text.tokens import Tokenised, tokenise

_CUTTING = ("bisect", "trisect", "divide")


class Reading(NamedTuple):
    clauses: tuple[Clause, ...]
    respectively: bool
    claimed: bool
    unit: str
    """The unit that follows its blank."""


def read_request(request: str, stock: Stock | None = None) -> Plan:
    """Raises a Refusal that quotes the words at fault, and lists what a scene has."""
    try:
        return _read(request, stock)
    except RecursionError:  # a chain of signs nests as brackets do
        raise too_deep() from None
    except Refusal as refusal:
        if stock is None:
            raise
        raise Refusal(refusal.code, f"{refusal.message} {stock.listing()}", refusal.words) from None


def understood(request: str, stock: Stock | None = None) -> tuple[Reader, list[Reading], Tokenised]:
    """The reader after the last sentence, and how each was read. Raises a Refusal."""
    tokenised = tokenise(bounded(request), stock.words if stock else {})
    check_sentences(len(tokenised.sentences))
    chosen: list[Reading] = []
    reader = _replayed(tokenised, chosen, stock)
    for sentence in tokenised.sentences:
        reader = _read_sentence(tokenised, chosen, sentence, reader, stock)
    try:
        for choice in reader.postponed:
            choice()
        unknowns.eliminate(reader.sketch)
        exercises.finish(reader.sketch)
        if stock:
            note_names(stock, reader.sketch)
    except Misread as misread:
        raise _refusal(misread, tokenised.text, (0, len(tokenised.text))) from misread
    return reader, chosen, tokenised


def told_by(request: str, stock: Stock | None) -> Recall:
    """What a request that has been read leaves for the next, by the names of its steps."""
    reader = understood(request, stock)[0]
    names = {step.name: step.name for step in plan_of(reader.sketch, request).steps}
    return told_of(reader.sketch.things, reader.mentions).following(names)


def _read(request: str, stock: Stock | None) -> Plan:
    reader, chosen, tokenised = understood(request, stock)
    sketch = reader.sketch
    is_idle = stock and not (reader.mentions or sketch.unlabelled or sketch.questions)
    if not sketch.changes and (is_idle or not any(thing.shown for thing in sketch.things)):
        raise Refusal("not_understood", "The request describes nothing to draw.", request)
    _check_names(reader, chosen, stock)
    if stock:
        check_sketch(stock, reader.sketch, [thing for things in reader.asked for thing in things])
    if not reader.sketch.is_posed:
        _colour_result(reader)
    reader.sketch.readings[:0] = tokenised.readings
    plan = plan_of(reader.sketch, request)
    plan.questions = exercises.questions(reader.sketch, tokenised)
    try:
        dag.check(plan)
    except Refusal as refusal:
        raise Refusal(
            "not_understood", f"I could not make sense of it. {refusal.message}", refusal.words
        ) from refusal
    if stock:
        check_edits(stock, plan := stock.pruned(plan, _mentioned(reader, chosen)))
    _check_styles(plan, reader)
    return plan


def _check_styles(plan: Plan, reader: Reader) -> None:
    """Only a figure tells whether dashes are covered, or a conic is closed."""
    things = reader.sketch.things
    if any(t.style.is_broken or (t.style.shaded and t.kind == "conic") for t in things):
        try:
            layout = lay_out(plan)
        except Refusal:  # it is refused again, and explained, when it is built
            return
        check_styles(layout.plan, layout.figure)


def _mentioned(reader: Reader, chosen: list[Reading]) -> set[str]:
    names = names_under(tuple(reading.clauses for reading in chosen))
    things = [thing.root for group in reader.mentions for thing in group]
    things += [part for thing in things for part in thing.part("end") + thing.part("vertex")]
    return {t.label or t.id for t in things} | {
        point for name in names for point in name.points if len(name.points) > 1
    }


def _read_sentence(
    tokenised: Tokenised,
    chosen: list[Reading],
    passage: Passage,
    reader: Reader,
    stock: Stock | None,
) -> Reader:
    sentence = passage.tokens
    respectively = any("RESPECTIVELY" in token for token in sentence)
    unit = sentence[0].senses.get("BLANK", [""])[0]
    words = closed(sentence)
    words = [
        token
        for index, token in enumerate(words)
        if "COMMA" not in token or (0 < index < len(words) - 1 and "COMMA" not in words[index - 1])
    ]
    span = sentence[0].span[0], sentence[-1].span[1]
    if len(words) > limits.SENTENCE:
        raise _refusal(
            Misread(f"it has over {limits.SENTENCE} words; split it"), tokenised.text, span
        )
    first: Misread | None = None
    plain = styled(tokenised.text, words, lines=False)
    for clauses in _readings(styled(tokenised.text, words, lines=True), plain):
        reading = Reading(clauses, respectively, passage.claimed, unit)
        try:
            _apply(reader, reading)
        except Misread as misread:
            first = first or misread
            if isinstance(misread, Ambiguous | Impossible):
                first = misread if isinstance(misread, Ambiguous) else first
                break
            reader = _replayed(tokenised, chosen, stock)
        else:
            chosen.append(reading)
            return reader
    raise _refusal(first, tokenised.text, span) if first else _unparsed(tokenised.text, plain)


def _readings(words: list[Token], plain: list[Token]) -> Iterator[tuple[Clause, ...]]:
    yield from readings(bound(words)) if words else [()]
    # “Bisect AB with a red line” makes that line.
    if plain != words and any({*_CUTTING} & {*word.senses.get("VERB", [])} for word in words):
        yield from readings(bound(plain))
    if (fuller := spelled_out(words)) != words:
        yield from readings(bound(fuller))


def _replayed(tokenised: Tokenised, chosen: list[Reading], stock: Stock | None) -> Reader:
    reader = Reader(tokenised.text, tokenised.lower_case)
    if stock:
        reader.history += map(Recalled, stock.fill(reader.sketch))
    for reading in chosen:
        _apply(reader, reading)
    return reader


def _apply(reader: Reader, reading: Reading) -> None:
    reader.begin_sentence(reading.respectively)
    asked = len(reader.sketch.questions)
    _check_counts(reading.clauses, reader.text)
    introduce_owners(reader, reading.clauses)
    with claiming(reader, reading.clauses) if reading.claimed else nullcontext():
        _clauses(reader, reading.clauses)
    ties.check_read(reading.clauses, reader.read)
    styles.check_applied(reading.clauses, reader.styled)
    for question in reader.sketch.questions[asked:]:
        question.unit = reading.unit


def _check_counts(tree: object, text: str) -> None:
    if isinstance(tree, Phrase) and tree.count > limits.COUNT:
        words = quoted(text, tree.span)
        raise Refusal("bad_input", f"“{words}” is past the limit of {limits.COUNT}.", words)
    for part in tree if isinstance(tree, tuple) else ():
        _check_counts(part, text)


def _clauses(reader: Reader, clauses: tuple[Clause, ...]) -> None:
    for index, clause in enumerate(clauses):
        if index and clause.verb == "mention" and not clause.fronted:
            check_apart(reader.sketch, (clauses[index - 1], *clause.objects[:1]))
        labels = {thing.label for thing in reader.sketch.things}
        known, asked = len(reader.sketch.by_id), len(reader.asked[-1])
        reader.named = []
        try:
            reader.clause(clause)
        except (LookupError, ValueError, StopIteration) as error:
            # A handler was given more or fewer objects than its words allow.
            raise Misread("its parts do not fit together", clause.span) from error
        new = [*reader.sketch.by_id.values()][known:]
        reader.said.append(Said(clause, new, reader.asked[-1][asked:], reader.named))
        reader.meant.clear()
        if clause.verb != "repeat":
            reader.last = clause
            reader.last_labels = {thing.label for thing in reader.sketch.things} - labels


def _refusal(misread: Misread, text: str, span: tuple[int, int]) -> Refusal:
    words = quoted(text, misread.span if misread.span and misread.span[1] else span)
    if isinstance(misread, Impossible):
        return Refusal("impossible", f"No figure has “{words}”: {misread.why}.", words)
    return Refusal("not_understood", f"I do not understand “{words}”: {misread.why}.", words)


def _unparsed(text: str, words: list[Token]) -> Refusal:
    """Quotes what is left after the longest beginning that can be read."""
    good = longest_beginning(words)
    rest = quoted(text, (words[good].span[0], words[-1].span[1]))
    near = (
        f"“{quoted(text, (words[0].span[0], words[good - 1].span[1]))}”"
        if good
        else "“draw triangle ABC and its incircle”"
    )
    return Refusal(
        "not_understood",
        f"I cannot account for “{rest}”. The nearest that I understand is {near}.",
        rest,
    )


def _check_names(reader: Reader, chosen: list[Reading], stock: Stock | None) -> None:
    """A name that is in the request and not in the figure shows that some words were lost."""
    shown = {thing.label for thing in reader.sketch.things if thing.shown}
    shown |= {stock.name(change.thing.stands_for) for change in reader.sketch.changes if stock}
    shown.discard("")  # the label of what has none, and of a name such as BD
    for name in names_under(tuple(reading.clauses for reading in chosen)):
        if (
            (name.points or name.label)
            and name.label not in shown
            and not (name.points and shown >= {*name.points})
        ):
            raise Refusal(
                "not_understood", f"I cannot tell what “{name}” is in the figure.", str(name)
            )


def _colour_result(reader: Reader) -> None:
    """What the last sentence asks for stands out. The figure that all starts from does not."""
    asked = [[thing.root for thing in things if thing.root.shown] for things in reader.asked]
    asked = [things for things in asked if things]
    if not asked or any(thing.style.colour for thing in reader.sketch.things):
        return
    if any(thing.stands_for for thing in reader.sketch.things):
        for thing in asked[-1]:
            thing.style.colour = None if thing.stands_for else "blue"
        return
    figure = [thing for thing in reader.sketch.things if thing.shown and thing.kind != "point"]
    alike = len(asked) == 1 and len({thing.op for thing in figure}) == 1  # none is a given
    start = figure[: not alike] + [
        part
        for thing in figure
        for name in ("end", "vertex", "centre", "focus")
        for part in thing.part(name)
        if part.is_free or part.op == "point_at"
    ]
    wanted = [
        thing
        for thing in asked[-1]
        if thing in figure or thing.nouns & {"midpoint", "foot", "intersection"}
    ]
    for thing in (
        [t for t in asked[-1] if t not in start]
        or [t for t in wanted if t not in figure]
        or wanted
        or asked[-1]
    ):
        thing.style.colour = "blue"
