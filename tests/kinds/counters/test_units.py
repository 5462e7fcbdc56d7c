"""NATO symbols, as they lie on the printed counter."""

import pytest

from generator.kinds.counters.units import SIZES, TYPES
from tests.support import REPOSITORY, build_kit, check_json, page_pixels, page_texts, write_kit

KIT = 'cover = false\n[components.units]\nkind = "counters"\ntable = "units.csv"\n'


def built(folder, rows, keys=""):
    kit = write_kit(folder / "kit", {"kit.toml": KIT + keys, "units.csv": rows})
    return build_kit(kit, folder / "out", "--strict")["pieces"]


def test_every_type_and_size_looks_different_and_is_in_the_manual(tmp_path):
    types, sizes = ([words.split()[0] for words in known] for known in (TYPES, SIZES))
    rows = [f"{kind},," for kind in types] + [f"infantry,{size}," for size in sizes]
    pieces = built(
        tmp_path,
        "name,nato,echelon,label\n" + "\n".join(f"Ox,{row}" for row in rows),
        'size = "1/2 in"',
    )
    assert len({piece["digest"] for piece in pieces}) == len(rows)
    manual = (REPOSITORY / "docs" / "counters.md").read_text(encoding="utf-8")
    assert [word for word in (*types, *sizes) if word not in manual] == []


def test_spellings_print_alike(tmp_path):
    rows = ["mechanised,battalion", "Mechanized Infantry,II", "armored inf.,bn", "armour,II"]
    kits = (built(tmp_path / str(n), f"name,type,size\n4,{row}") for n, row in enumerate(rows))
    first, *others = (piece["digest"] for [piece] in kits)
    assert [digest == first for digest in others] == [True, True, False]


def test_infantry_is_a_cross_cavalry_a_stroke_and_a_regiment_three_bars(tmp_path):
    rows = "name,label,type,size\na,,infantry,III\nb,,cavalry,I\n"
    pieces, pixels = (
        built(tmp_path, rows, "size = 40"),
        page_pixels(tmp_path / "out/kit.pdf", dpi=127),
    )

    def strokes(piece, down):
        """The middles of those on a line across it, in millimetres from its own middle."""
        x, y, width, _ = piece["placements"][0]["box"]
        line = pixels[round(5 * (y + down)), round(5 * (x + 7)) : round(5 * (x + width - 7))]
        dark = [False, *(line.mean(axis=1) < 110), False]
        edges = [n for n in range(1, len(dark)) if dark[n] != dark[n - 1]]
        return [(a + b) / 10 - 13.2 for a, b in zip(edges[::2], edges[1::2], strict=True)]

    infantry, cavalry = pieces
    assert (len(strokes(infantry, 10)), len(strokes(cavalry, 10))) == (3, 1)
    left, right = strokes(infantry, 17)
    assert left == pytest.approx(-right, abs=0.4)
    assert strokes(cavalry, 17) == pytest.approx([right], abs=0.4)


def test_a_unit_keeps_a_name_that_equals_a_figure_and_its_symbol_on_the_back(tmp_path):
    [piece] = built(tmp_path, "name,type,size,attack,back size\n7,armour,XX,7,X\n")
    assert len(set(piece["sides"])) == 2
    assert page_texts(tmp_path / "out" / "kit.pdf")[0].split().count("7") == 2


@pytest.mark.parametrize(
    "rows", ["name,type\nOx,beast\nYak,beast", "name,icon,type\nFoot,pikeman,infantry"]
)
def test_another_meaning_of_type_is_not_taken_for_a_symbol(tmp_path, rows):
    kit = write_kit(tmp_path, {"kit.toml": KIT, "units.csv": rows})
    assert [finding["code"] for finding in check_json(kit)] == ["columns-not-shown"]


def test_a_translated_type_keeps_its_symbol(tmp_path):
    rows = "name,type,type (de),size\n4,engineer,Pioniere,X\n"
    [english] = built(tmp_path, rows)
    [german] = build_kit(tmp_path / "kit", tmp_path / "de", "--lang", "de")["pieces"]
    assert german["digest"] == english["digest"]
