"""Finds what an element of SVG text asks for and does not get."""

from collections.abc import Iterator, Sequence

from generator.drawing.svg.state import State
from generator.render.text_paint import RULES
from generator.render.text_style import BASELINES, VARIANT_KEYS, VARIANTS, settings
from generator.typeset.typeface import Typeface

_CASES = ("uppercase", "lowercase", "capitalize")
_OF_TEXT = (
    *("text-", "font-", "shape-", "glyph-", "word-", "letter-", "line-", "hyphens", "kerning"),
    *("-webkit-text-", "writing-mode", "unicode-bidi", "method", "dominant-", "alignment-"),
)
_ON_WHOLE_TEXT = ("filter", "mask", "clip-path", "mix-blend-mode")
_DRAWN = {
    *("font-family", "font-size", "font-weight", "font-style", "font-feature-settings"),
    *("text-anchor", "text-align", "text-align-last", "text-indent", "text-shadow"),
    *("text-decoration-color", "line-height", "letter-spacing", "word-spacing"),
    *("shape-inside", "shape-subtract", "shape-padding", "shape-margin"),
    # These make no difference on paper, or only to vertical text.
    *("text-rendering", "shape-rendering", "font-smooth", "font-optical-sizing"),
    *("text-orientation", "glyph-orientation-vertical", "font-variation-settings"),
}
_USUAL = {"none", "normal", "auto", "inherit", "initial", "unset", "0", "0px", "0deg"}
_KNOWN = {
    **dict.fromkeys(VARIANT_KEYS, VARIANTS.keys()),
    **dict.fromkeys(("text-decoration", "text-decoration-line"), (*RULES, "solid")),
    **dict.fromkeys(
        ("dominant-baseline", "alignment-baseline"), (*BASELINES, "alphabetic", "baseline")
    ),
    "text-decoration-style": ("solid",),
    "text-transform": _CASES,
    "text-overflow": ("clip",),
    "text-justify": ("inter-word",),
    "font-stretch": ("100%",),
    "writing-mode": ("lr", "lr-tb", "rl", "rl-tb", "horizontal-tb"),
    "unicode-bidi": ("embed", "isolate", "plaintext"),
    "hyphens": ("manual",),
    "method": ("align",),
}
_AS_PATHS = "Remove it. If the text is the same on every piece, you can convert it to paths."
_OWN_FONT = "Put the file of that style of the font in the kit, and name it under [fonts]."


def undrawn(nest: Sequence[State], face: Typeface, wraps: bool) -> Iterator[tuple[str, str, str]]:
    """For each: words for it, its name in the file, and the remedy."""
    stated = {key: value for state in nest for key, value in state.own.items()} | nest[-1].looks
    for key, value in stated.items():
        if key in _DRAWN or not key.startswith(_OF_TEXT):
            continue
        if all(word in _USUAL or word in _KNOWN.get(key, ()) for word in value.split()):
            continue
        if key == "writing-mode":
            yield "Vertical writing", key, _AS_PATHS
        elif key != "font-stretch":
            yield f'"{key}: {value[:40]}"', key, _AS_PATHS
        elif face.is_usual_width:
            yield f'"{key}: {value[:40]}"', key, _OWN_FONT
    for axis, value_on_it in settings(stated.get("font-variation-settings", "")).items():
        if axis not in ("wght", "opsz") and face.axes.get(axis, value_on_it) != value_on_it:
            yield f'A variable font\'s "{axis}" of {value_on_it:g}', axis, _OWN_FONT
    if stated.get("stroke", "none") != "none" and stated.get("vector-effect", "none") != "none":
        yield "An outline on text that does not scale", "vector-effect", "Give it a usual width."
    if wraps and "textLength" in stated:
        yield "A textLength on text that wraps", "textLength", 'Use "text-align: justify".'
    if wraps and any(state.name == "textPath" for state in nest):
        yield "A curve inside a text box", "<textPath", "Remove the box: text shrinks to its curve."
    for state in nest[1:]:
        for key in _ON_WHOLE_TEXT:
            if state.own.get(key, "none") not in _USUAL:
                yield f"A {key} on a part of a text", key, "Set it on the whole <text>."
