"""One font file: its glyphs, their shapes and its subsets. The only module that knows HarfBuzz."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partialmethod
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from generator.model.face import FontFile, Glyph
from generator.typeset.style import Features, Lettering

EM = 1000
"""Glyphs are measured in thousandths of the type size."""
THICKENING = 0.03
"""In type sizes: how much wider the strokes of a thickened font are."""
SLANT = 0.2

NO_LIGATURES: Features = (("liga", 0), ("clig", 0))

_PLAIN = Lettering()
_WORD_SEPARATORS = (" ", "\u00a0")
_USUAL_CAP_HEIGHT = 680
_OUTLINES = {"glyf", "CFF ", "CFF2"}
_COLOUR = {"COLR", "CBDT", "sbix", "SVG "}
_glyph = lru_cache(maxsize=4096, typed=True)(Glyph)
"""Words share their glyphs, which is quicker than making each, and spares memory."""


class Subset(NamedTuple):
    program: bytes
    """A TrueType file, or a bare CFF table."""
    glyph_ids: dict[int, int]
    """From the whole font's to the subset's. A CFF subset keeps them."""


@dataclass(frozen=True, eq=False)
class FontEntry:
    """What a font says of itself, which is quick to read."""

    path: str
    number: int
    digest: str
    family: str
    weight: float
    has_weights: bool
    is_upright: bool
    """Neither slanted nor narrow nor wide."""
    code_pages: int
    characters: Container[int]


def fonts_in_file(path: Path) -> Iterator[FontEntry]:
    """Those with plain outlines. A damaged or unreadable file has none."""
    try:
        blob = hb.Blob.from_file_path(path)
    except (hb.HarfBuzzError, UnicodeError):
        return
    names, styles = hb.OTNameIdPredefined, hb.StyleTag
    for number in range(hb.Face(blob).count):
        face = hb.Face(blob, number)
        tables, style = set(face.table_tags), hb.Font(face).get_style_value
        if tables & _OUTLINES and not tables & _COLOUR:
            family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY)
            identity = face.reference_table("head").data + face.reference_table("name").data
            yield FontEntry(
                str(path),
                number,
                sha256(identity).hexdigest()[:16],
                family or path.stem,
                style(styles.WEIGHT),
                any(axis.tag == "wght" for axis in face.axis_infos),
                not style(styles.ITALIC) and style(styles.WIDTH) == 100,
                int.from_bytes(face.reference_table("OS/2").data[78:82]),
                face.unicodes,
            )


class Typeface:
    def __init__(self, data: bytes, bold: bool = False, number: int = 0) -> None:
        self._face = hb.Face(hb.Blob(data), number)
        self._tables = set(self._face.table_tags)
        self._font = hb.Font(self._face)
        self._font.scale = (EM, EM)
        # A variable font's own default may be its thinnest weight.
        self._weight = 700 if bold else 400
        self.has_weights = any(axis.tag == "wght" for axis in self._face.axis_infos)
        if self.has_weights:
            self._font.set_variations({"wght": self._weight})
        capital = self._font.get_nominal_glyph(ord("H"))
        extents = self._font.get_glyph_extents(capital) if capital else None
        self.cap_height: int = (extents and extents.y_bearing) or _USUAL_CAP_HEIGHT

    @property
    def is_cff(self) -> bool:
        return "glyf" not in self._tables

    @property
    def is_usable(self) -> bool:
        """Whether the file is whole, and has outlines that a PDF can hold."""
        outlines = self._tables & _OUTLINES
        glyphs = map(self._font.get_nominal_glyph, self._face.unicodes)
        drawn = next((glyph for glyph in glyphs if glyph and self.outline(glyph)), None)
        try:
            return bool(outlines and drawn and self.subset({drawn}).program)
        except RuntimeError:
            return False

    @property
    def forbids_embedding(self) -> bool:
        rights = self._face.reference_table("OS/2").data[8:10]
        return int.from_bytes(rights) & 0xF == 2

    @property
    def postscript_name(self) -> str:
        return self._face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""

    @cached_property
    def features(self) -> frozenset[str]:
        return frozenset(self._face.get_language_feature_tags("GSUB"))

    @cached_property
    def reach(self) -> tuple[int, int]:
        """Above and below the baseline."""
        extents = self._font.get_font_extents("ltr")
        return extents.ascender, -extents.descender

    @cached_property
    def ascent(self) -> float:
        """The share of the type size that lies above the baseline, as Inkscape takes it."""
        table = self._face.reference_table("OS/2").data
        stated = [abs(int.from_bytes(table[at : at + 2], signed=True)) for at in (68, 70)]
        above, below = stated if any(stated) else self.reach
        return above / ((above + below) or 1)

    @property
    def is_usual_width(self) -> bool:
        return bool(self._font.get_style_value(hb.StyleTag.WIDTH) == 100)

    @property
    def axes(self) -> dict[str, float]:
        """Those of a variable font, each with its default."""
        return {axis.tag: axis.default_value for axis in self._face.axis_infos}

    def covers(self, text: str) -> bool:
        return all(map(self._font.get_nominal_glyph, map(ord, text)))

    def advance(self, glyph_id: int) -> int:
        """Without kerning."""
        return int(self._font.get_glyph_h_advance(glyph_id))

    @lru_cache(maxsize=16384)  # noqa: B019 - `typeface` keeps each one anyway.
    def shape(
        self, text: str, right_to_left: bool = False, lettering: Lettering = _PLAIN
    ) -> tuple[Glyph, ...]:
        """The glyphs from left to right, kerned and spaced."""
        spacing, word_spacing, wanted = lettering
        features = dict((*(NO_LIGATURES if spacing else ()), *wanted))
        # Old-style figures are hard to tell apart on a counter.
        features.setdefault("lnum", not features.get("onum"))
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = "und"  # Otherwise the computer's locale would choose letter forms.
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, features)
        infos = buffer.glyph_infos
        if not infos:
            return ()
        clusters = [info.cluster for info in infos]
        texts = _shared_out(text, clusters, right_to_left)
        glyphs = tuple(
            _glyph(info.codepoint, own, at.x_advance and at.x_advance + spacing, *at.position[:2])
            for info, own, at in zip(infos, texts, buffer.glyph_positions, strict=True)
        )
        return with_wider_spaces(glyphs, word_spacing) if word_spacing else glyphs

    def outline(self, glyph_id: int, thickened: bool = False, slanted: bool = False) -> str:
        """SVG path data in thousandths of the type size, from the baseline, y downwards."""
        pen, font = _PathPen(), self._font
        if thickened or slanted:
            font = hb.Font(font)
            font.synthetic_bold = (THICKENING * thickened, THICKENING * thickened, True)
            font.synthetic_slant = SLANT * slanted
        font.draw_glyph_with_pen(glyph_id, pen)
        return "".join(pen.steps)

    def subset(self, glyph_ids: set[int]) -> Subset:
        wanted = hb.SubsetInput()
        wanted.glyph_set.update(glyph_ids)
        flags = hb.SubsetFlags
        chosen = flags.NOTDEF_OUTLINE | flags.NO_HINTING | flags.NO_LAYOUT_CLOSURE
        if self.is_cff:
            chosen |= flags.RETAIN_GIDS | flags.CFF_IDENTITY_CHARSET | flags.DOWNGRADE_CFF2
        wanted.flags = chosen
        for table in (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"STAT", b"COLR", b"CPAL"):
            wanted.drop_table_tag_set.add(int.from_bytes(table))
        if self._face.has_var_data:
            wanted.pin_all_axes_to_default(self._face)
        if self.has_weights:
            wanted.pin_axis_location(self._face, "wght", self._weight)
        plan = hb.SubsetPlan(self._face, wanted)
        face = plan.execute()
        whole = face.blob
        program = hb.Face(whole).reference_table("CFF ") if self.is_cff else whole
        return Subset(program.data, dict(plan.old_to_new_glyph_mapping.items()))


def is_space(glyph: Glyph) -> bool:
    return glyph.text in _WORD_SEPARATORS


def with_wider_spaces(glyphs: tuple[Glyph, ...], by: float) -> tuple[Glyph, ...]:
    return tuple([g._replace(advance=g.advance + by) if is_space(g) else g for g in glyphs])


def _shared_out(whole: str, clusters: list[int], right_to_left: bool) -> list[str]:
    """The text of each glyph. Where a cluster has several, each takes a letter while any last."""
    if clusters == list(range(len(whole))):
        return list(whole)
    starts = sorted(set(clusters))
    letters = {a: whole[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)}
    texts: list[str] = []
    for cluster, glyphs in groupby(clusters):
        text, last = letters[cluster], len(list(glyphs)) - 1
        shares = [*(text[index : index + 1] for index in range(last)), text[last:]]
        texts += reversed(shares) if right_to_left else shares
    return texts


class _PathPen:
    def __init__(self) -> None:
        self.steps: list[str] = []

    def _step(self, command: str, *points: tuple[float, float]) -> None:
        pairs = (f"{round(x, 1):g} {0 - round(y, 1):g}" for x, y in points)
        self.steps.append(command + " ".join(pairs))

    moveTo = partialmethod(_step, "M")
    lineTo = partialmethod(_step, "L")
    qCurveTo = partialmethod(_step, "Q")
    curveTo = partialmethod(_step, "C")
    closePath = partialmethod(_step, "Z")


@lru_cache(maxsize=64)  # Opening the font for each word would double a build's time.
def typeface(font: FontFile) -> Typeface:
    return Typeface(Path(font.path).read_bytes(), font.bold, font.number)
