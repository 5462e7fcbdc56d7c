"""Writes the tiny fonts beside this file. Needs `pip install fonttools`; the tests do not run it.

Every character is a bar 700 units high, so a test knows where ink must lie.
"""

from pathlib import Path

from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.varLib import build

HERE = Path(__file__).parent
CHARACTERS = "AHV 日本語のカード。、「」"


def bars(is_ttf, thickness=800, rights=0, family="Bars", weight=400, more=""):
    names = {ord(character): f"uni{ord(character):04X}" for character in CHARACTERS + more}
    builder = FontBuilder(1000, isTTF=is_ttf)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0x80000000, modified=0x80000000)
    order = [".notdef", *names.values()]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    glyphs = {}
    for name in order:
        pen = TTGlyphPen(None) if is_ttf else T2CharStringPen(1000, None)
        if name != names[ord(" ")]:
            pen.moveTo((100, 0))
            for corner in ((100, 700), (100 + thickness, 700), (100 + thickness, 0)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.glyph() if is_ttf else pen.getCharString()
    if is_ttf:
        builder.setupGlyf(glyphs)
    else:
        builder.setupCFF("Bars", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    style = "Bold" if weight > 400 else "Regular"
    own_name = f"{family}-{style}".replace(" ", "").removesuffix("-Regular")
    builder.setupNameTable({"familyName": family, "styleName": style, "psName": own_name})
    builder.setupOS2(fsType=rights, usWeightClass=weight)
    builder.setupPost()
    builder.addOpenTypeFeatures("feature kern { pos uni0041 uni0056 -250; } kern;")
    return builder.font


def variable_bars():
    """A bar is as thick as the weight, and the default weight is the thinnest."""
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=100, default=100, maximum=800)
    for weight in (100, 800):
        space.addSourceDescriptor(font=bars(True, weight), location={"Weight": weight})
    return build(space)[0]


def regional_bars():
    """A collection as computers have them. Its placeholder font has 市, and the others do not."""
    collection = TTCollection()
    collection.fonts = [
        bars(True, family="A Last Resort JP", more="市"),
        bars(True, 200, family="Bars TC", more="騎對骑\ue000"),
        bars(True, 200, family="Bars SC", more="騎對骑"),
        bars(True, 800, family="Bars JP", more="騎對骑", weight=700),
        bars(True, 200, family="Bars JP", more="騎對骑"),
        bars(True, 200, family="Bars KR", more="騎對骑한"),
    ]
    return collection


if __name__ == "__main__":
    bars(True).save(HERE / "bars.ttf")
    bars(False).save(HERE / "bars.otf")
    bars(True, rights=2).save(HERE / "restricted.ttf")
    regional_bars().save(HERE / "regions.ttc")
    variable_bars().save(HERE / "variable.ttf")
