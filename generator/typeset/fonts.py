"""The fonts that a kit can use: its own, the bundled ones, and last those of the computer."""

import re
import unicodedata
from functools import cache, cached_property, partial
from hashlib import sha256
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, warning
from generator.geometry import MM_PER_PT
from generator.load.files import kit_path, read_bytes
from generator.model.face import FontFile
from generator.model.kit import FontFiles, Kit, Theme
from generator.model.names import fold
from generator.resources import FONTS
from generator.typeset.computer_fonts import ComputerFonts
from generator.typeset.language import KitLanguage, has_cjk
from generator.typeset.style import Style
from generator.typeset.typeface import EM, Typeface, typeface
from generator.typeset.words import FIRST_EMOJI, Choice, Shaper, TextLook, is_invisible

SYMBOLS = "DejaVu Sans"
MONOSPACE = "DejaVu Sans Mono"
EMOJI = "Noto Emoji"
_MORE_SYMBOLS = (EMOJI, "Noto Sans Symbols", "Noto Sans Symbols 2")

Cut = tuple[bool, bool]
"""Bold, italic."""
_CUTS: dict[str, Cut] = {
    "regular": (False, False),
    "bold": (True, False),
    "italic": (False, True),
    "bold_italic": (True, True),
}
_BUNDLED = {
    Theme.text_font: tuple(_CUTS),
    Theme.heading_font: tuple(_CUTS),
    SYMBOLS: ("regular", "bold"),
    **dict.fromkeys((MONOSPACE, *_MORE_SYMBOLS), ("regular",)),
}
_EMOJI = re.compile(f"[{FIRST_EMOJI}-\U0001faff\u20e3⚪⚫]|[\u2190-\u2bff]\ufe0f?\u200d.")
# Control codes, and those that mean something else in each font.
_NEVER_THE_COMPUTERS = ("Cc", "Cn", "Co", "Cs")


class FontBook:
    def __init__(self, kit: Kit, findings: list[Finding]) -> None:
        self.language = KitLanguage(kit)
        self._settings = kit.settings
        self._own: dict[str, dict[Cut, FontFile]] = {}
        self._names = {fold(name): name for name in _BUNDLED}
        self._shapers: dict[tuple[str, Cut, TextLook, str, bool], Shaper] = {}
        """Kept for the words that each remembers."""
        for name, files in kit.settings.fonts.items():
            cuts = _read_family(kit.root, name, files, findings)
            if _CUTS["regular"] in cuts:
                self._own[name] = cuts
                self._names[fold(name)] = name
            else:  # Reported once, here, and not again at each use.
                self._names.setdefault(fold(name), Theme.text_font)
        self._offered = sorted({*self._own, *_BUNDLED.keys() - _MORE_SYMBOLS})
        theme = kit.settings.theme

        def chosen(family: str, key: str, default: str) -> str:
            if not self.has_family(family):
                findings.append(self.unknown_font(family, theme.place(key)))
            return self._names.get(fold(family), default)

        text = chosen(theme.text_font, "text_font", Theme.text_font)
        heading = chosen(theme.heading_font, "heading_font", Theme.heading_font)
        self._fallbacks = [chosen(name, "fallback_fonts", text) for name in theme.fallback_fonts]
        self._fallbacks += [Theme.text_font, *self._own, SYMBOLS, *_MORE_SYMBOLS]
        generic = {"sans-serif": Theme.text_font, "serif": Theme.heading_font}
        self._names = {**generic, "monospace": MONOSPACE, **self._names}
        self._names |= {"text": text, "heading": heading}

    def has_family(self, name: str) -> bool:
        return fold(name) in self._names

    def is_own(self, family: str) -> bool:
        return family in self._own

    def place(self, family: str) -> Place:
        """Where the kit declares the family."""
        files = self._settings.fonts.get(family)
        return files.place() if files else Place(self._settings.origin.file)

    def unknown_font(self, family: str, place: Place) -> Finding:
        remedy = (
            f'Put its TTF or OTF file in the kit and name it under [fonts."{family}"], '
            f"or use one of: {', '.join(self._offered)}."
        )
        hint = did_you_mean(family, self._offered, remedy)
        return error("unknown-font", f'The kit has no font "{family}".', place, hint, family)

    def width(self, text: str, style: Style) -> float:
        """Of the longest line of `text`, in millimetres."""
        look = TextLook(style.colour, lettering=style.lettering)
        shaper = self.shaper(style.family, (style.bold, style.italic), look, text)
        lines = map(shaper.words, text.split("\n"))
        widths = (sum(w.advance for w in words[:-1]) + words[-1].width for words in lines if words)
        return max(widths, default=0) * style.points * MM_PER_PT / EM

    def face(self, style: Style) -> Typeface:
        shaper = self.shaper(style.family, (style.bold, style.italic), TextLook(style.colour))
        return typeface(shaper.font)

    def shaper(
        self, family: str, cut: Cut, look: TextLook, text: str = "", is_stressed: bool = False
    ) -> Shaper:
        """An unknown family is set in the text font; the caller reports it.

        `text` tells the language. Stressed words must stand out, even in a font of one style.
        """
        region = self.language.region_of(text)
        key = (family, cut, look, region, is_stressed)
        if key not in self._shapers:
            first = self._names.get(fold(family), self._names["text"])
            chain = [self._nearest(name, cut) for name in dict.fromkeys([first, *self._fallbacks])]
            stress = cut if is_stressed else _CUTS["regular"]
            choose = partial(self._choice, chain, region, cut[0], stress)
            self._shapers[key] = Shaper(_imitating(chain[0], stress), choose, look)
        return self._shapers[key]

    def _choice(
        self, chain: list[FontFile], region: str, bold: bool, stress: Cut, letter: str
    ) -> Choice:
        visible = "".join(c for c in letter if not is_invisible(c))
        forms = (visible, unicodedata.normalize("NFC", visible))
        if _EMOJI.search(letter):
            # The text fonts have a few emoji, in another manner, and cannot join them.
            chain = sorted(chain, key=lambda f: not (self.is_own(f.family) or f.family == EMOJI))
        font = next((f for f in chain if any(map(typeface(f).covers, forms))), None)
        # This one's sign for a missing character is a plain box. Odd spaces need no glyph.
        boxes, lent = self._nearest(SYMBOLS, (bold, False)), None
        is_lacking = font is None and not all(glyph.id for glyph in typeface(boxes).shape(letter))
        if is_lacking and visible and unicodedata.category(visible[0]) not in _NEVER_THE_COMPUTERS:
            lent = self._computer.font_for(forms[1], region if has_cjk(visible[0]) else "", bold)
        font = font or lent or boxes
        is_picture = font.family in _MORE_SYMBOLS or unicodedata.category(letter[0]) == "So"
        return Choice(font if is_picture else _imitating(font, stress), lent is not None)

    @cached_property
    def _computer(self) -> ComputerFonts:
        """It reads every font of the computer, which most kits never need."""
        return ComputerFonts()

    def _nearest(self, family: str, cut: Cut) -> FontFile:
        cuts = self._own.get(family) or _bundled_family(family)
        bold, italic = cut
        choices = (cut, (bold, False), (False, italic), _CUTS["regular"])
        return next(cuts[choice] for choice in choices if choice in cuts)


def _imitating(font: FontFile, cut: Cut) -> FontFile:
    thickened, slanted = cut[0] and not font.bold, cut[1] and not font.italic
    digest = font.digest + " thickened" * thickened + " slanted" * slanted
    return font._replace(digest=digest, thickened=thickened, slanted=slanted)


@cache  # Each colour of text asks again: a twentieth of the time for a deck of many colours.
def _bundled_family(family: str) -> dict[Cut, FontFile]:
    cuts = {}
    for key in _BUNDLED[family]:
        path = FONTS / f"{family.replace(' ', '')}-{key.title().replace('_', '')}.ttf"
        cuts[_CUTS[key]] = FontFile(family, *_CUTS[key], str(path), path.stem)
    return cuts


def _read_family(
    root: Path, family: str, files: FontFiles, findings: list[Finding]
) -> dict[Cut, FontFile]:
    cuts = {}
    for key, (bold, italic) in _CUTS.items():
        name, place = getattr(files, key), files.place(key)
        if name is None:
            continue
        try:
            data = read_bytes(root, name, place)
            face = _checked(data, name, place, findings)
        except KitError as problem:
            findings += problem.findings
            continue
        path, digest = str(kit_path(root, name, place)), sha256(data).hexdigest()[:16]
        cuts[bold, italic] = FontFile(family, bold, italic, path, digest)
        if face.has_weights:
            cuts.setdefault((True, italic), FontFile(family, True, italic, path, digest))
    return cuts


def _checked(data: bytes, name: str, place: Place, findings: list[Finding]) -> Typeface:
    face = Typeface(data)
    if not face.is_usable:
        what = "a web font" if data.startswith(b"wOF") else "damaged, or no font with outlines"
        hint = "Use the font's TTF or OTF file."
        raise KitError(error("bad-font", f'"{name}" is {what}.', place, hint))
    if face.forbids_embedding:
        message = f'"{name}" says that its licence does not allow embedding it in a PDF.'
        hint = "Read its licence before you pass the PDF on, or choose another font."
        findings.append(warning("font-licence", message, place, hint, name))
    return face
