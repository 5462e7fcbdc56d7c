"""Computed drawing as SVG text. The only module that knows svgwrite, which is unmaintained.

Keyword arguments are SVG attributes with `_` for `-`: `stroke_width=0.2`, `data_box="0 0 9 9"`.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from importlib import import_module
from types import ModuleType
from typing import Any

from generator.geometry import MM_PER_PT, Box, Point, Size

Attribute = str | float

_VALIDATORS = "svgwrite.validator2"


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    """A length to the micrometre, without trailing zeros."""
    return f"{value:z.3f}".rstrip("0").rstrip(".")


def path_data(points: Iterable[Point], closed: bool = False) -> str:
    steps = "L".join([f"{number(x)} {number(y)}" for x, y in points])
    return f"M{steps}Z" if closed else f"M{steps}"


def _written(attributes: dict[str, Attribute]) -> dict[str, str]:
    return {key: v if isinstance(v, str) else number(v) for key, v in attributes.items()}


def element(name: str, text: str = "", **attributes: Attribute) -> str:
    """For the marks that every page has, which should not wait for svgwrite to load."""
    pairs = (f' {key.replace("_", "-")}="{escape(v)}"' for key, v in _written(attributes).items())
    return f"<{name}{''.join(pairs)}>{escape(text)}</{name}>"


def drawing_of(elements: Iterable[str], size: Size) -> str:
    width, height = map(number, size)
    page = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{"".join(elements)}</svg>'


class _LateValidator:
    """Stands for one of svgwrite's validators, and loads it when it is first asked something."""

    def __init__(self, profile: str, debug: bool = True) -> None:
        self._wanted = profile, debug

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(import_module(_VALIDATORS).get_validator(*self._wanted), name)


def _svgwrite() -> ModuleType:
    """Two thirds of its import go on validators, which a drawing with `debug=False` never asks."""
    if "svgwrite" not in sys.modules:
        sys.modules[_VALIDATORS] = stand_in = ModuleType(_VALIDATORS)
        vars(stand_in)["get_validator"] = _LateValidator
        try:
            import_module("svgwrite")
        finally:
            del sys.modules[_VALIDATORS]
    return sys.modules["svgwrite"]


class Sketch:
    """A drawing whose unit is the millimetre."""

    def __init__(self, size: Size) -> None:
        width, height = number(size.width), number(size.height)
        self._drawing = _svgwrite().Drawing(
            size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
        )
        self._open_groups: list[Any] = [self._drawing]

    @contextmanager
    def group(self, **attributes: Attribute) -> Iterator[None]:
        self._open_groups.append(self._add(self._drawing.g(**_written(attributes))))
        yield
        self._open_groups.pop()

    def path(self, data: str, **attributes: Attribute) -> None:
        self._add(self._drawing.path(data, **_written(attributes)))

    def line(self, start: Point, end: Point, **attributes: Attribute) -> None:
        self.path(path_data((start, end)), **{"fill": "none", **attributes})

    def rect(self, box: Box, **attributes: Attribute) -> None:
        x, y, width, height = map(number, box)
        self._add(self._drawing.rect((x, y), (width, height), **_written(attributes)))

    def circle(self, centre: Point, radius: float, **attributes: Attribute) -> None:
        at = tuple(map(number, centre))
        self._add(self._drawing.circle(at, number(radius), **_written(attributes)))

    def text(self, text: str, at: Point, points: float, **attributes: Attribute) -> None:
        written = _written({"font_size": points * MM_PER_PT, **attributes})
        self._add(self._drawing.text(text, tuple(map(number, at)), **written))

    def image(self, href: str, box: Box, **attributes: Attribute) -> None:
        """`href` is a file of the kit, or `icon:NAME`."""
        x, y, width, height = map(number, box)
        self._add(self._drawing.image(href, (x, y), (width, height), **_written(attributes)))

    def svg(self) -> str:
        return str(self._drawing.tostring())

    def _add(self, element: Any) -> Any:
        return self._open_groups[-1].add(element)
