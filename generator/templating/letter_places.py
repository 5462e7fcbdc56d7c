"""Finds text whose letters a drawing program placed for the `{{ … }}` that stood there."""

import re
from html import unescape

from generator.drawing.svg.text import JOINED

_TEXT = re.compile(
    r"<((?:svg:)?text)(\s[^<>]*+|)>((?:(?!</?(?:svg:)?text[\s>]).){0,20000})", re.DOTALL
)
_PLACED_TSPAN = re.compile(r"<(?:svg:)?tspan(?=[^<>]*\sx=)(?=[^<>]*\sy=)")
_BY_AN_EDITOR = re.compile(r"\s(transform|xml:space)=")
_AFFINITY = re.compile(r'\sx="[^"]*px "')
_INKSCAPE_KERNING = re.compile(r'\sdx="[^"\s]+\s+[^"\s]')
_X_LIST = re.compile(r'\sx="([^"]*)"[^<>]*>([^<>]*)')


def marked_joined(source: str) -> str:
    """A list that was written by hand is left alone: it is meant for the cell's letters."""

    def marked(found: re.Match[str]) -> str:
        whole, name, attributes, content = found[0], *found.groups()
        if "{{" not in content or JOINED in attributes:
            return whole
        # Illustrator and Figma place each tspan, and not the text.
        is_unplaced = not re.search(r"\sx=", attributes) and _BY_AN_EDITOR.search(attributes)
        is_split = is_unplaced and len(_PLACED_TSPAN.findall(content)) > 1
        is_kerned = "sodipodi:role" in content and _INKSCAPE_KERNING.search(whole)
        # What comes from a PDF has a position for each letter of the very text.
        is_listed = any(
            "{" not in listed and 1 < len(listed.replace(",", " ").split()) == len(unescape(text))
            for listed, text in _X_LIST.findall(whole)
        )
        if is_split or is_kerned or is_listed or _AFFINITY.search(content):
            return f'<{name} {JOINED}=""{attributes}>{content}'
        return whole

    return _TEXT.sub(marked, source)
