// What stands around the pieces: the heading, and the lists of findings, changes and components.

import { byId, counted, element, findingNote, keepInStep } from "./elements.js";
import { figure } from "./figures.js";
import { identified } from "./kit.js";

const MOST_CHANGES = 8;
const MOST_FINDINGS = 200;
const THUMBNAIL = 64;
const panel = byId("panel");
let goTo = null;

// In a narrow window the lists are a drawer, which the status opens and shuts.
export function openPanel() {
  panel.classList.toggle("open");
  panel.scrollTo(0, 0);
  panel.focus({ preventScroll: true });
}

export function showPanels(state, kit, onGoTo) {
  goTo = onGoTo;
  fill("findings", findingLines(state, kit));
  fill("news", newsLines(state, kit));
  byId("contents").hidden = !kit;
  if (!kit) return;
  const copies = [...kit.pieces.values()].reduce((sum, piece) => sum + piece.copies, 0);
  byId("title").textContent = kit.title;
  byId("summary").textContent =
    `${counted(copies, "piece")} on ${counted(kit.pages.length, "page")} of ${kit.paper}`;
  const lines = kit.components.map(({ id, name, pieces }) => (
    { id, target: pieces[0].id, component: { name, count: pieces.length } }
  ));
  fill("contents", lines);
}

const remark = (words) => ({ id: "remark", words });
const more = (count) => (count > 0 ? [remark(`and ${count} more`)] : []);

function findingLines({ findings }, kit) {
  if (!findings.length) return [remark("Nothing to correct.")];
  const lines = identified(findings).slice(0, MOST_FINDINGS).map((finding) => (
    { id: finding.id, target: kit?.pieces.get(finding.piece)?.id, finding }
  ));
  return [...lines, ...more(findings.length - MOST_FINDINGS)];
}

function newsLines({ news, isOld }, kit) {
  if (isOld) return [remark("Your changes appear here once the kit is mended.")];
  if (!news) return [remark("Save a file of the kit, and what it changes appears here.")];
  if (!news.length) return [remark("After the last save, every piece looks as it did.")];
  const lines = news.slice(0, MOST_CHANGES).map((change, at) => {
    const piece = kit.pieces.get(change.id);
    return { id: piece?.id ?? `${at}`, target: piece?.id, change, front: piece?.fronts[0] };
  });
  return [...lines, ...more(news.length - MOST_CHANGES)];
}

// A line with a `target` is a button that leads to that piece.
function fill(id, lines) {
  keepInStep(byId(id).lastElementChild, lines, drawLine, (line) => (line.target ? "button" : "div"));
}

function drawLine(node, { target, finding, change, front, component, words }) {
  const show = (className, ...children) => {
    node.className = className;
    node.replaceChildren(...children.filter(Boolean));
  };
  if (finding) show("entry", findingNote(finding));
  else if (component) show("line", component.name, element("span", "aside", `${component.count}`));
  else if (!change) show("quiet", words);
  else {
    const picture = front && figure({ ...front, guides: [] }, THUMBNAIL / Math.max(...front.size), "");
    const why = element("span", "", element("b", "", change.name), change.why);
    show(change.kind === "rule" ? "finding warning rule" : "change", picture, why);
  }
  node.onclick = () => {
    if (!target) return;
    panel.classList.remove("open");
    goTo(target, finding?.id);
  };
}

addEventListener("keydown", ({ key }) => key === "Escape" && panel.classList.remove("open"));
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("#panel, .status")) panel.classList.remove("open");
});
