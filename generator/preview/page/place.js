// The reader's place among the tiles. It holds even if what lies above it grows or shrinks.

const tiles = () => [...document.querySelectorAll("main > :not([hidden]) .tile")];
const edge = () => Math.max(0, document.querySelector("header").getBoundingClientRect().bottom);

export const tileNode = (id) => tiles().find((tile) => tile.dataset.id === id);

// The tiles in sight, each with its distance from the heading. Any of them may be gone later.
export function placeNow() {
  const [top, place] = [edge(), []];
  for (const tile of scrollY ? tiles() : []) {
    const box = tile.getBoundingClientRect();
    if (box.top >= innerHeight) break;
    if (box.bottom > top) place.push([tile.dataset.id, box.top - top]);
  }
  return place;
}

function scrollToPlace(place) {
  const [id, distance] = place.find(([each]) => tileNode(each)) ?? [];
  if (id) scrollBy(0, tileNode(id).getBoundingClientRect().top - edge() - distance);
}

// Without a place, to the top.
export function returnTo(place) {
  scrollTo(0, 0);
  scrollToPlace(place ?? []);
}

// When the window's width changes, the tiles have already moved. So the place is noted beforehand.
let noted = { width: innerWidth, place: [] };
addEventListener("scroll", () => {
  if (innerWidth === noted.width) noted.place = placeNow();
});
addEventListener("resize", () => {
  if (innerWidth !== noted.width) scrollToPlace(noted.place);
  noted = { width: innerWidth, place: placeNow() };
});

export function keepingPlace(update) {
  const place = placeNow();
  update();
  scrollToPlace(place);
}
