"""Small kits whose every colour is known, and ways to read what was exported."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from tests.support import run_pnp, write_kit

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)

# A ground in the row's colour that stops at the trim, and a blue 10 mm square at (10, 10).
FRONT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<rect width="{{ width }}" height="{{ height }}" fill="{{ row.paint }}"/>
<rect x="10" y="10" width="10" height="10" fill="#0000ff"/></svg>"""
BACK = FRONT.replace("row.paint", "row.reverse")
CARDS = '[components.cards]\nkind = "cards"\ntable = "cards.csv"\n'
ONE_CARD = "name,paint,reverse\nAce,#ff0000,#00ff00\n"


def _has_cairo():
    try:
        import cairosvg  # noqa: F401
    except OSError:
        return False
    return True


needs_cairo = pytest.mark.skipif(not _has_cairo(), reason="libcairo is not installed")


def deck(folder, rows=ONE_CARD, keys="", front=FRONT, **more):
    settings = f'{CARDS}template = "front.svg"\nback = "back.svg"\n{keys}\n'
    files = {"kit.toml": settings, "cards.csv": rows, "front.svg": front, "back.svg": BACK}
    return write_kit(folder / "game", files | more)


def every_kind(folder):
    settings = f"""title = "Every kind"
{CARDS}back = "plain"
[components.coins]
kind = "counters"
table = "coins.csv"
shape = "round"
size = 20
[components.hexes]
kind = "counters"
table = "hexes.csv"
shape = "hex"
size = 20
[components.heroes]
kind = "standees"
table = "heroes.csv"
[components.board]
kind = "board"
table = "spaces.csv"
size = [280, 180]
[components.rules]
kind = "sheet"
file = "rules.md"
"""
    files = {
        "kit.toml": settings,
        "cards.csv": "name,text,count\nFief,Gain **two** coins & <draw>.,2\nTax,Pay ½ ★,1\n",
        "coins.csv": "name,value,back_value,count\nGold,5,1,3\nCopper,1,,25\n",
        "hexes.csv": "name,value\nForest,2\n",
        "heroes.csv": "name,height,width\nKnight,40,24\n",
        "spaces.csv": "name,neighbours\nNorth,South\nSouth,North\n",
        "rules.md": "# Rules\n\n" + "Take a turn, then *pass* to the left.\n\n" * 130,
    }
    return write_kit(folder / "every", files)


def export(kind, kit, output, *flags):
    """Runs the command, which must succeed. Gives the entries of its record."""
    result = run_pnp("export", kind, kit, "-o", output, *flags)
    assert result.exit_code == 0, result.output
    return json.loads((output / f"pnp_export_{kind}.json").read_bytes())["files"]


def codes(result):
    return re.findall(r"  (?:error|warning|note)  (\S+)", result.stderr)


def pixels(path):
    with Image.open(path) as image:
        return np.array(image).astype(int)


def extent_of(colour, image):
    """Left, top, width and height of the pixels that have this colour."""
    rows, columns = np.nonzero(np.abs(image[..., :3] - colour).max(axis=2) < 100)
    return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
