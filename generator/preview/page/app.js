// Follows the server's state, and shows the part of it that the controls ask for.

import { byId, element, keepInStep } from "./elements.js";
import { showBroken, showPanels, showStatus } from "./panels.js";
import { drawCloseUp, drawTile, pageTile, pieceTile } from "./tiles.js";

const controls = byId("controls").elements;
let state = null;
let pieces = new Map();
let changes = new Map();
let closeUpId = null;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function matcher() {
  const terms = folded(controls.search.value).split(/\s+/).filter(Boolean);
  const only = controls.only.value;
  return (piece, heading) => {
    if (only === "changed" && !changes.has(piece.id)) return false;
    if (only === "findings" && !piece.findings.length) return false;
    const words = terms.length ? folded(`${heading} ${piece.name} ${piece.words}`) : "";
    return terms.every((term) => words.includes(term));
  };
}

const tileOfPage = (page) => pageTile(page, page.pieces.some((id) => changes.has(id)));

function showPieces(matches) {
  const groups = state.kit.components.map(({ id, name, pieces: own }) => ({
    id,
    name,
    tiles: own
      .filter((piece) => matches(piece, name))
      .map((piece) => pieceTile(piece, controls.side.value, changes.get(piece.id)))
      .filter((tile) => tile.figures.length),
  }));
  keepInStep(byId("pieces"), groups.filter((group) => group.tiles.length), (node, group) => {
    if (!node.firstChild) node.append(element("h2"), element("div", "tiles"));
    node.className = `group of-${group.tiles[0].role}`;
    node.firstChild.textContent = group.name;
    keepInStep(node.lastChild, group.tiles, (child, tile) => drawTile(child, tile, openCloseUp));
  });
}

function showPages(matches) {
  const isWanted = (page) =>
    matches({ name: "", words: "", findings: [] }, page.name) ||
    page.pieces.some((id) => pieces.has(id) && matches(pieces.get(id), page.name));
  const tiles = state.kit.pages.filter(isWanted).map(tileOfPage);
  keepInStep(byId("pages"), tiles, (node, tile) => drawTile(node, tile, openCloseUp));
}

function show() {
  const view = controls.view.value;
  document.body.classList.toggle("guides", controls.guides.checked);
  byId("pieces").hidden = byId("sides").disabled = view !== "pieces";
  byId("pages").hidden = view !== "pages";
  if (!state?.kit) return;
  (view === "pieces" ? showPieces : showPages)(matcher());
  const wantsBacks = view === "pieces" && controls.side.value === "back";
  byId("nothing").hidden = byId(view).children.length > 0;
  byId("nothing").textContent = wantsBacks ? "There are no backs to show." : "Nothing matches.";
  if (byId("close-up").open) showCloseUp();
}

function showCloseUp() {
  const piece = pieces.get(closeUpId);
  const page = state.kit.pages.map(tileOfPage).find((tile) => tile.id === closeUpId);
  const tile = piece ? pieceTile(piece, "both", changes.get(piece.id)) : page;
  if (tile) keepInStep(byId("close-up-tile"), [tile], drawCloseUp);
  else byId("close-up").close();
}

function openCloseUp(id) {
  closeUpId = id;
  showCloseUp();
  byId("close-up").showModal();
}

function goTo(id) {
  const find = () => [...byId("pieces").querySelectorAll(".tile")].find((t) => t.dataset.id === id);
  controls.view.value = "pieces";
  show();
  if (!find()) {
    [controls.search.value, controls.only.value, controls.side.value] = ["", "all", "front"];
    show();
  }
  find().scrollIntoView({ block: "center" });
  find().firstChild.focus({ preventScroll: true });
}

// The first tile in sight stays where it is, even if what lies above it grows or shrinks.
function keepingPlace(update) {
  const edge = Math.max(0, document.querySelector("header").getBoundingClientRect().bottom);
  const tiles = scrollY ? [...byId(controls.view.value).querySelectorAll(".tile")] : [];
  const inSight = tiles
    .map((tile) => [tile, tile.getBoundingClientRect()])
    .filter(([, box]) => box.bottom > edge && box.top < innerHeight);
  update();
  const [tile, box] = inSight.find(([each]) => each.isConnected) ?? [];
  if (tile) scrollBy(0, tile.getBoundingClientRect().top - box.top);
}

function take(next) {
  state = next;
  showBroken(state);
  if (state.broken.length) showStatus(`Broken since ${state.time}`, "error");
  else showStatus(`Up to date at ${state.time}`, "live");
  if (!state.kit) return;
  pieces = new Map(state.kit.components.flatMap((each) => each.pieces).map((p) => [p.id, p]));
  changes = new Map((state.news ?? []).filter(({ id }) => id).map((each) => [each.id, each]));
  showPanels(state, pieces, goTo);
  show();
}

async function follow() {
  for (let known = ""; ; ) {
    const next = await fetch(`state?after=${known}`).then((reply) => reply.json()).catch(() => false);
    if (next) {
      known = next.version;
      if (next.isBusy) showStatus("Drawing your changes…", "");
      else keepingPlace(() => take(next));
    } else if (next === false) {
      known = "";
      showStatus("Stopped. Run pnp watch again.", "error");
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
}

byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("controls").addEventListener("input", ({ target }) => {
  if (target.name === "side" || target.name === "guides") return keepingPlace(show);
  show();
  if (getComputedStyle(document.querySelector("header")).position === "sticky") scrollTo(0, 0);
});
byId("close-up").addEventListener("click", ({ target }) => target.close?.());
show();
follow();
