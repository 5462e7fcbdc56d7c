"""What a person at the browser would see."""

import io

from PIL import Image

# Nothing lies over its corners, and they are inside the window.
_IS_IN_SIGHT = """(node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
  return corners.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
}"""


def tile_of(page, name):
    names = page.locator(".name").and_(page.get_by_text(name, exact=True))
    return page.locator("main > :not([hidden]) .tile").filter(has=names)


def is_in_sight(part):
    return part.evaluate(_IS_IN_SIGHT)


def scroll_to(part):
    part.evaluate("(node) => node.scrollIntoView({block: 'center'})")
    next_frame(part.page)


def next_frame(page):
    """By then the page has heard of any scrolling or resizing."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def resize(page, width, height=680):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("([w, h]) => innerWidth == w && innerHeight == h", arg=[width, height])
    next_frame(page)


def screenshot(part):
    return Image.open(io.BytesIO(part.screenshot())).convert("RGB")
