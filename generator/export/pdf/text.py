"""Paints shaped text in embedded subsets of its fonts.

reportlab's own fonts take characters, not glyphs, and only TrueType outlines. So the fonts are
written here, as composite fonts with a table that leads from each glyph back to its characters.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from generator.export.pdf.file import PdfFile
from generator.geometry import MM_PER_PT
from generator.model.colour import channels
from generator.model.face import FontFile, Glyph, Run
from generator.typeset.typeface import EM, SLANT, THICKENING, typeface

# Undoes the millimetres and the downward y, so that the PDF states true sizes in points.
_TEXT_SPACE = f"{MM_PER_PT:.7f} 0 0 {-MM_PER_PT:.7f}"
_SLANTED_SPACE = f"{MM_PER_PT:.7f} 0 {SLANT * MM_PER_PT:.7f} {-MM_PER_PT:.7f}"
_RISE = re.compile(r"\{(.*?)\}")
_CMAP_BLOCK = 100
_NO_TEXT = "\u2060"  # For a glyph that maps to nothing, readers make up a character.


class TextPainter:
    def __init__(self) -> None:
        self._fonts: dict[FontFile, _EmbeddedFont] = {}

    def steps(self, runs: Iterable[Run], is_hidden: bool = False) -> str:
        """For a space of millimetres with y downwards."""
        steps = ["q BT 3 Tr" if is_hidden else "q BT"]
        chosen, colour = None, None
        for run in _with_spaces_joined(runs):
            if run.font not in self._fonts:
                self._fonts[run.font] = _EmbeddedFont(run.font, f"T{len(self._fonts)}")
            font = self._fonts[run.font]
            if chosen != (font.name, run.points):
                chosen = (font.name, run.points)
                steps.append(f"/{font.name} {run.points:.3f} Tf")
            if colour != run.colour:
                colour = run.colour
                steps.append(_fill(colour))
            space = _SLANTED_SPACE if run.font.slanted else _TEXT_SPACE
            step = f"{space} {run.x:.3f} {run.y:.3f} Tm[<{font.shown(run)}>]TJ"
            if run.font.thickened and not is_hidden:
                pen = f"{_fill(run.colour).upper()} {THICKENING * run.points * MM_PER_PT:.3f} w"
                step = f"{pen} 1 j 2 Tr {step} 0 Tr"
            steps.append(step)
        return "\n".join([*steps, "ET Q"]).replace("<>", " ") if chosen else ""

    def embed_fonts(self, file: PdfFile) -> None:
        """With the glyphs that were painted."""
        for font in self._fonts.values():
            file.name_font(font.name, font.embedded(file))


def _with_spaces_joined(runs: Iterable[Run]) -> list[Run]:
    """Readers drop a space that stands alone in its font, as between emoji or Korean words."""
    joined: list[Run] = []
    for run in runs:
        before = joined[-1] if run.text == " " and joined else None
        if before and (before.y, before.points) == (run.y, run.points):
            face, end = (
                typeface(before.font),
                before.x + before.advance * before.points * MM_PER_PT / EM,
            )
            if abs(end - run.x) < 0.01 and face.covers(" "):
                space = face.shape(" ")[0]._replace(advance=run.advance)
                joined[-1] = before._replace(glyphs=(*before.glyphs, space))
                continue
        joined.append(run)
    return joined


@lru_cache(maxsize=4096)
def _fill(colour: str) -> str:
    return "{:.4f} {:.4f} {:.4f} rg".format(*channels(colour))


class _EmbeddedFont:
    def __init__(self, font: FontFile, name: str) -> None:
        self.name = name
        self._font = font
        self._face = typeface(font)
        self._codes: dict[tuple[int, str], int] = {}
        self._written: dict[Glyph, str] = {}

    def shown(self, run: Run) -> str:
        """The inside of a TJ array."""
        shown = "".join([self._written.get(g) or self._write(g) for g in run.glyphs])
        if "{" in shown:
            return _RISE.sub(lambda rise: f"{float(rise[1]) * run.points / EM:.3f}", shown)
        return shown

    def _write(self, glyph: Glyph) -> str:
        # A glyph gets a code for each text that it stands for, but CFF has one code for a glyph.
        fresh = glyph.id if self._face.is_cff else len(self._codes) + 1
        written = f"{self._codes.setdefault((glyph.id, glyph.text), fresh):04x}"
        if glyph.dx:
            written = f">{-glyph.dx:g}<{written}"
        if back := self._face.advance(glyph.id) + glyph.dx - glyph.advance:
            written = f"{written}>{back:g}<"
        if glyph.dy:
            written = f">]TJ {{{glyph.dy}}} Ts[<{written}>]TJ 0 Ts[<"
        self._written[glyph] = written
        return written

    def embedded(self, pdf: PdfFile) -> str:
        glyphs = {code: glyph for glyph, code in reversed(self._codes.items())}
        glyphs = dict(sorted(glyphs.items()))
        subset = self._face.subset({glyph_id for glyph_id, _ in glyphs.values()})
        name = self._subset_name(subset.program)
        if self._face.is_cff:
            kind = "/Subtype/CIDFontType0"
            file = f"/FontFile3 {pdf.add_packed('/Subtype/CIDFontType0C', subset.program)}"
        else:
            ids = [0, *(subset.glyph_ids.get(glyph_id, 0) for glyph_id, _ in glyphs.values())]
            numbering = pdf.add_packed("", b"".join([id_.to_bytes(2) for id_ in ids]))
            kind = f"/Subtype/CIDFontType2/CIDToGIDMap {numbering}"
            file = f"/FontFile2 {pdf.add_packed(f'/Length1 {len(subset.program)}', subset.program)}"
        widths = [f"{code}[{self._face.advance(id_)}]" for code, (id_, _) in glyphs.items()]
        descendant = pdf.add(
            f"/Type/Font{kind}/BaseFont/{name}/W[{' '.join(widths)}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/FontDescriptor {pdf.add(self._descriptor(name) + file)}"
        )
        texts = pdf.add_packed("", _to_unicode({code: text for code, (_, text) in glyphs.items()}))
        return pdf.add(
            f"/Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant}]/ToUnicode {texts}"
        )

    def _subset_name(self, program: bytes) -> str:
        tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(program).digest()[:6])
        name = re.sub(r"[^A-Za-z0-9-]", "", self._face.postscript_name)[:60]
        return f"{tag}+{name or 'Font'}"

    def _descriptor(self, name: str) -> str:
        """Viewers draw from the font itself, and take these figures only to mark found text."""
        slant, stem = -11 if self._font.italic else 0, 140 if self._font.bold else 80
        return (
            f"/Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[-1000 -500 2500 1500]"
            f"/ItalicAngle {slant}/Ascent 780/Descent -220/CapHeight {self._face.cap_height}"
            f"/StemV {stem}"
        )


def _to_unicode(texts: dict[int, str]) -> bytes:
    pairs = [
        f"<{code:04x}> <{(text or _NO_TEXT).encode('utf-16-be', 'replace').hex()}>"
        for code, text in texts.items()
    ]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
    ]
    for start in range(0, len(pairs), _CMAP_BLOCK):
        block = pairs[start : start + _CMAP_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode("ascii")
