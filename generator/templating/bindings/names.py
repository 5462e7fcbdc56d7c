"""Reads an object's name, as each editor writes it, into bindings such as `text: cost`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

WORDS = ("text", "image", "fill", "stroke", "if", "repeat")
NAME_ATTRIBUTES = {
    "inkscape:label": "{http://www.inkscape.org/namespaces/inkscape}label",
    "data-name": "data-name",
    "serif:id": "{http://www.serif.com/}id",
    "id": "id",
}
"""An object's name is the first of these that it has."""
HAS_NAMES = re.compile(r"(?:label|data-name|id)\s*=")
MAY_BIND = re.compile(r"""(?:label|data-name|id)\s*=\s*["'][^<"]{0,200}?(?::|_x3[aA]_)""")

_LONGEST_NAME = 300
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{2,5})_|_")
_COPY = re.compile(r"(?:[ _](?:copy|kopie|copie|copia)(?:[ _]\d+)?)+$", re.IGNORECASE)
_UNIQUE_ID = re.compile(r"(?:_\d+_?|-\d+)$")
# Inkscape makes underscores of the "; " in an id.
_NEXT_PART = re.compile(rf";(?=\s*(?:[^\W\d]+\s*:|$))|  (?=(?:{'|'.join(WORDS)}):)")
_PART = re.compile(r"\s*([^\W\d]+)\s*:\s*(.*?)\s*", re.DOTALL)


class Part(NamedTuple):
    """`fill: colour | ink` has the word `fill`, the subject `colour` and one option."""

    word: str
    subject: str
    options: tuple[str, ...]


def name_of_object(element: Element) -> tuple[str, str]:
    """The attribute that holds it, and the name as it stands there."""
    named = ((key, element.get(full, "")) for key, full in NAME_ATTRIBUTES.items())
    return next(((key, name) for key, name in named if name.strip()), ("id", ""))


def spellings(element: Element) -> list[str]:
    """What may have been typed: the name as it stands, and less the ending of a copy."""
    key, name = name_of_object(element)
    if not 0 < len(name) <= _LONGEST_NAME:
        return []
    names = [name]
    if key == "id":
        names = list(map(_decoded, (name, _UNIQUE_ID.sub("", name))))
    names.append(_COPY.sub("", names[-1].strip()))
    return list(dict.fromkeys(names))


def readings(element: Element) -> list[list[Part]]:
    """What the name may mean, in each of its spellings."""
    return [parts for name in spellings(element) if (parts := list(parts_of(name)))]


def nameable(column: str) -> str:
    """With spaces for the signs that part a name, or that would start Jinja."""
    return " ".join(re.sub("[;|{]", " ", column).split())


def as_id(name: str) -> str:
    """As Illustrator would write it, which any editor keeps."""
    return re.sub(r"[^A-Za-z0-9:. ]", lambda c: f"_x{ord(c[0]):02X}_", name).replace(" ", "_")


def _decoded(name: str) -> str:
    """Illustrator writes `_` for a space and `_x3B_` for a sign; Figma each byte of a letter."""
    with suppress(UnicodeError):
        name = name.encode("latin-1").decode()
    name = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", name)
    return name.encode(errors="replace").decode()


def parts_of(name: str) -> Iterator[Part]:
    for part in _NEXT_PART.split(name):
        if found := _PART.fullmatch(part):
            subject, *options = (" ".join(each.split()) for each in found[2].split("|"))
            yield Part(found[1], subject, tuple(option.lower() for option in options))
