"""The default card in Typst: python typst_deck.py DECK.csv OUT.pdf

Typst is an outside program: run this with the Python of its own environment.
"""

import json
import sys
from pathlib import Path

import typst

HERE = Path(__file__).resolve().parent
ICONS = HERE.parent / "templates" / "icons" / "game-icons.tsv"
EMBLEMS = ("hourglass", "crossed-swords", "wax-seal", "cut-diamond")


def emblem_outlines() -> dict[str, str]:
    with ICONS.open(encoding="ascii") as lines:
        icons = (line.rstrip().split("\t") for line in lines if line.startswith(EMBLEMS))
        return {name: outline for name, outline in icons if name in EMBLEMS}


def main(deck: str, pdf: str) -> None:
    typst.compile(
        HERE / "typst_deck.typ",
        output=pdf,
        sys_inputs={
            "table": Path(deck).read_text(encoding="utf-8"),
            "outlines": json.dumps(emblem_outlines()),
        },
        # Neither searching the computer for fonts nor tagging the PDF is part of the job.
        font_paths=[HERE.parent / "fonts"],
        ignore_system_fonts=True,
        pdf_tags=False,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
