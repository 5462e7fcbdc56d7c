"""CSS in an SVG document: `style` attributes and style sheets."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from cssselect2 import ElementWrapper, Matcher, SelectorError, compile_selector_list

from generator.drawing.svg.values import COLOURED

# What a style sheet says of an element is kept among its attributes, in these namespaces.
_USUAL, _IMPORTANT = "{css}", "{css!}"
_ONLY_IN_CSS = ("marker", "mix-blend-mode", "isolation")
_SHORTHANDS = {"marker": ("marker-start", "marker-mid", "marker-end")}
_WIDE_COLOUR = re.compile(
    r"(color|color-mix|(ok)?l(ab|ch)|light-dark|device-cmyk)\(", re.IGNORECASE
)
_PLAIN_SELECTOR = re.compile(r"\s*[\w.#-]*\s*")


def properties(element: Element) -> dict[str, str]:
    """Its attributes, overruled by the style sheet and by its own `style`."""
    found = {key: value for key, value in element.items() if not key.startswith("{css")}
    for key in _ONLY_IN_CSS:
        found.pop(key, None)
    inline = _declarations(found["style"]) if "style" in found else {}
    sheet = {key: value for key, value in element.items() if key.startswith("{css")}
    for rank in (_USUAL, _IMPORTANT):
        for key, value in (*sheet.items(), *inline.items()):
            name = key.removeprefix(rank)
            if name != key and (name not in found or _is_understood(name, value)):
                found[name] = value
    return found


def _is_understood(name: str, value: str) -> bool:
    """Editors write a colour for every screen before one for wide screens only."""
    return not (name in COLOURED and _WIDE_COLOUR.match(value))


def apply_style_sheet(root: Element, css: str) -> None:
    matcher, is_plain = _style_sheet(css)
    if is_plain:
        for element in root.iter():
            name, classes = element.get("id", ""), element.get("class", "")
            element.attrib |= _declared_alone(matcher, element.tag, classes, name)
    else:
        wrappers = ElementWrapper.from_xml_root(root).iter_subtree()
        for wrapper in wrappers:
            wrapper.etree_element.attrib |= _declared(matcher, wrapper)


def _declarations(block: str) -> dict[str, str]:
    """Each name starts with its rank."""
    found: dict[str, str] = {}
    for part in tinycss2.parse_declaration_list(block, skip_comments=True):
        if part.type == "declaration":
            name = part.name if part.name.startswith("--") else part.lower_name
            value = tinycss2.serialize(part.value).strip()
            rank = _IMPORTANT if part.important else _USUAL
            for each in _SHORTHANDS.get(name, (name,)):
                if rank + each not in found or _is_understood(each, value):
                    found[rank + each] = value
    return found


@lru_cache(maxsize=16)
def _style_sheet(css: str) -> tuple[Any, bool]:
    """Its matcher, and whether no rule looks at an element's surroundings, as in Illustrator's."""
    matcher, selectors = Matcher(), []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        selectors += tinycss2.serialize(rule.prelude).split(",")
        declared = _declarations(tinycss2.serialize(rule.content))
        try:
            for selector in compile_selector_list(rule.prelude):
                matcher.add_selector(selector, declared)
        except (SelectorError, SyntaxError):
            continue  # Browsers and editors skip such a rule too.
    return matcher, all(map(_PLAIN_SELECTOR.fullmatch, selectors))


def _declared(matcher: Any, wrapper: Any) -> dict[str, str]:
    return {key: value for *_, rule in matcher.match(wrapper) for key, value in rule.items()}


@lru_cache(maxsize=4096)
def _declared_alone(matcher: Any, tag: str, classes: str, name: str) -> dict[str, str]:
    alone = Element(tag, {"class": classes, "id": name})
    return _declared(matcher, ElementWrapper.from_xml_root(alone))
