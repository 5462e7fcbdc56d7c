"""What the vector route draws, what it leaves to resvg, and what neither of them can draw."""

from generator.drawing.svg.state import SHAPES, State
from generator.model.face import Path

GROUPS = frozenset(("g", "a", "svg", "switch"))
TEXTS = frozenset(("text", "flowRoot"))
DRAWN = SHAPES | GROUPS | TEXTS | {"use", "image", "foreignObject"}
GRADIENTS = frozenset(("linearGradient", "radialGradient"))
DEFINITIONS = GRADIENTS | {"symbol", "clipPath", "mask", "pattern", "marker", "filter"}
UNSEEN = DEFINITIONS | {
    *("defs", "title", "desc", "metadata", "style", "script", "font", "font-face", "hatch", "stop"),
    *("meshgradient", "solidcolor", "color-profile", "cursor", "view", "set", "animate"),
    *("animateColor", "animateMotion", "animateTransform"),
}
BLENDS = {
    *("multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hue"),
    *("hard-light", "soft-light", "difference", "exclusion", "saturation", "color", "luminosity"),
}
MARKERS = ("marker-start", "marker-mid", "marker-end")

_VECTOR_LOOKS = {
    **dict.fromkeys(MARKERS, ("none",)),
    "fill-rule": ("nonzero", "evenodd"),
    "stroke-linecap": ("butt", "round", "square"),
    "stroke-linejoin": ("miter", "round", "bevel"),
    "paint-order": (
        *("normal", "fill", "fill stroke", "fill stroke markers", "fill markers stroke"),
        *("stroke", "stroke fill", "stroke fill markers", "stroke markers fill", "stroke markers"),
        *("markers", "markers fill stroke", "markers stroke fill", "markers stroke"),
    ),
}


class NotUnderstoodError(Exception):
    """The element goes to resvg."""


def is_vector_shape(state: State, path: Path) -> bool:
    """Apart from its paints."""
    looks = state.looks
    if any(looks.get(key, known[0]) not in known for key, known in _VECTOR_LOOKS.items()):
        return False
    cap = looks.get("stroke-linecap", "butt")
    if cap == "square" and looks.get("stroke-dasharray", "none") != "none":
        return False
    return cap == "butt" or not _has_dot(path)


def _has_dot(path: Path) -> bool:
    """PDF viewers disagree on the ends of a line that has no length."""
    start: tuple[float, ...] = ()
    is_dot = False
    for command, values in (*path.segments, ("M", ())):
        if command == "M":
            if is_dot:
                return True
            start, has_moved = values, False
        else:
            has_moved = has_moved or values != start * (len(values) // 2)
            is_dot = not has_moved
    return False


def undrawable(state: State) -> tuple[str, str] | None:
    """Words for what neither route can draw, and its property."""
    own = state.own
    if "mix-blend-mode" in state.effects and own["mix-blend-mode"].startswith("plus-"):
        return f'The blend mode "{own["mix-blend-mode"]}"', "mix-blend-mode"
    if "clip-path" in state.effects and "url" not in own["clip-path"]:
        return f'The clip "{own["clip-path"][:80]}"', "clip-path"
    if "mask" in state.effects and "url" not in own["mask"]:
        return f'The mask "{own["mask"][:80]}"', "mask"
    if own.get("transform-box", "view-box") != "view-box" and "transform" in own:
        return "A transform about the object's own box", "transform-box"
    if "pathLength" in own and state.looks.get("stroke-dasharray", "none") != "none":
        return "Dashes measured by pathLength", "pathLength"
    if state.name not in TEXTS:
        for key in ("rotate", "scale", "translate", "backdrop-filter"):
            if own.get(key, "none") != "none":
                return f'The property "{key}"', key
    return None
