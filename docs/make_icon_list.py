"""Makes icons.pdf, which shows the common icons by name: uv run docs/make_icon_list.py"""

from pathlib import Path

from generator.drawing.icons import common_icons
from generator.model.paper import PAPERS
from generator.pipeline.icon_sheet import ICONS_PDF, icons_pdf

if __name__ == "__main__":
    content = icons_pdf(sorted(common_icons()), PAPERS["a4"], [])
    Path(__file__).with_name(ICONS_PDF).write_bytes(content)
