// Kit text enters the page only through these, as text nodes. It is never parsed as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function findingNote(finding) {
  const heading = element("span", "where", element("b", "", finding.severity), finding.place);
  heading.title = finding.code;
  const made = element(
    "span",
    `finding ${finding.severity}`,
    heading,
    element("span", "", finding.message),
    finding.hint && element("span", "hint", finding.hint),
  );
  made.dataset.id = finding.id;
  return made;
}

// Makes `parent` show `items`, and touches only the children whose item has changed.
// So the others keep their pictures and the keyboard's focus.
export function keepInStep(parent, items, draw, tagOf = () => "div") {
  const present = new Map([...parent.children].map((child) => [child.dataset.id, child]));
  const wanted = new Set(items.map((item) => item.id));
  for (const [id, child] of present) if (!wanted.has(id)) child.remove();
  let next = parent.firstElementChild;
  for (const item of items) {
    const child = present.get(item.id) ?? element(tagOf(item));
    const content = JSON.stringify(item);
    if (child.drawnFrom !== content) {
      child.dataset.id = item.id;
      child.drawnFrom = content;
      draw(child, item);
    }
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
