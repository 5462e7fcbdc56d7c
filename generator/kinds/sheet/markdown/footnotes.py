"""Footnotes, numbered as they are met and printed at the end of the sheet."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from generator.diagnostics import Finding, Place, did_you_mean, error
from generator.kinds.sheet.blocks import Blocks, Group, ListBlock, ListItem, Rule
from generator.typeset.style import Span


class Footnotes:
    def __init__(self) -> None:
        self._numbers: dict[str, tuple[int, Place]] = {}
        self._texts: dict[str, list[Callable[[], Blocks]]] = defaultdict(list)

    def number(self, label: str, place: Place) -> int:
        return self._numbers.setdefault(label.casefold(), (len(self._numbers) + 1, place))[0]

    def define(self, label: str, read: Callable[[], Blocks]) -> None:
        """It is read last, so that the footnotes within it are numbered last."""
        self._texts[label.casefold()].append(read)

    def blocks(self, findings: list[Finding]) -> Blocks:
        """Those that nothing refers to follow the others, without a number."""
        items, done = [], set[str]()

        def left(labels: Iterable[str]) -> list[str]:
            return [label for label in labels if label not in done]

        while waiting := left(self._numbers) or left(self._texts):
            for label in waiting:
                done.add(label)
                number, place = self._numbers.get(label, (0, Place()))
                if label not in self._texts:
                    message = f"The footnote [^{label}] has no text."
                    remedy = (
                        f'Add a line "[^{label}]: its text", or write \\[^{label}] to print it.'
                    )
                    hint = did_you_mean(label, self._texts.keys() - self._numbers.keys(), remedy)
                    findings.append(error("missing-footnote", message, place, hint, label))
                    continue
                blocks = tuple(block for read in self._texts[label] for block in read())
                items.append(ListItem(Span(str(number)) if number else None, blocks))
        return (Rule(), Group("small", (ListBlock(tuple(items), tight=True),))) if items else ()
