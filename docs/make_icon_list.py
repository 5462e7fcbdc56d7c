"""Makes icons.pdf, which shows each bundled icon with its name: uv run docs/make_icon_list.py"""

import shutil
import tempfile
from pathlib import Path

from generator.drawing.pictures import bundled_icons
from generator.pipeline import build

LIST = Path(__file__).with_name("icons.pdf")
KIT = """title = "Icons by Lorc, Delapouite and contributors, game-icons.net, CC BY 3.0"
cover = false

[components.icons]
kind = "counters"
table = "icons.csv"
template = "icon.svg"
size = "32 x 21"
bleed = 0
gap = 0
"""
FACE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 21">
<image href="icon:{{ name }}" color="#1f1d1a" x="9.5" y="2" width="13" height="13"/>
<text x="16" y="18.5" font-size="{{ pt(7.5) }}" text-anchor="middle">{{ name }}</text>
</svg>"""


def main() -> None:
    table = "\n".join(["name", *sorted(bundled_icons())])
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"kit.toml": KIT, "icon.svg": FACE, "icons.csv": table}.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        build(folder, Path(folder, "output"))
        shutil.copyfile(Path(folder, "output", "kit.pdf"), LIST)


if __name__ == "__main__":
    main()
