"""CSS in an SVG document: `style` attributes and style sheets."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from cssselect2 import ElementWrapper, Matcher, SelectorError, compile_selector_list

# What a style sheet says of an element is kept among its attributes, in these namespaces.
_USUAL, _IMPORTANT = "{css}", "{css!}"
_PLAIN_SELECTOR = re.compile(r"\s*[\w.#-]*\s*")


def properties(element: Element) -> dict[str, str]:
    """Its attributes, overruled by the style sheet and by its own `style`."""
    usual, important = (
        {key.removeprefix(rank): value for key, value in element.items() if key.startswith(rank)}
        for rank in (_USUAL, _IMPORTANT)
    )
    own = _declarations(element.attrib["style"]) if "style" in element.attrib else []
    return element.attrib | usual | {name: value for name, value, _ in own} | important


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


def _declarations(block: str) -> list[tuple[str, str, bool]]:
    """The name and value of each, and whether it is important."""
    parts = tinycss2.parse_declaration_list(block, skip_comments=True)
    found = (part for part in parts if part.type == "declaration")
    return [(d.lower_name, tinycss2.serialize(d.value).strip(), d.important) for d in found]


@lru_cache(maxsize=16)
def _style_sheet(css: str) -> tuple[Any, bool]:
    """Its matcher, and whether no rule looks at an element's surroundings, as in Illustrator's."""
    matcher, selectors = Matcher(), []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        selectors += tinycss2.serialize(rule.prelude).split(",")
        declared = {
            (_IMPORTANT if is_important else _USUAL) + name: value
            for name, value, is_important in _declarations(tinycss2.serialize(rule.content))
        }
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
