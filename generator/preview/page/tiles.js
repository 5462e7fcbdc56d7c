// A tile is a piece or a print sheet: its pictures, its name, and its findings.

import { element, findingNote } from "./elements.js";
import { figure } from "./figures.js";

const PIXELS_PER_MM = { card: 3.3, token: 5, figure: 3, board: 3, box: 3, document: 1.3, page: 1.45 };
const WIDEST = 980;

export const tileScale = (role, width) => Math.min(PIXELS_PER_MM[role], WIDEST / width);

export function pieceTile(piece, side, changes) {
  const both = [...piece.fronts, piece.back];
  const figures = { front: piece.fronts, back: [piece.back], both }[side].filter(Boolean);
  return {
    id: piece.id,
    role: piece.onTable,
    name: piece.name,
    aside: piece.copies > 1 ? `× ${piece.copies}` : "",
    detail: piece.onTable === "document" ? piece.place : `${piece.size} · ${piece.place}`,
    figures,
    findings: piece.findings,
    badge: changes.get(piece.id)?.kind,
  };
}

export function pageTile(page, changes) {
  return {
    id: `page ${page.number}`,
    role: "page",
    name: `${page.number}. ${page.name}`,
    aside: page.role,
    detail: `Print on ${page.stock}`,
    figures: [page.figure],
    findings: [],
    badge: page.pieces.some((id) => changes.has(id)) ? "changed" : undefined,
  };
}

export function drawTile(node, tile, onOpen) {
  // The button stays, since it may have the keyboard's focus.
  const faces = node.firstChild ?? node.appendChild(element("button", "faces"));
  // Of a sheet that was found by its text, only the pages that have it.
  const pages = tile.role === "document" && tile.match?.faces?.length ? tile.match.faces : null;
  faces.onclick = () => onOpen(tile.id, { face: pages?.[0] });
  faces.title = tile.detail;
  const earlier = faces.querySelectorAll("img");
  const figures = (pages?.map((at) => tile.figures[at]) ?? tile.figures).map((each, at) => (
    figure(each, tileScale(tile.role, each.size[0]), tile.name, earlier[at])
  ));
  faces.replaceChildren(...figures);
  node.className = `tile as-${tile.role}`;
  while (faces.nextSibling) faces.nextSibling.remove();
  const caption = element(
    "p",
    "caption",
    element("span", "name", tile.name),
    tile.aside && element("span", "aside", tile.aside),
    tile.badge && element("span", `badge ${tile.badge}`, tile.badge),
  );
  node.append(caption, ...excerptOf(tile.match, pages), ...tile.findings.map(findingNote));
}

function excerptOf(match, pages) {
  if (!match?.excerpt) return [];
  const [before, found, after] = match.excerpt;
  const page = pages && `Page${pages.length > 1 ? "s" : ""} ${pages.map((at) => at + 1).join(", ")}: `;
  const more = match.times > 1 && element("span", "aside", ` (${match.times} times)`);
  return [element("p", "excerpt", page, before, element("mark", "", found), after, more)];
}
