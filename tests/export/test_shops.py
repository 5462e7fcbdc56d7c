"""`--preset game-crafter`. The pixels that are expected are the shop's published ones."""

import pytest

from generator.export.print_shops import PRESET_BLEED
from generator.export.shop_products import SHOPS
from tests.export.kits import BLUE, CARDS, codes, deck, every_kind, export, extent_of, pixels
from tests.support import edit, run_pnp, write_kit

PRESET = ("--preset", "game-crafter")


def exported(kit, out, *flags):
    result = run_pnp("export", "png", kit, "-o", out, *PRESET, *flags)
    assert result.exit_code == 0, result.output
    sizes = {file.stem: pixels(file).shape[1::-1] for file in out.glob("*.png")}
    return result, sizes


@pytest.mark.parametrize(
    ("size", "product", "expected", "left"),
    [
        ("1.75 x 2.5 in", "Mini Deck", (600, 825), 37.5),
        ("mini-american", "Mini Deck", (600, 825), 57.9),
        ("3.5 in", "Square Deck", (1125, 1125), 37.5),
        ("2.5 in", "Small Square Deck", (825, 825), 37.5),
        ("70 x 70", "Euro Square Deck", (900, 900), 36.6),
        ("standard", "Euro Poker Deck", (825, 1125), 40.5),
    ],
)
def test_cards_lie_at_true_size_on_full_bleed(tmp_path, size, product, expected, left):
    result, sizes = exported(deck(tmp_path, keys=f'size = "{size}"'), tmp_path / "out")
    assert set(sizes.values()) == {expected}
    assert f"choose: {product}." in result.stdout
    assert codes(result) == ["preset-size-near"] * (size == "mini-american")
    image = pixels(tmp_path / "out/cards_ace_front.png")
    assert extent_of(BLUE, image)[::2] == pytest.approx((left + 118.1, 118.1), abs=1.1)
    assert image[..., 1].max() == 0


def test_every_product_has_about_an_eighth_of_an_inch_of_bleed_and_enough_art():
    for product in (p for s in SHOPS.values() for each in s.products.values() for p in each):
        for inches, across in zip(product.inches, product.pixels, strict=True):
            assert 3 <= (across / 300 - inches) * 25.4 / 2 <= PRESET_BLEED - 0.5, product.name


def test_what_the_shop_does_not_make_is_skipped_and_the_hints_mend_it(tmp_path):
    kit = every_kind(tmp_path)
    result, sizes = exported(kit, tmp_path / "out")
    assert set(sizes) == {"cards_fief_front", "cards_tax_front", "cards_back"}
    assert sorted(codes(result)) == ["preset-cards-only", *["preset-size"] * 3]
    assert "Left out: Standee sizes, Heroes, Rules" in result.stderr
    for old, new in [("20", "19.05"), ("20", "[31.75, 27.43]"), ("[280, 180]", "[254, 127]")]:
        assert f"set size = {new}." in result.stderr
        edit(kit / "kit.toml", f"size = {old}", f"size = {new}")
    result, sizes = exported(kit, tmp_path / "out", "--force")
    assert "preset-size" not in codes(result)
    found = [sizes[f"{name}_front"] for name in ("coins_gold", "hexes_forest", "board_map")]
    assert found == [(300, 300), (450, 450), (1575, 3075)]
    coin = pixels(tmp_path / "out/coins_gold_front.png")
    assert coin.shape[2] == 3 and (coin[150, 0] == coin[150, 30]).all()


def test_a_booklet_on_the_right_paper(tmp_path):
    settings = '[components.rules]\nkind = "sheet"\nfile = "r.md"\nfold = "booklet"'
    kit = write_kit(tmp_path / "kit", {"kit.toml": settings, "r.md": "# Rules\n\nPlay."})
    assert "use --paper 254x203.2." in run_pnp("export", "png", kit, *PRESET).stderr
    _, sizes = exported(kit, tmp_path / "out", "--paper", "254x203.2")
    assert sizes == {f"rules_page-{number}": (1575, 2475) for number in (1, 2, 3, 4)}


def test_a_back_is_written_once_whoever_shares_it(tmp_path):
    rows = "name,paint,reverse\nA,#ff0000,#00ff00\nB,#880000,#00ffff\nC,#440000,#00ff00\n"
    other = CARDS.replace("cards]", "more]") + 'template = "front.svg"\nback = "back.svg"\n'
    kit = deck(tmp_path, rows, f"{other}where = \"name != 'B'\"")
    files = export("png", kit, tmp_path / "out", *PRESET)
    shared, own = (name for name in files if "_back" in name)
    lines = (tmp_path / "out/copies.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [line.split(",")[1] for line in lines] == [shared, own, shared, shared, shared]
    assert (own, tuple(pixels(tmp_path / "out" / shared)[0, 0])) == (
        "cards_b_back.png",
        (0, 255, 0),
    )
    files = export("png", kit, tmp_path / "some", *PRESET, "--only", "cards/a,cards/c")
    assert [name for name in files if "_back" in name] == [shared]
