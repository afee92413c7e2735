"""A result in the words that an assistant is given."""

from pager_live.api.contents import Object
from pager_live.runs.result import Goal, Result

MOST_LISTED = 200


def in_words(result: Result) -> str:
    lines = [f"status: {result.status}"]
    if reason := result.reason:
        lines.append(f"{reason.code}: {reason.message}")
        lines += [f"words at fault: {reason.words}"] * bool(reason.words)
        lines.append("The canvas is as it was before this call.")
    parts = {
        "goals": [*map(_verdict, result.goals)],
        "earlier goals": [*map(_verdict, result.earlier_goals)],
        "claims": [*map(_verdict, result.claims)],
        "answers": [answer.says for answer in result.answers],
        "assumed": result.assumed * (result.status != "refused"),
    }
    for title, items in parts.items():
        lines += [f"{title}:", *(f"- {item}" for item in items)] if items else []
    return "\n".join(lines)


def listing(objects: list[Object]) -> str:
    lines = [
        f"- {o.name} = {o.definition}{', draggable' * o.draggable}{', hidden' * (not o.visible)}"
        for o in objects[:MOST_LISTED]
    ]
    more = [f"- and {len(objects) - MOST_LISTED} more"] * (len(objects) > MOST_LISTED)
    return "\n".join(["objects:", *lines, *more]) if objects else "The canvas is empty."


def _verdict(goal: Goal) -> str:
    return f"{goal.says}: {f'holds, {goal.standing}' if goal.holds else 'DOES NOT HOLD'}"
