// The tiles that the controls ask for, in groups.

import { byId, counted, element, keepInStep } from "./elements.js";
import { tileNode } from "./place.js";
import { RANKS, searchFor } from "./search.js";
import { drawTile, pageTile, pieceTile } from "./tiles.js";

const controls = byId("controls").elements;
let shown = [];

export function choices() {
  const { view, side, only, search, guides } = controls;
  return { view: view.value, side: side.value, only: only.value, search: search.value, guides: guides.checked };
}

export const shownTiles = () => shown;

// With both its sides, whether or not it is shown.
export function tileById(kit, id) {
  if (kit.pieces.has(id)) return pieceTile(kit.pieces.get(id), "both", kit.changes);
  return kit.pages.map((page) => pageTile(page, kit.changes)).find((tile) => tile.id === id);
}

export function showGallery(kit, onOpen) {
  const chosen = choices();
  document.body.classList.toggle("guides", chosen.guides);
  byId("pieces").hidden = byId("sides").disabled = chosen.view !== "pieces";
  byId("pages").hidden = chosen.view !== "pages";
  if (!kit) return;
  const search = searchFor(chosen.search);
  const wanted = (chosen.view === "pieces" ? pieceTiles : pageTiles)(kit, chosen, search);
  const tiles = wanted.filter((tile) => tile.figures.length);
  const groups = search ? byRank(tiles, chosen.view) : byComponent(tiles, kit, chosen.view);
  shown = groups.flatMap((group) => group.tiles);
  keepInStep(byId(chosen.view), groups.filter((group) => group.tiles.length), (node, group) => {
    if (!node.firstChild) node.append(element("h2"), element("div", "tiles"));
    node.className = `group of-${search ? "matches" : group.tiles[0].role}`;
    node.firstChild.textContent = group.name;
    keepInStep(node.lastChild, group.tiles, (child, tile) => drawTile(child, tile, onOpen), () => "article");
  });
  byId("found").textContent = search ? `${tiles.length} found` : "";
  byId("nothing").hidden = tiles.length > 0;
  byId("nothing").textContent = whyEmpty(chosen, Boolean(search), wanted.length);
}

function passes(piece, kit, only) {
  return only === "all" || (only === "changed" ? kit.changes.has(piece.id) : piece.findings.length > 0);
}

const matchOf = (piece, search) => search(piece.name, piece.texts, [piece.cells, piece.heading]);

function pieceTiles(kit, { side, only }, search) {
  return [...kit.pieces.values()]
    .filter((piece) => passes(piece, kit, only))
    .map((piece) => ({ ...pieceTile(piece, side, kit.changes), match: search && matchOf(piece, search) }))
    .filter((tile) => !search || tile.match);
}

// A print sheet matches as well as the best of the pieces on it.
function pageTiles(kit, { only }, search) {
  const tiles = kit.pages.flatMap((page) => {
    const pieces = [...new Set(page.pieces)].flatMap((id) => kit.pieces.get(id) ?? []);
    const passing = pieces.filter((piece) => passes(piece, kit, only));
    if (only !== "all" && !passing.length) return [];
    if (!search) return pageTile(page, kit.changes);
    const cut = passing.filter((piece) => piece.onTable !== "document");
    const matches = [search(page.name, page.texts, []), ...cut.map((piece) => matchOf(piece, search))];
    const [best] = matches.filter(Boolean).sort((a, b) => a.rank - b.rank);
    return { ...pageTile(page, kit.changes), match: best && { rank: best.rank, excerpt: best.excerpt } };
  });
  return tiles.filter((tile) => !search || tile.match);
}

function byComponent(tiles, kit, view) {
  if (view === "pages") return [{ id: "all", name: "", tiles }];
  const byPiece = new Map(tiles.map((tile) => [tile.id, tile]));
  return kit.components.map(({ id, name, pieces }) => (
    { id: `component ${id}`, name, tiles: pieces.flatMap((piece) => byPiece.get(piece.id) ?? []) }
  ));
}

function byRank(tiles, view) {
  return RANKS.map((name, rank) => {
    const own = tiles.filter((tile) => tile.match.rank === rank);
    own.sort((a, b) => Boolean(b.match.isExact) - Boolean(a.match.isExact));
    const count = counted(own.length, view === "pages" ? "print sheet" : "piece");
    return { id: `rank ${rank}`, name: `${name}: ${count}`, tiles: own };
  });
}

function whyEmpty({ only, search }, isSearch, withoutBacks) {
  if (withoutBacks && (isSearch || only !== "all")) return "The pieces that match have no backs.";
  if (withoutBacks) return "No piece of this kit has a back.";
  const among = { all: "", changed: " that just changed", findings: " with findings" }[only];
  if (isSearch) return `Nothing${among} matches “${search.trim()}”.`;
  return only === "changed" ? "No piece has just changed." : "No piece has a finding.";
}

// Brings a piece, or one of its findings, into view. `show` draws the gallery again.
export function goTo(id, findingId, show) {
  controls.view.value = "pieces";
  show();
  if (!tileNode(id)) {
    [controls.search.value, controls.only.value, controls.side.value] = ["", "all", "front"];
    show();
  }
  const tile = tileNode(id);
  const fits = tile.offsetHeight < innerHeight - document.querySelector("header").offsetHeight - 40;
  tile.scrollIntoView({ block: fits ? "center" : "start" });
  tile.querySelector(".faces").focus({ preventScroll: true });
  const note = [...tile.querySelectorAll(".finding")].find((each) => each.dataset.id === findingId);
  note?.scrollIntoView({ block: "nearest" });
  note?.animate({ boxShadow: ["0 0 0 4px var(--tone)", "0 0 0 4px transparent"] }, 1800);
}
