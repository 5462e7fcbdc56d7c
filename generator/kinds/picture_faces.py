"""Pictures that are whole sides of cards or counters: backs, and finished faces."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from generator.diagnostics import Finding, counted, note, warning
from generator.drawing.piece_fit import Fit, Measure, Side, fit_of, lies_across, quarter_turn
from generator.geometry import Box, Matrix, Size
from generator.load.picture_files import is_address, is_picture_name
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.piece import Templated
from generator.model.views import Cell
from generator.render.measuring import Measures

FACE = "bundled/pictures/face.svg"
_LEAST_COVERAGE = 0.6
"""A round or hexagonal piece covers more of its picture, and a cut-out figure less."""

Beside = Literal["nothing", "names", "more"]
"""What the bundled template would print beside the pictures."""


class Placed(NamedTuple):
    """`picture` in the template."""

    file: Cell
    box: Box
    covers: bool
    turn: Matrix | None


def is_picture_back(back: str) -> bool:
    """A whole SVG file is a template."""
    return is_picture_name(back) and (is_address(back) or not back.lower().endswith(".svg"))


class PictureFaces:
    def __init__(self, kit: Kit, spec: CutComponent, findings: list[Finding]) -> None:
        self._spec, self._findings = spec, findings
        self._table = kit.tables[spec.table]
        self._measures = Measures(kit)

    @property
    def are_settled(self) -> bool:
        """Whether they are finished faces, whatever they look like."""
        return (self._spec.faces or ("finished" if self._table.is_folder else "")) == "finished"

    def typical(self, files: Sequence[str], beside: Beside) -> Measure | None:
        """Of the commonest size. None if they cannot be finished faces."""
        if self._spec.faces == "framed":
            return None
        # Illustrations are many and large, and one is enough for a note.
        looked_at = files[:1] if beside == "more" and not self.are_settled else files
        measures = [measure for file in looked_at if (measure := self._measures.of(file))]
        sizes = Counter(measure.view.size for measure in measures)
        return max(measures, key=lambda measure: sizes[measure.view.size], default=None)

    def are_finished(self, files: Sequence[Cell], size: Size, beside: Beside) -> bool:
        """Whether the pictures are the pieces. A note tells of each choice that may be wrong."""
        spec = self._spec
        if not files or spec.faces == "framed":
            return False
        if self.are_settled:
            self._tell(files, size, "")
            return True
        fits = [self._fit(file, size) for file in (files[:1] if beside == "more" else files)]
        is_measured = 2 * sum(bool(f and f.certainty == "size") for f in fits) >= len(fits)
        # Any square has the shape of a square piece, and most illustrations are square.
        shape_tells = beside == "nothing" or size.width != size.height
        has_shape = shape_tells and 2 * sum(map(bool, fits)) >= len(fits)
        if beside != "more" and (is_measured or has_shape):
            is_sure = is_measured and beside == "nothing"
            if is_sure or self._measures.coverage(files[0]) >= _LEAST_COVERAGE:
                names = ", without their names" if beside == "names" else ""
                self._tell(files, size, names)
                return True
        if is_measured:
            message = f'"{files[0]}" has the size of a whole piece, but prints inside the frame.'
            hint = f"If the pictures are the finished faces: {spec.setting('faces', 'finished')}."
            self._findings.append(note("framed-faces", message, files[0].place, hint))
        return False

    def _tell(self, files: Sequence[Cell], size: Size, more: str) -> None:
        spec = self._spec
        if spec.faces and spec.states("size"):
            return
        bleeds = Counter(fit.bleed for file in files if (fit := self._fit(file, size)))
        bleed = max(bleeds, key=bleeds.__getitem__, default=0)
        message = f"Took {counted(len(files), 'picture')} as finished faces of {size}{more}."
        message += f" Their outer {bleed:g} mm are bleed." if bleed else ""
        hints = (
            [] if spec.states("size") else [f"For another size: {spec.setting('size', '70x120')}."]
        )
        if not self.are_settled:
            hints.append(f"If they are illustrations: {spec.setting('faces', 'framed')}.")
        self._findings.append(note("finished-faces", message, self._table.place, "\n".join(hints)))

    def front(self, file: Cell, size: Size, values: Mapping[str, object]) -> Templated:
        """One of another shape loses nothing, as it may have words to its edge."""
        measure = self._measures.of(file)
        if measure and not self._fit(file, size):
            shape = f"{measure.view.width:g} × {measure.view.height:g}"
            message = f'"{file}" is {shape} but the piece is {size}, so it is scaled to fit.'
            hint = "Crop or extend it to the shape of the piece, or change the size."
            self._findings.append(warning("picture-shape", message, file.place, hint, str(file)))
        return Templated(FACE, {**values, "picture": self._placed(file, size, "front")}, file.place)

    def back(self, file: Cell, size: Size) -> Templated:
        """One of another shape covers the piece and its bleed."""
        return Templated(FACE, {"picture": self._placed(file, size, "back")}, file.place)

    def _fit(self, file: str, size: Size) -> Fit | None:
        measure = self._measures.of(file)
        return measure and fit_of(measure, size, self._spec.bleed, self._spec.picture_bleed)

    def _placed(self, file: Cell, size: Size, side: Side) -> Placed:
        measure, fit = self._measures.of(file), self._fit(file, size)
        is_turned = measure is not None and lies_across(measure.view.size, size)
        bleed = fit.bleed if fit else self._spec.bleed if side == "back" else 0
        box = Box(0, 0, *(size.turned() if is_turned else size)).grown(bleed)
        turn = quarter_turn(size, side) if is_turned else None
        return Placed(file, box, bool(fit) or side == "back", turn)
