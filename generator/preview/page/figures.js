// A picture of a face or a page, with its guides on top. Lengths are millimetres.

import { element } from "./elements.js";

const PICTURE_SIDES = [200, 400, 800, 1600, 3200];
const SVG = "http://www.w3.org/2000/svg";

// `earlier` is an <img> to use again: it keeps its old picture, faded, until the new one has come.
export function figure({ image, size: [width, height], guides }, pixelsPerMm, name, earlier) {
  const needed = Math.max(width, height) * pixelsPerMm * Math.max(devicePixelRatio, 1.4);
  const side = PICTURE_SIDES.find((each) => each >= needed) ?? PICTURE_SIDES.at(-1);
  const picture = earlier ?? element("img");
  picture.loading = "lazy";
  if (earlier) picture.fetchPriority = "high";
  picture.alt = name;
  const address = `pictures/${image}-${side}.png`;
  if (picture.getAttribute("src") !== address) {
    picture.className = "waiting";
    picture.onload = () => (picture.className = "");
    picture.src = address;
  }
  const made = element("span", "figure", picture, overlay(width, height, guides));
  made.dataset.image = image;
  made.style.width = `${width * pixelsPerMm}px`;
  made.style.aspectRatio = `${width} / ${height}`;
  return made;
}

function overlay(width, height, guides) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const [kind, shown] of [["trim", guides], ["safe", guides.filter((each) => each.safe)]]) {
    if (!shown.length) continue;
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("class", kind);
    path.setAttribute("d", shown.map((g) => outline(g, kind === "safe" ? g.safe : 0)).join(""));
    svg.append(path);
  }
  return svg;
}

function outline({ box: [left, top, width, height], shape, turn }, inset) {
  const [x, y] = [left + width / 2, top + height / 2];
  const [rx, ry] = [width / 2 - inset, height / 2 - inset];
  if (shape === "round") {
    return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
  }
  let corners = [[-rx, -ry], [rx, -ry], [rx, ry], [-rx, ry]];
  if (shape === "hex") {
    const flat = turn % 180 ? rx : ry;
    const tip = (turn % 180 ? height / width : width / height) * flat;
    corners = [[-1, 0], [-0.5, -1], [0.5, -1], [1, 0], [0.5, 1], [-0.5, 1]]
      .map(([along, across]) => [along * tip, across * flat])
      .map((corner) => (turn % 180 ? corner.reverse() : corner));
  }
  return `M${corners.map(([dx, dy]) => `${x + dx} ${y + dy}`).join("L")}Z`;
}
