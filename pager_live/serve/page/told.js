// A result as a card. Users' words only ever become text nodes.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function withFaultMarked(text, words) {
  const start = words ? text.toLowerCase().indexOf(words.toLowerCase()) : -1;
  if (start < 0) return [text];
  const end = start + words.length;
  return [text.slice(0, start), element("mark", "", text.slice(start, end)), text.slice(end)];
}

const verdict = goal => element(
  "li",
  goal.holds ? "goal" : "goal bad",
  `${goal.holds ? "✓" : "✗"} ${goal.says}${goal.standing === "proved" ? " (proved)" : ""}`,
);
const titled = (title, items) => items.length ? [element("h3", "", title), element("ul", "", ...items)] : [];

export function card(result) {
  const { reason, earlier_goals: earlier } = result;
  const byHand = result.dragged && !reason;
  const asked = result.dragged ? "You changed the figure" : [result.file, result.text].filter(Boolean).join(": ");
  const notes = result.status === "refused" ? [] : result.assumed;
  const count = `${earlier.length} earlier goal${earlier.length === 1 ? "" : "s"} checked again`;
  return element(
    "article",
    "",
    element(
      "h2",
      "",
      element("span", `status ${byHand ? "plain" : result.status}`, byHand ? "dragged" : result.status),
      ...withFaultMarked(asked, reason?.words),
    ),
    reason && element("p", "reason", reason.message),
    ...result.answers.map(answer => element("p", "answer", answer.says)),
    result.picture_agreement && element("p", "", result.picture_agreement),
    ...titled("Checked", result.goals.map(verdict)),
    ...titled("Claims", result.claims.map(verdict)),
    ...titled("Assumed", notes.map(note => element("li", "", note))),
    earlier.length && element("details", "", element("summary", "", count), element("ul", "", ...earlier.map(verdict))),
  );
}
