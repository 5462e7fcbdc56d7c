// Lays over each picture of the close-up the part that is in view, drawn pixel for pixel.

import { element } from "./elements.js";

const AT_REST = 120;
let timer = 0;

export function sharpenSoon(stage) {
  clearTimeout(timer);
  timer = setTimeout(() => stage.querySelectorAll(".figure").forEach((each) => sharpen(each, stage)), AT_REST);
}

function sharpen(figure, stage) {
  const [box, view] = [figure.firstChild, stage].map((each) => each.getBoundingClientRect());
  const inPixels = (length) => Math.round(length * devicePixelRatio);
  const [across, down] = [box.width, box.height].map(inPixels);
  const [left, top] = [view.left - box.left, view.top - box.top].map((each) => Math.max(0, inPixels(each)));
  const width = Math.min(across, inPixels(view.right - box.left)) - left;
  const height = Math.min(down, inPixels(view.bottom - box.top)) - top;
  const address = `details/${[figure.dataset.image, across, left, top, width, height].join("-")}.png`;
  if (width <= 0 || height <= 0 || figure.wanted === address) return;
  figure.wanted = address;

  const detail = element("img", "detail");
  detail.alt = "";
  // In shares of the figure's width, so that it grows along until the next one has come.
  const whole = figure.getBoundingClientRect();
  const share = (pixels, offset = 0) => `${(100 * (pixels / devicePixelRatio + offset)) / whole.width}cqw`;
  Object.assign(detail.style, {
    left: share(left, box.left - whole.left),
    top: share(top, box.top - whole.top),
    width: share(width),
    height: share(height),
  });
  detail.onload = () => {
    if (figure.wanted !== address) return;
    figure.querySelector(".detail")?.remove();
    figure.firstChild.after(detail);
  };
  detail.src = address;
}
