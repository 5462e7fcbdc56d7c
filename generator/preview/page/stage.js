// The close-up's pictures: how large they are, and which part of them is in view.

import { byId } from "./elements.js";
import { figure } from "./figures.js";
import { followGestures } from "./gestures.js";
import { sharpenSoon } from "./sharpen.js";
import { tileScale } from "./tiles.js";

export const STEP = Math.SQRT2;
// These four are pixels per millimetre.
const TRUE_SIZE = 96 / 25.4;
const FOR_READING = 4.2;
const LARGEST_AT_FIRST = 16;
const LARGEST = 48;
// Pixels around and between the pictures, as in style.css.
const MARGIN = 8;

const stage = byId("stage");
const spread = byId("spread");
let tile = null;
let drawnFrom = "";
// As a multiple of the size that it opens at, so that it follows the window.
let zoom = 1;
let scale = 1;

export const stagePlace = () => ({ zoom, left: stage.scrollLeft, top: stage.scrollTop });

// The scale that it opens at, the scale that shows all of it, and whether its faces lie in a row.
function fitting() {
  const [across, down] = [stage.clientWidth - 2 * MARGIN, stage.clientHeight - 2 * MARGIN];
  const sizes = tile.figures.map((each) => each.size);
  const [width, height] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
  const [asTile, fullWidth] = [tileScale(tile.role, width), across / width];
  const whole = Math.min(LARGEST_AT_FIRST, fullWidth, down / height);
  if (tile.role === "document" || tile.role === "page") {
    return { first: Math.min(FOR_READING, fullWidth), whole };
  }
  const inRow = Math.min(whole, (across - MARGIN * (sizes.length - 1)) / sizes.length / width);
  if (inRow >= asTile) return { first: inRow, whole: inRow, isRow: true };
  return { first: whole >= asTile ? whole : Math.min(fullWidth, 1.5 * asTile), whole };
}

function layOut() {
  const { first, whole, isRow } = fitting();
  const least = Math.min(whole, first);
  scale = Math.min(LARGEST, Math.max(least, first * zoom));
  zoom = scale / first;
  spread.className = `as-${tile.role} ${isRow ? "row" : ""}`;
  const content = JSON.stringify([tile.figures, tile.name, first]);
  if (content !== drawnFrom) {
    const earlier = spread.querySelectorAll(".figure > img:first-child");
    spread.replaceChildren(...tile.figures.map((each, at) => figure(each, first, tile.name, earlier[at])));
    drawnFrom = content;
  }
  tile.figures.forEach(({ size: [width] }, at) => {
    spread.children[at].style.width = `${Math.floor(width * scale * devicePixelRatio + 1e-6) / devicePixelRatio}px`;
  });
  byId("zoom-back").textContent = `${Math.round((100 * scale) / TRUE_SIZE)}%`;
  byId("zoom-in").ariaDisabled = scale >= LARGEST;
  byId("zoom-out").ariaDisabled = scale <= least * 1.0001;
  sharpenSoon(stage);
}

// The spot of the picture that is at (x, y) in the window stays there.
function holding(change, x, y) {
  const figures = [...spread.children].map((each) => each.getBoundingClientRect());
  const at = Math.max(0, figures.findLastIndex((box) => box.left <= x && box.top <= y));
  change();
  const [before, after] = [figures[at], spread.children[at]?.getBoundingClientRect()];
  if (!before || !after) return;
  const grown = after.width / before.width;
  stage.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
}

function holdingTheCorner(change) {
  const { left, top } = stage.getBoundingClientRect();
  const [wasAtLeft, wasAtTop] = [!stage.scrollLeft, !stage.scrollTop];
  holding(change, left, top);
  stage.scrollTo(wasAtLeft ? 0 : stage.scrollLeft, wasAtTop ? 0 : stage.scrollTop);
}

export function showOnStage(next, place) {
  tile = next;
  if (place || !tile) {
    spread.replaceChildren();
    drawnFrom = "";
  }
  if (!tile) return;
  if (!place) return holdingTheCorner(layOut);
  zoom = place.zoom ?? 1;
  layOut();
  stage.scrollTo(place.left ?? 0, place.top ?? 0);
  if (place.face) spread.children[place.face].scrollIntoView();
}

export function zoomBy(factor, x, y) {
  if (!tile) return;
  const box = stage.getBoundingClientRect();
  zoom *= factor;
  holding(layOut, x ?? box.left + stage.clientWidth / 2, y ?? box.top + stage.clientHeight / 2);
}

export const zoomBack = () => zoomBy(1 / zoom);

export function startStage() {
  followGestures(stage, zoomBy);
  stage.addEventListener("scroll", () => sharpenSoon(stage));
  new ResizeObserver(() => tile && stage.clientWidth && holdingTheCorner(layOut)).observe(stage);
}
