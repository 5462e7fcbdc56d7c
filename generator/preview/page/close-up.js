// One piece or print sheet over the whole window, and the steps to the next and the previous.

import { byId, findingNote, keepInStep } from "./elements.js";
import { tileNode } from "./place.js";
import { showOnStage, stagePlace, startStage, STEP, zoomBack, zoomBy } from "./stage.js";

const dialog = byId("close-up");
let gallery = null;
let shownId = null;
// Where it stood among the tiles. A piece that is removed, or no longer matches, leaves a gap there.
let position = 0;

export const closeUpPlace = () => (dialog.open ? { id: shownId, ...stagePlace() } : null);

export function followRename(successor) {
  shownId &&= successor(shownId);
}

export function openCloseUp(id, place = {}) {
  if (!gallery.tileById(id)) return;
  shownId = id;
  if (!dialog.open) dialog.showModal();
  showCloseUp(place);
}

// Without a `place`, the zoom and the scrolling stay.
export function showCloseUp(place) {
  if (!dialog.open) return;
  const tile = gallery.tileById(shownId);
  const tiles = gallery.shownTiles();
  const at = tiles.findIndex((each) => each.id === shownId);
  position = at < 0 ? Math.floor(position - 0.5) + 0.5 : at;
  byId("position").textContent = at < 0 ? "" : `${at + 1} of ${tiles.length}`;
  // Not `disabled`, which would take the keyboard's focus from the button.
  byId("previous").ariaDisabled = !neighbour(-1);
  byId("next").ariaDisabled = !neighbour(1);
  byId("gone").hidden = Boolean(tile);
  byId("gone").textContent = "This is no longer in the kit.";
  if (tile) {
    byId("close-up-name").textContent = tile.name;
    byId("close-up-detail").textContent = [tile.aside, tile.detail].filter(Boolean).join(" · ");
  }
  keepInStep(byId("close-up-findings"), tile?.findings ?? [], (node, finding) => {
    node.replaceChildren(findingNote(finding));
  });
  showOnStage(tile, place);
}

function neighbour(direction) {
  return gallery.shownTiles()[direction > 0 ? Math.floor(position + 1) : Math.ceil(position - 1)];
}

function step(direction) {
  if (neighbour(direction)) openCloseUp(neighbour(direction).id);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const stage = byId("stage");
  // When the picture is wider than the window, the arrows are for moving about in it.
  const arrows = stage.scrollWidth > stage.clientWidth ? {} : { arrowleft: "previous", arrowright: "next" };
  const keys = { ...arrows, p: "previous", n: "next", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-back" };
  const button = keys[event.key.toLowerCase()];
  if (button) {
    event.preventDefault();
    byId(button).click();
  } else if (/^(Arrow|Page|Home|End)/.test(event.key)) stage.focus();
}

// `source` has the gallery's `tileById` and `shownTiles`.
export function startCloseUp(source) {
  gallery = source;
  startStage();
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("zoom-in").onclick = () => zoomBy(STEP);
  byId("zoom-out").onclick = () => zoomBy(1 / STEP);
  byId("zoom-back").onclick = zoomBack;
  byId("close").onclick = () => dialog.close();
  dialog.addEventListener("keydown", onKey);
  dialog.addEventListener("close", () => {
    if (dialog.open || document.activeElement === byId("panel")) return;
    const faces = tileNode(shownId)?.querySelector(".faces");
    faces?.focus({ preventScroll: true });
    const box = faces?.getBoundingClientRect();
    const top = document.querySelector("header").offsetHeight;
    if (box && (box.bottom < top || box.top > innerHeight)) faces.scrollIntoView({ block: "center" });
  });
}
