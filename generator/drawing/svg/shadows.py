"""Tells a filter that only lays a shadow under its object, which can then stay vectors."""

from xml.etree.ElementTree import Element, SubElement

from generator.drawing.svg.document import name_of
from generator.drawing.svg.values import find_numbers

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
