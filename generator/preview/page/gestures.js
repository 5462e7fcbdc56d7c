// Dragging moves the picture. A pinch, a double click, or the wheel with Ctrl zooms it.

const WHEEL_PIXELS_TO_DOUBLE = 120;
const MOST_AT_ONCE = 40;

export function followGestures(stage, zoomBy) {
  const pointers = new Map();

  // A browser reports a pinch on a touchpad as the wheel with Ctrl.
  const onWheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = Math.min(MOST_AT_ONCE, Math.abs(event.deltaY) * (event.deltaMode ? MOST_AT_ONCE : 1));
    zoomBy(2 ** ((-Math.sign(event.deltaY) * pixels) / WHEEL_PIXELS_TO_DOUBLE), event.x, event.y);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
  stage.addEventListener("dblclick", ({ x, y, shiftKey }) => zoomBy(shiftKey ? 0.5 : 2, x, y));
  stage.addEventListener("dragstart", (event) => event.preventDefault());

  stage.addEventListener("pointerdown", ({ pointerId, button, x, y }) => {
    const { left, top } = stage.getBoundingClientRect();
    const isOnScrollbar = x - left > stage.clientWidth || y - top > stage.clientHeight;
    if (button || isOnScrollbar) return;
    pointers.set(pointerId, { x, y });
    stage.setPointerCapture(pointerId);
  });
  stage.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const before = pointers.get(pointerId);
    if (!before) return;
    const [, other] = [...pointers].find(([id]) => id !== pointerId) ?? [];
    pointers.set(pointerId, { x, y });
    stage.scrollBy((before.x - x) / pointers.size, (before.y - y) / pointers.size);
    if (!other) return;
    const apart = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    zoomBy(apart({ x, y }) / apart(before), (x + other.x) / 2, (y + other.y) / 2);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    stage.addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  }
}
