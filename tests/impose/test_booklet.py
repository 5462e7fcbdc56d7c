"""Booklets: the real PDF is printed, stacked and folded in a model, and then read."""

import json
import re

import numpy as np
import pdfplumber
import pytest
from PIL import Image

from generator.geometry import Size
from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.export.kits import export
from tests.impose.blanks import on_paper
from tests.support import build_kit, check_json, edit, page_texts, run_pnp, write_kit

MM = 25.4 / 72
BOOKLET = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\nfold = "booklet"\n'


def chapters(count):
    """Each page holds one sign that stands nowhere else: A on the first, and so on."""
    return "\n\n::: page\n\n".join(f"{chr(ord('A') + n)}\n\nmore words" for n in range(count))


def kit_with(folder, text, keys="", top='title = "tides"\ncover = false\n'):
    settings = f'{top}{BOOKLET}title = "rules"\n{keys}'
    return write_kit(folder / "kit", {"kit.toml": settings, "rules.md": text})


def letters_on(page, turned_on):
    """Each letter, where it lies on the sheet, and which ways are right and up for it."""
    size = Size(page.width * MM, page.height * MM)
    for char in page.chars:
        a, b, c, d, x, y = char["matrix"]
        at, right, up = (
            on_paper(((x + dx) * MM, size.height - (y + dy) * MM), size, turned_on)
            for dx, dy in ((0, 0), (a, b), (c, d))
        )
        yield char["text"], at, np.sign((right - at).round(4)), np.sign((up - at).round(4))


def folded(pdf, edge="long", is_stacked=False):
    """The letters on each page as one leafs through. The fold is the line y = 0.

    The sheets lie on each other as they left the printer, and are folded round their reverse.
    """
    with pdfplumber.open(pdf) as document:
        sides, half = document.pages, len(document.pages) // 2
        fronts, backs = (sides[:half], sides[half:]) if is_stacked else (sides[::2], sides[1::2])
        sheets = [
            (list(letters_on(front, None)), list(letters_on(back, edge)))
            for front, back in zip(fronts, backs, strict=True)
        ]
    top = next(np.sign(at[1]) for text, at, *_ in sheets[0][0] if text == "A")
    leaves = [(side, top) for sheet in sheets for side in sheet]
    leaves += [(side, -top) for side, _ in reversed(leaves)]
    return [[letter for letter in side if np.sign(letter[1][1]) == half] for side, half in leaves]


def words(page):
    return "".join(letter[0] for letter in page)


@pytest.mark.parametrize(
    ("flags", "count"),
    [
        ("", 1),
        ("", 12),
        ("--backs duplex --paper letter", 7),
        ("--backs duplex-short", 8),
        ("--backs duplex-short --orientation landscape", 6),
        ("--orientation landscape --paper a5", 8),
        ("--backs stacked --paper half-letter", 11),
        ("--backs fold", 8),
        ("--backs none --offset-x 9 --offset-y -9", 8),
    ],
)
@pytest.mark.parametrize("is_landscape", [False, True])
def test_folded_it_reads_in_order_and_upright(tmp_path, flags, count, is_landscape):
    kit = kit_with(tmp_path, chapters(count), f"landscape = {str(is_landscape).lower()}")
    manifest = build_kit(kit, tmp_path / "out", *flags.split())
    by_hand = bool(re.search("stacked|fold|none", flags))
    pages = folded(tmp_path / "out/kit.pdf", "short" if "short" in flags else "long", by_hand)
    assert len(pages) == 4 * -(-count // 4)
    _, _, first_right, first_up = pages[0][0]
    for number, page in enumerate(pages, start=1):
        opening = f"{chr(ord('A') + number - 1)}more words" if number <= count else "Notes"
        assert re.match(rf"{opening}{number}\D*$", words(page))
        for _, at, right, up in page:
            assert (abs(at) < np.array(manifest["paper"]) / 2 - 4.99).all()
            outwards = np.sign(at[1]) * (1 if number % 2 else -1)
            if is_landscape:  # Bound at the top: an odd page hangs from the fold.
                assert (*up, *right) == (0, -outwards, *first_right)
            else:  # Bound at the left: the lines of an odd page start at the fold.
                assert (*right, *up) == (0, outwards, *first_up)
    assert first_right[0] * first_up[1] - first_right[1] * first_up[0] == -1  # Not mirrored.


def test_the_offset_moves_the_inner_side(tmp_path):
    kit = kit_with(tmp_path, chapters(4))
    plain, moved = (
        build_kit(kit, tmp_path / name, *flags)["pieces"][0]
        for name, flags in (("a", ()), ("b", ("--offset-x=1.5", "--offset-y=-2")))
    )
    assert (plain["digest"], plain["size"]) == (moved["digest"], [148.5, 210])
    for before, after in zip(plain["placements"], moved["placements"], strict=True):
        shift = np.subtract(after["box"], before["box"])[:2]
        assert shift == pytest.approx((1.5, -2) if before["page"] == 2 else (0, 0))


LONG = "# Tides\n\nA short opening.\n\n" + "".join(
    f"## Part {name}\n\n{'The tide comes in, and goes out again. ' * length}\n\n"
    f"### Detail {name}\n\n> ## Aside\n> Mind the rocks.\n\n"
    for name, length in zip("uvwxyz", (5, 70, 120, 3, 90, 40), strict=True)
)


@pytest.mark.parametrize("keys", ["", "columns = 2"])
def test_the_contents_give_the_page_of_each_heading(tmp_path, keys):
    build_kit(kit_with(tmp_path, LONG, keys), tmp_path / "out")
    first, *later = map(words, folded(tmp_path / "out/kit.pdf"))
    listed = re.findall(r"((?:Part|Detail) [u-z])(\d+)", first)
    assert [name for name, _ in listed] == [
        f"{w} {n}" for n in "uvwxyz" for w in ("Part", "Detail")
    ]
    assert first.startswith("TidesA short opening.Contents") and "Aside1" not in first
    pages = [re.sub(r"(Part|Detail) [u-z]\d+(?=Part|Detail)", "", first), *later]
    assert all(name in pages[int(number) - 1] for name, number in listed)
    assert int(listed[-1][1]) > 3


@pytest.mark.parametrize(
    ("text", "keys", "opening"),
    [
        ("# A\n\n## One\n\nx\n\n## Two\n\ny", "contents = false", "AOnex"),
        ("# A\n\n## One\n\nx", "", "AOnex"),
        ("A\n\n## Contents\n\nx\n\n## `Two`\n\ny", "", "AIn this bookletContents1Two1Contentsx"),
        (
            "# A\n\ncover\n\n::: page\n\n## One\n\n## Two",
            "",
            "Acover1tides · rulesContentsOne2Two2",
        ),
        ("# A\n\n" + "word " * 200 + "\n\n## One\n\n## Two", "", "AContentsOne1Two1word"),
    ],
    ids=["switched off", "one heading", "name taken", "front cover", "long opening"],
)
def test_where_the_contents_stand(tmp_path, text, keys, opening):
    build_kit(kit_with(tmp_path, text, keys), tmp_path / "out")
    assert "".join(map(words, folded(tmp_path / "out/kit.pdf"))).startswith(opening)


def test_each_copy_is_whole_and_shares_the_flip_of_the_cards(tmp_path):
    deck = '[components.deck]\nkind = "cards"\ntable = "deck.csv"\nbacks = "duplex-short"'
    kit = kit_with(tmp_path, chapters(8), f"copies = 2\n{deck}", top="")
    build_kit(write_kit(kit, {"deck.csv": "name\nGull"}), tmp_path / "out")
    cover, _, *sides = page_texts(tmp_path / "out/kit.pdf")
    assert "A booklet of 8 pages, 2 copies" in cover and "staple the fold" in cover
    assert sides[:4] == sides[4:8] and "short edge" in sides[0]
    assert page_texts(tmp_path / "out/kit-paper-two-sided.pdf") == [*sides[:8], cover]


def test_an_edit_reprints_the_whole_booklet(tmp_path):
    kit, old = kit_with(tmp_path, chapters(8)), tmp_path / "old"
    build_kit(kit, old, "--backs", "duplex-short")
    assert "No changes" in run_pnp("diff", old, kit).stdout
    edit(kit / "rules.md", "C\n\nmore", "C\n\nother")
    assert "rules.md changed" in run_pnp("diff", old, kit).stdout
    build_kit(kit, tmp_path / "new", "--since", old)
    assert "staple the fold" in page_texts(tmp_path / "new/kit.pdf")[0]
    pages = folded(tmp_path / "new/rules.pdf", "short")
    assert "".join(words(page)[0] for page in pages) == "ABCDEFGH"
    assert words(pages[2]).startswith("Cother")


def test_exports_and_the_preview_show_single_pages_in_reading_order(tmp_path):
    kit = kit_with(tmp_path, chapters(3))
    files = export("png", kit, tmp_path / "png", "--dpi", 50)
    assert list(files) == [f"rules_page-{number}.png" for number in (1, 2, 3, 4)]
    with Image.open(tmp_path / "png/rules_page-2.png") as image:
        assert image.size == (292, 413)
    (pdf,) = (name for name in export("tts", kit, tmp_path / "tts") if name.endswith(".pdf"))
    assert [text[0] for text in page_texts(tmp_path / "tts" / pdf)] == list("ABCN")
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    view = json.loads(preview.state("", 0))["kit"]
    assert [f["size"] for f in view["components"][0]["pieces"][0]["fronts"]] == [[148.5, 210]] * 4
    assert [page["role"] for page in view["pages"]] == ["front", "back"]


@pytest.mark.parametrize(
    ("text", "top", "code"),
    [("A", "[print]\nmargins = 55\n", "paper-too-small"), ("{{ oops(", "", "template-syntax")],
)
def test_a_fault_is_one_finding(tmp_path, text, top, code):
    assert [finding["code"] for finding in check_json(kit_with(tmp_path, text, top=top))] == [code]
