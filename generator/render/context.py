"""What all drawings of one kit share: fonts, pictures, and the findings made so far."""

from collections.abc import Callable, Hashable, Mapping

from generator.diagnostics import Finding, KitError, Place
from generator.drawing.fault_marks import missing_mark
from generator.drawing.pictures import DrawDocument, Pictures
from generator.drawing.svg.state import State
from generator.geometry import Box
from generator.model.face import Layer, Text
from generator.model.kit import Kit
from generator.model.piece import Piece
from generator.model.reads import Reads, noted, remembered
from generator.model.views import Cell
from generator.render.keywords import keywords_of, name_in
from generator.render.markup_checks import MarkupChecker
from generator.render.text_style import Families
from generator.templating.cells import Source
from generator.templating.row_names import RowNames
from generator.templating.rule_names import RuleNames
from generator.typeset.fonts import FontBook
from generator.typeset.keywords import Keywords
from generator.typeset.markup import parse_markup
from generator.typeset.style import Span
from generator.typeset.textbox import TextBlock

_NOWHERE = Place()


class RenderContext:
    def __init__(
        self,
        kit: Kit,
        fonts: FontBook,
        findings: list[Finding],
        draw: DrawDocument,
        embedded: Mapping[str, str],
        rule_names: RuleNames,
    ) -> None:
        self.fonts = fonts
        self.embedded = embedded
        self.families = Families(kit, fonts)
        self.pictures = Pictures(kit, self.report, draw)
        self.row_names, self._rule_names = RowNames(kit), rule_names
        self._drawn: dict[Hashable, tuple[list[Layer], Reads]] = {}
        self._met: set[int] = set()
        self.roots: dict[Hashable, State] = {}
        """Kept, so that a deck works out its frame once: that halves the time for an ornate one."""
        self.faults = 0
        """Counts what was reported, and what was not because it had been before."""
        self._kit, self._facts = kit, kit.facts
        self._markup_checker = MarkupChecker(kit, self.row_names, rule_names)
        self._findings = findings
        self._reported: set[Hashable] = set()
        self.keywords = Keywords({})
        self.titles = [kit.settings.title, *(c.heading for c in kit.settings.components.values())]

    def read_keywords(self) -> None:
        """Only once `draw` works, since a keyword's icon may have to be drawn to be measured."""
        self.keywords = keywords_of(self._kit, self.pictures, self.report)

    def report(self, finding: Finding, once_for: Hashable = None) -> None:
        """A fault of a template is told once, however many pieces show it."""
        self.faults += 1
        key = finding if once_for is None else (finding.code, once_for)
        if key not in self._reported:
            self._reported.add(key)
            self._findings.append(finding)

    def reused(self, key: Hashable, draw: Callable[[], list[Layer]]) -> list[Layer]:
        """Texts and icons recur in a deck, and reusing them saves a sixth of its time.

        Most texts are a card's own, so one is only kept when it comes a second time.
        """
        if (mark := hash(key)) not in self._met:
            self._met.add(mark)
            return draw()
        faults_before = self.faults
        layers = remembered(self._drawn, key, draw)
        if self.faults != faults_before:
            self._drawn.pop(key, None)  # Each piece that has the fault must meet it.
        return layers

    def or_marked(self, draw: Callable[[], list[Layer]], box: Box, place: Place) -> list[Layer]:
        """What `draw` gives, or else its findings and a crossed box."""
        try:
            return draw()
        except KitError as problem:
            for finding in problem.findings:
                self.report(finding if finding.place.file else finding._replace(place=place))
            return [missing_mark(box)]

    def icon(self, name: str, box: Box, colour: str, place: Place) -> list[Layer]:
        return self.or_marked(lambda: self.pictures.icon(name, box, colour, place), box, place)

    def spans(self, text: str, place: Place = _NOWHERE) -> tuple[Span, ...]:
        origin = text if isinstance(text, Cell) else place
        text = self.row_names.filled(text)
        if place.file:
            self.check_markup(text, origin)
        text = self._rule_names.filled(text)
        spans = parse_markup(noted(text), self._facts, self.pictures.icon_names, place)
        if not (isinstance(origin, Cell) and self.keywords.occur_in(spans)):
            return spans
        name = name_in(self.row_names.row_with(origin), self._kit)
        return tuple(self.keywords.styled(spans, name, is_on_it=False))

    def plain_name(self, piece: Piece | None) -> str:
        """A card's name, if it has a keyword. It is no rule, so it takes no keyword's style."""
        is_card = piece and piece.on_table == "card"
        return piece.name if piece and is_card and self.keywords.may_occur_in(piece.name) else ""

    def check_markup(self, text: str, origin: Place | Source | Cell) -> None:
        """Reports braces, brackets and tags that are unlikely to print what was meant."""
        if "{" in text or "[[" in text or "<" in text or "&" in text:
            for finding, once_for in self._markup_checker.findings(text, origin):
                self.report(finding, once_for)

    def text_layers(self, block: TextBlock, place: Place) -> list[Layer]:
        layers: list[Layer] = [Text(block.runs)] if block.runs else []
        for name, box, colour in block.icons:
            layers += self.icon(name, box, colour, place)
        return layers
