"""A drawing is divided only where neither part can change the other."""

import pytest

from generator.drawing.svg.parts import in_parts

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
SQUARE = '<rect width="9" height="9"/>'
WORDS = '<text y="5">Pope</text>'


def test_plain_art_is_divided_from_the_text_and_lines_keep_their_numbers():
    assert in_parts(f"{OPENING}\n{SQUARE}\n{WORDS}{SQUARE}</svg>") == (
        f"{OPENING}\n{SQUARE}\n</svg>",
        f"{OPENING}\n\n{WORDS}{SQUARE}</svg>",
    )


@pytest.mark.parametrize(
    "svg",
    [
        f"{OPENING}{SQUARE}</svg>",
        f"{OPENING}{WORDS}</svg>",
        f'{OPENING[:-1]} opacity="0.5">{SQUARE}{WORDS}</svg>',
        f'{OPENING}<g fill="red">{SQUARE}{WORDS}</g></svg>',
        f"{OPENING}{SQUARE}<!-- {WORDS} --></svg>",
        f"{OPENING}{SQUARE}{WORDS}<style>rect {{ fill: red }}</style></svg>",
        f'{OPENING}<rect id="a" width="9" height="9"/>{WORDS}<use href="#a"/></svg>',
        f'{OPENING}<rect fill="url(#a)"/>{WORDS}<linearGradient id="a"/></svg>',
    ],
)
def test_any_other_drawing_stays_whole(svg):
    assert in_parts(svg) == (svg,)
