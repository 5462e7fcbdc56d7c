"""A key that names either a template or a picture for the whole face."""

from collections.abc import Mapping

from generator.diagnostics import Finding, warning
from generator.drawing.piece_fit import fit_of, misfit
from generator.geometry import Box, Size
from generator.kinds.picture_faces import FACE, Placed, is_picture_back
from generator.model.kit import Kit
from generator.model.piece import Templated
from generator.model.views import Cell
from generator.render.measuring import Measures

_MOST_CROPPED = 0.12


def template_or_picture(
    file: Cell,
    size: Size,
    values: Mapping[str, object],
    kit: Kit,
    findings: list[Finding],
    is_pattern: bool = False,
) -> Templated:
    """A picture covers the face. One that would lose much is fitted whole, unless `is_pattern`."""
    if not is_picture_back(file):
        return Templated(str(file), values, file.place)
    measure = Measures(kit).of(file)
    fit = measure and fit_of(measure, size)
    bleed = fit.bleed if fit and not fit.is_turned else 0
    area = Box(0, 0, *size).grown(bleed)
    covers = is_pattern or not measure or misfit(measure.view.size, area.size) <= _MOST_CROPPED
    if measure and not covers:
        shape = f"{measure.view.width:g} × {measure.view.height:g}"
        message = f'"{file}" is {shape} but has {size} to fill, so it is scaled to fit.'
        hint = "Crop or extend it to that shape."
        findings.append(warning("picture-shape", message, file.place, hint, str(file)))
    return Templated(FACE, {**values, "picture": Placed(file, area, covers, None)}, file.place)
