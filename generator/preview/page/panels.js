// What stands around the pieces: the heading, the side panels, and the error of a broken save.

import { button, byId, counted, element, findingNote } from "./elements.js";
import { figure } from "./figures.js";

const MOST_LISTED = 8;
const MOST_FINDINGS = 200;
const THUMBNAIL = 64;

const quiet = (words) => element("p", "quiet", words);

export function showStatus(words, kind) {
  byId("status").textContent = words;
  byId("status").className = kind;
}

export function showBroken({ broken, isOld, kit }) {
  const what = isOld ? "This is the last preview that worked." : kit ? "Parts are missing." : "";
  for (const box of document.querySelectorAll(".broken")) {
    box.hidden = !broken.length;
    box.replaceChildren(
      element("h2", "", "Something needs mending"),
      quiet(`${what} Correct the file and save it again.`),
      ...broken.slice(0, MOST_FINDINGS).map(findingNote),
    );
  }
}

export function showPanels({ kit, news }, pieces, goTo) {
  const copies = [...pieces.values()].reduce((sum, piece) => sum + piece.copies, 0);
  document.title = `${kit.title} · preview`;
  byId("title").textContent = kit.title;
  byId("summary").textContent =
    `${counted(copies, "piece")} on ${counted(kit.pages.length, "page")} of ${kit.paper}`;
  byId("download").hidden = false;
  fill("news", "Just changed", ...newsLines(news, pieces, goTo));
  fill("findings", "Findings", ...findingLines(kit, pieces, goTo));
  fill(
    "contents",
    "In this kit",
    ...kit.components.map(({ name, pieces: own }) => line(name, `${own.length}`, own[0].id, goTo)),
  );
}

function fill(id, heading, ...children) {
  byId(id).replaceChildren(element("h2", "", heading), ...children.filter(Boolean));
}

function line(name, aside, id, goTo) {
  const parts = [element("span", "name", name), element("span", "aside", aside)];
  return button("line", () => goTo(id), ...parts);
}

function newsLines(news, pieces, goTo) {
  if (!news) return [quiet("Save a file of the kit, and what it changes appears here.")];
  if (!news.length) return [quiet("After the last save, every piece looks as it did.")];
  const lines = news.slice(0, MOST_LISTED).map(({ id, name, kind, why }) => {
    const words = element("span", "", element("b", "", name), why);
    if (kind === "rule") return element("div", "finding warning rule", words);
    if (!pieces.has(id)) return element("div", "change", words);
    const front = pieces.get(id).fronts[0];
    const picture = figure({ ...front, guides: [] }, THUMBNAIL / Math.max(...front.size), "");
    return button("change", () => goTo(id), picture, words);
  });
  return [...lines, more(news.length - MOST_LISTED)];
}

function findingLines(kit, pieces, goTo) {
  const marked = [...pieces.values()].filter((piece) => piece.findings.length);
  const everyFinding = [...kit.findings, ...marked.flatMap((piece) => piece.findings)];
  const hasErrors = everyFinding.some((finding) => finding.severity === "error");
  byId("download").textContent = hasErrors ? "Download PDF, with errors" : "Download PDF";
  if (!everyFinding.length) return [quiet("Nothing to correct.")];
  const lines = marked.slice(0, MOST_LISTED).map(({ id, name, findings }) => {
    const has = (severity) => findings.some((finding) => finding.severity === severity);
    const worst = ["error", "warning", "note"].find(has);
    const count = findings.filter((finding) => finding.severity === worst).length;
    const made = line(name, counted(count, worst), id, goTo);
    made.classList.add(worst);
    return made;
  });
  return [
    ...lines,
    more(marked.length - MOST_LISTED),
    ...kit.findings.slice(0, MOST_FINDINGS).map(findingNote),
    more(kit.findings.length - MOST_FINDINGS),
  ];
}

const more = (count) => count > 0 && quiet(`and ${count} more`);
