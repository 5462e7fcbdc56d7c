"""What reading a drawing can find wrong. The caller words it, and knows whom to blame."""

from typing import Protocol

from generator.drawing.svg.values import BadValueError


class Faults(Protocol):
    def unsupported(self, what: str, word: str, hint: str) -> None:
        """`word` finds the line in the file."""

    def bad_value(self, problem: BadValueError, is_art: bool = False) -> bool:
        """Whether to draw the element all the same, as an editor does. Only art can be."""

    def unknown_element(self, name: str, hint: str) -> None: ...
    def broken_link(self, target: str) -> None: ...
    def blank_colour(self) -> None: ...
    def loose_text(self, text: str) -> None: ...
