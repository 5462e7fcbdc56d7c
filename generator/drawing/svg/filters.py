"""Filters: which only cast a shadow, and where resvg would draw one otherwise than editors do."""

import math
from xml.etree.ElementTree import Element, SubElement

from generator.drawing.svg.document import Document, name_of
from generator.drawing.svg.resvg import IN_MILLIMETRES
from generator.drawing.svg.state import State
from generator.drawing.svg.understood import BLENDS
from generator.drawing.svg.values import find_numbers, reference

_BACKDROP = "BackgroundImage"
LIGHTINGS = ("feDiffuseLighting", "feSpecularLighting")

_SOURCE = "SourceGraphic"
_SUBREGION = frozenset(("x", "y", "width", "height"))
_BLURS = ("feGaussianBlur", "feDropShadow")


def _steps(effect: Element) -> list[Element]:
    return [step for step in effect if name_of(step).startswith("fe")]


def is_shadow(effect: Element) -> bool:
    """Whether it moves or blurs something, and its last step puts the object over that."""
    steps = _steps(effect)
    if {"feOffset", *_BLURS}.isdisjoint(map(name_of, steps)):
        return False
    last, name = steps[-1], name_of(steps[-1])
    if not _SUBREGION.isdisjoint(last.attrib):
        return False
    if name == "feDropShadow":
        return len(steps) == 1 and last.get("in", _SOURCE) == _SOURCE
    if name == "feMerge":
        return len(last) > 1 and last[-1].get("in") == _SOURCE
    is_over = last.get("mode", "normal") == "normal" and last.get("operator", "over") == "over"
    return name in ("feBlend", "feComposite") and is_over and last.get("in") == _SOURCE


def is_soft(shadow: Element) -> bool:
    return any(
        name_of(step) in _BLURS and _has_radius(step.get("stdDeviation", "")) for step in shadow
    )


def is_blur(effect: Element) -> bool:
    return len(_steps(effect)) == 1 and not is_shadow(effect) and is_soft(effect)


def is_blur_function(value: str) -> bool:
    return value.startswith("blur(") and value.count("(") == 1 and _has_radius(value)


def _has_radius(text: str) -> bool:
    return min(map(float, find_numbers(text)), default=0) > 0


def filter_of(state: State, document: Document) -> Element | None:
    """If the element has just one, and that is a `<filter>`."""
    link = reference(state.own.get("filter", ""))
    effect = document.find(link[0]) if link and not link[1] else None
    return effect if effect is not None and name_of(effect) == "filter" else None


def blend_mode(state: State, document: Document) -> str:
    """Empty for the usual one. Inkscape used to save it as the last step of a filter."""
    mode, effect = state.own.get("mix-blend-mode", ""), filter_of(state, document)
    for last in _steps(effect)[-1:] if effect is not None else ():
        mode = last.get("mode", "") if last.get("in2") == _BACKDROP else mode
    return mode if mode in BLENDS else ""


def mend(step: Element, mm: float) -> None:
    """Changes the copy of a filter's step, in which a unit is `mm` long."""
    if step.tag == "feBlend" and step.get("in2") == _BACKDROP:
        step.tag = "feOffset"  # The blending is done outside the filter.
    elif step.tag == "feDisplacementMap":
        # resvg 0.48 multiplies by the scale twice.
        step.set("scale", repr(math.sqrt(abs(_number(step, "scale", 0)))))
    elif step.tag in LIGHTINGS:
        # resvg takes this height in pixels, so a bevel would flatten as the print gets finer.
        step.set("surfaceScale", f"{IN_MILLIMETRES}{_number(step, 'surfaceScale', 1) * mm:.6f}")


def _number(step: Element, key: str, default: float) -> float:
    return float([*find_numbers(step.get(key, "")), default][0])


def leave_object_out(effect: Element) -> None:
    """Changes a copy of a filter that `is_shadow`."""
    last = effect[-1]
    if last.tag == "feMerge":
        del last[-1]
    elif last.tag != "feDropShadow":
        last.tag, last.attrib = (
            "feOffset",
            {"in": last.attrib["in2"]} if "in2" in last.attrib else {},
        )
    else:
        last.tag, looks = "feFlood", last.attrib
        blur = {"in": "SourceAlpha", "stdDeviation": looks.get("stdDeviation", "2")}
        last.set("result", "colour")
        SubElement(effect, "feGaussianBlur", blur)
        SubElement(effect, "feOffset", dx=looks.get("dx", "2"), dy=looks.get("dy", "2"))
        SubElement(effect, "feComposite", {"in": "colour", "operator": "in"})
