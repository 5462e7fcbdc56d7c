"""CSS in an SVG document: `style` attributes and style sheets."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)


@lru_cache(maxsize=4096)
def declarations(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in _COMMENT.sub("", style).split(";"))
    return {
        name.strip().lower(): value.replace("!important", "").strip()
        for name, colon, value in pairs
        if colon
    }


@lru_cache(maxsize=16)
def _matcher(css: str) -> Any:
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule":
            continue
        parts = _COMMENT.sub("", tinycss2.serialize(rule.content)).split(";")
        usual = ";".join(part for part in parts if "!important" not in part)
        important = ";".join(part for part in parts if "!important" in part)
        try:
            for selector in cssselect2.compile_selector_list(rule.prelude):
                matcher.add_selector(selector, (usual, important))
        except (cssselect2.SelectorError, SyntaxError):
            continue  # Browsers and editors skip such a rule too.
    return matcher


def _declared(css: str, wrapper: Any) -> tuple[str, str]:
    """What goes before an element's own style, and what after."""
    matches = [payload for *_, payload in _matcher(css).match(wrapper)]
    return ";".join(usual for usual, _ in matches), ";".join(urgent for _, urgent in matches)


@lru_cache(maxsize=4096)
def _declared_alone(css: str, tag: str, classes: str, name: str) -> tuple[str, str]:
    from cssselect2 import ElementWrapper

    return _declared(
        css, ElementWrapper.from_xml_root(Element(tag, {"class": classes, "id": name}))
    )


def apply_style_sheet(elements: list[Element], css: str) -> None:
    """Works the rules into the `style` of a document's elements, of which the root comes first."""
    from cssselect2 import ElementWrapper

    if _has_only_plain_selectors(css):
        found = [_declared_alone(css, e.tag, e.get("class", ""), e.get("id", "")) for e in elements]
    else:
        found = [
            _declared(css, w) for w in ElementWrapper.from_xml_root(elements[0]).iter_subtree()
        ]
    for element, (usual, important) in zip(elements, found, strict=True):
        if usual or important:
            element.set("style", f"{usual};{element.get('style', '')};{important}")


@lru_cache(maxsize=16)
def _has_only_plain_selectors(css: str) -> bool:
    """Illustrator's rules name a class, and so need no look at an element's surroundings."""
    heads = (rule.partition("{")[0] for rule in _COMMENT.sub("", css).split("}"))
    return all(re.fullmatch(r"[\w.#-]*", s.strip()) for head in heads for s in head.split(","))
