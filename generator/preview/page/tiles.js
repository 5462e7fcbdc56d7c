// A tile is a piece or a print sheet: its pictures, its name, and its findings.

import { button, element, findingNote } from "./elements.js";
import { figure } from "./figures.js";

const PIXELS_PER_MM = { card: 3.3, token: 5, figure: 3, board: 3, document: 1.3, page: 1.45 };
const WIDEST = 980;

export function pieceTile(piece, side, change) {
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
    badge: change?.kind,
  };
}

export function pageTile(page, isChanged) {
  return {
    id: `page ${page.number}`,
    role: "page",
    name: `${page.number}. ${page.name}`,
    aside: page.role,
    detail: `Print on ${page.stock}.`,
    figures: [page.figure],
    findings: [],
    badge: isChanged ? "changed" : undefined,
  };
}

export function drawTile(node, tile, onOpen) {
  const scale = ([width]) => Math.min(PIXELS_PER_MM[tile.role], WIDEST / width);
  const faces = button("faces", () => onOpen(tile.id), ...figuresOf(node, tile, scale));
  faces.title = tile.detail;
  fill(node, tile, faces);
}

export function drawCloseUp(node, tile) {
  const isRead = tile.role === "document" || tile.role === "page";
  const [across, down] = [innerWidth - 110, innerHeight - 190];
  const scale = ([width, height]) =>
    isRead ? Math.min(4.2, across / width) : Math.min(16, across / width, down / height);
  fill(node, tile, element("div", "faces", ...figuresOf(node, tile, scale)), tile.detail);
}

function figuresOf(node, tile, scale) {
  const earlier = node.querySelectorAll("img");
  return tile.figures.map((each, at) => figure(each, scale(each.size), tile.name, earlier[at]));
}

function fill(node, tile, faces, detail) {
  node.className = `tile as-${tile.role}`;
  const caption = element(
    "p",
    "caption",
    element("span", "name", tile.name),
    tile.aside && element("span", "aside", tile.aside),
    detail && element("span", "aside", detail),
    tile.badge && element("span", `badge ${tile.badge}`, tile.badge),
  );
  node.replaceChildren(faces, caption, ...tile.findings.map(findingNote));
}
