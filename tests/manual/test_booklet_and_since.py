"""The example of a booklet."""

from tests.manual.examples import build, example


def test_a_booklet():
    built = build(example("sheets.md", 'fold = "booklet"'), {"rulebook.md": "# Rules\n\nPlay."})
    (piece,) = built.pieces.values()
    assert [placed["page"] for placed in piece["placements"]] == [1, 1, 2, 2]
