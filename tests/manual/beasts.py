"""The worked example of docs/editors.md. `python -m tests.manual.beasts` redraws its picture."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from resvg_py import svg_to_bytes

from generator.drawing.icons import outline
from tests.manual.examples import example
from tests.support import REPOSITORY, run_pnp, write_kit

PICTURE = REPOSITORY / "docs/editors.png"
_SKIES = {"fox": "#f6c58a", "owl": "#a9c4e8", "stag": "#bfdca8"}
_ICONS = {"fox": "fox", "owl": "owl", "stag": "deer"}
_GAP = 16


def art(beast):
    drawing = f"""<svg xmlns="http://www.w3.org/2000/svg" width="900" height="700">
        <rect width="900" height="700" fill="{_SKIES[beast]}"/>
        <circle cx="720" cy="190" r="80" fill="#fff8dc"/>
        <path d="M0 560Q250 440 520 540T900 500V700H0Z" opacity="0.2"/>
        <path transform="translate(194 100)" fill="#33291f" d="{outline(_ICONS[beast]).data}"/>
    </svg>"""
    return bytes(svg_to_bytes(svg_string=drawing))


def beasts():
    return {
        "kit.toml": example("editors.md", "[components.beasts]"),
        "beasts.csv": example("editors.md", "name,cost,rarity"),
        "beast.svg": (REPOSITORY / "docs/beast.svg").read_text(encoding="utf-8"),
        **{f"{beast}.png": art(beast) for beast in _SKIES},
    }


def faces(folder, dpi):
    """The fronts of a kit, in the order of their names."""
    result = run_pnp("export", "png", folder, "-o", folder / "faces", "--dpi", dpi)
    assert result.exit_code == 0, result.output
    files = sorted(file for file in (folder / "faces").rglob("*.png") if "back" not in file.name)
    return [Image.open(file).convert("RGB") for file in files]


def picture(folder):
    """The drawing as it is without its names, and the cards."""
    files = beasts()
    unnamed = files | {"beast.svg": files["beast.svg"].replace("inkscape:label", "data-label")}
    unnamed["beasts.csv"] = "name\nBeast\n"
    drawing = faces(write_kit(folder / "drawing", unnamed), 100)
    cards = drawing + faces(write_kit(folder / "cards", files), 100)
    width, height = cards[0].size
    whole = Image.new("RGB", (4 * width + 7 * _GAP, height + 2 * _GAP), "#d8d8d8")
    for index, card in enumerate(cards):
        whole.paste(card, (_GAP + index * (width + _GAP) + 2 * _GAP * bool(index), _GAP))
    return whole


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        picture(Path(temporary)).save(PICTURE, optimize=True)
