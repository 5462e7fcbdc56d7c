"""The measures that a deck's cards share, kept from an earlier build for as long as they serve.

Without that, an edit to one card could send the whole deck back to the printer.
"""

ONE_MORE_DIGIT = 1.55
"""How much a number is squeezed before its place grows on every card."""
_MOST = 1000


class SharedMeasures:
    def __init__(self, earlier: object = None) -> None:
        """`earlier` is what a manifest has stored of `taken`, and may be anything."""
        stored = earlier.items() if isinstance(earlier, dict) else ()
        self.earlier: dict[str, float] = {
            name: value
            for name, value in stored
            if isinstance(value, int | float) and 0 <= value < _MOST
        }
        self.taken: dict[str, float] = {}

    def choice(self, name: str, usual: float) -> float:
        """One that any card can live with."""
        self.taken[name] = self.earlier.get(name, usual)
        return self.taken[name]

    def room(self, name: str, wanted: float, squeeze: float = 1) -> float:
        """The earlier room, if what wants more can shrink into it by `squeeze`."""
        before = self.earlier.get(name, 0)
        self.taken[name] = before if wanted <= squeeze * before else wanted
        return self.taken[name]
