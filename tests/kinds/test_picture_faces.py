"""Pictures as whole sides: backs, and tables or folders of finished faces."""

import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw

from generator.load.files import noting_files
from generator.pipeline import load_kit
from generator.preview.inputs import Inputs
from tests.render.deck import BLUE, GREEN, RED, encoded, svg
from tests.support import build_kit, check_json, page_pixels, page_texts, run_pnp, write_kit

POKER = (63.5, 88.9)
MARK = (2, 3, 9, 7)
"""Left, top, right and bottom of a blue box, in millimetres from the cut."""


def art(size=POKER, bleed=0, dpi=300, ground=GREEN):
    """Red in the bleed."""
    scale = dpi / 25.4
    image = Image.new("RGB", [round((side + 2 * bleed) * scale) for side in size], RED)
    for box, colour in (((0, 0, *size), ground), (MARK, BLUE)):
        image.paste(colour, tuple(round((at + bleed) * scale) for at in box))
    return image


def png(*arguments, **more):
    return encoded(art(*arguments, **more))


def drawing(size, bleed, unit, stated=""):
    width, height = (side + 2 * bleed for side in size)
    body = f"""<g transform="scale({unit}) translate({bleed} {bleed})">
        <rect x="-{bleed}" y="-{bleed}" width="{width}" height="{height}" fill="red"/>
        <rect width="{size[0]}" height="{size[1]}" fill="lime"/>
        <rect x="2" y="3" width="7" height="4" fill="blue"/></g>"""
    stated = stated and f'width="{width}mm" height="{height}mm"'
    return svg(body, f'viewBox="0 0 {width * unit} {height * unit}" {stated}')


def kit(folder, keys, files, kind="cards", table="t.csv"):
    settings = f'cover = false\n[components.set]\nkind = "{kind}"\ntable = "{table}"\n{keys}'
    return write_kit(folder / "kit", {"kit.toml": settings, "t.csv": "name\nOwl\n", **files})


def exported(path, side, *flags):
    out = path.parent / "png"
    result = run_pnp("export", "png", path, "-o", out, *(flags or ("--dpi", 254)))
    assert result.exit_code == 0, result.output
    return [np.array(Image.open(f).convert("RGB")) for f in sorted(out.glob(f"*_{side}.png"))]


def box_of(pixels, colour):
    rows, columns = np.nonzero((abs(pixels.astype(int) - colour) < 90).all(axis=2))
    return [at / 10 for at in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]


def assert_true_size(pixels, slack=0.25):
    assert box_of(pixels, BLUE) == pytest.approx(MARK, abs=slack)
    assert not (pixels[3:-3, 3:-3] == RED).all(axis=2).any()


def codes(path, *flags):
    return [f["code"] for f in check_json(path, *flags) if f["code"] != "columns-taken"]


@pytest.mark.parametrize(
    ("size", "bleed", "dpi", "keys"),
    [
        (POKER, 3.175, 300, ""),
        (POKER, 3.048, 300, "bleed = 3"),
        (POKER, 3, 600, "bleed = 2"),
        (POKER, 2, 233, "bleed = 5"),
        (POKER, 3.175, 417, ""),
        (POKER, 0, 300, "bleed = 3.175"),
        (POKER, 0, 171, "bleed = 3"),
        ((41, 63), 3, 350, ""),
        ((70, 70), 3, 300, ""),
        ((63.5, 63.5), 3.175, 600, ""),
        ((70, 70), 0, 300, "bleed = 3"),
        ((70, 70), 0, 363, "bleed = 3"),
        ((70, 70), 4.5, 363, "picture_bleed = 4.5"),
    ],
)
def test_a_back_prints_at_true_size(tmp_path, size, bleed, dpi, keys):
    keys += f'\nsize = {list(size)}\nback = "b.png"'
    (back,) = exported(kit(tmp_path, keys, {"b.png": png(size, bleed, dpi)}), "back")
    assert_true_size(back)


def test_a_square_is_measured_by_the_resolution_that_it_states(tmp_path):
    files = {"b.jpg": encoded(art((70, 70), 3, 350), "JPEG", dpi=(350, 350), quality=95)}
    assert_true_size(*exported(kit(tmp_path, 'size = 70\nback = "b.jpg"', files), "back"))


def test_a_square_of_a_round_number_of_pixels_is_not_cropped(tmp_path):
    files = {"b.png": png((19, 19), 0, 300 / 19 * 25.4)}
    assert_true_size(*exported(kit(tmp_path, 'back = "b.png"', files, "counters"), "back"))


@pytest.mark.parametrize("is_landscape", [False, True])
def test_a_shop_gets_its_own_pictures_back(tmp_path, is_landscape):
    noise = np.random.default_rng(1).integers(0, 256, (2, 1125, 825, 3), dtype=np.uint8)
    files = {
        f"{name}.png": encoded(Image.fromarray(n)) for name, n in zip("fb", noise, strict=True)
    }
    keys = f'back = "b.png"\nlandscape = {str(is_landscape).lower()}'
    path = kit(tmp_path, keys, {**files, "t.csv": "image\nf.png\n"})
    for side, given in zip(("front", "back"), noise, strict=True):
        assert (exported(path, side, "--preset", "game-crafter")[0] == given).all()


@pytest.mark.parametrize(
    ("name", "back"),
    [
        ("b.png", png(POKER, 3)),
        ("b.svg", drawing(POKER, 0, 1)),
        ("b.svg", drawing(POKER, 3, 1, "mm")),
        ("b.svg", drawing(POKER, 3.175, 600 / 25.4)),
    ],
    ids=["png", "svg", "svg with bleed", "svg in pixels"],
)
def test_a_portrait_back_turns_for_a_landscape_deck(tmp_path, name, back):
    path = kit(tmp_path, f'landscape = true\nback = "{name}"', {name: back})
    assert codes(path) == []
    assert_true_size(np.rot90(*exported(path, "back")))


def test_an_svg_back_of_a_square_card_has_its_bleed_cut_off(tmp_path):
    path = kit(tmp_path, 'size = 70\nback = "b.svg"', {"b.svg": drawing((70, 70), 3, 4, "mm")})
    assert_true_size(*exported(path, "back"))


def test_the_top_of_a_turned_back_lies_behind_that_of_a_turned_front(tmp_path):
    wide = art(POKER[::-1], ground=(255, 255, 255))
    wide.paste(BLUE, (0, 0, wide.width, 100))
    files = {"w.png": encoded(wide), "t.csv": "image,back\nw.png,w.png\n"}
    build_kit(kit(tmp_path, "landscape = false", files), tmp_path / "out")
    front, back = (page_pixels(tmp_path / "out/kit.pdf", page, 254) for page in (1, 2))
    assert box_of(back[:, ::-1], BLUE) == pytest.approx(box_of(front, BLUE), abs=0.3)


@pytest.mark.parametrize(("shape", "bleed"), [("square", 3), ("round", 2), ("round", 0)])
def test_counters_have_finished_faces_and_backs(tmp_path, shape, bleed):
    size = (25, 25)
    picture = art(size, bleed)
    picture.paste(GREEN, [round((at + bleed) * 300 / 25.4) for at in (1, 1, 24, 24)])
    picture.paste(BLUE, [round((at + bleed) * 300 / 25.4) for at in (6, 7, 12, 16)])
    files = {"a.png": encoded(picture), "t.csv": "name,image,back,count\nOwl,a.png,a.png,3\n"}
    path = kit(tmp_path, f'size = 25\nshape = "{shape}"', files, "counters")
    for side in ("front", "back"):
        assert box_of(*exported(path, side), BLUE) == pytest.approx((6, 7, 12, 16), abs=0.2)


def test_square_art_keeps_its_place_and_its_name_on_a_counter(tmp_path):
    files = {"a.png": encoded(Image.new("RGB", (512, 512))), "t.csv": "name,image\nOwl,a.png\n"}
    build_kit(kit(tmp_path, "", files, "counters"), tmp_path / "out")
    assert "Owl" in page_texts(tmp_path / "out/kit.pdf")[0]


def pieces(path, *flags):
    listed = build_kit(path, path.parent / "out", *flags)["pieces"]
    return [(piece["name"], piece["copies"]) for piece in listed]


def test_a_table_of_finished_faces_prints_as_those_cards(tmp_path):
    table = "image,count\ngrey_wolf.png,2\nowl.png,1\n"
    write_kit(tmp_path, {"d/t.csv": table, "d/grey_wolf.png": png(), "d/owl.png": png(POKER, 3)})
    assert pieces(tmp_path / "d") == [("Grey wolf", 2), ("Owl", 1)]
    for front in exported(tmp_path / "d/t.csv", "front"):
        assert_true_size(front)


def cut_out():
    image = Image.new("RGBA", (750, 1050))
    ImageDraw.Draw(image).ellipse((200, 100, 550, 950), BLUE)
    return encoded(image)


@pytest.mark.parametrize(
    ("table", "keys", "picture", "is_framed"),
    [
        ("name,image\nOwl,a.png", "", png(), False),
        ("id,name,image\n7,Owl,a.png", "", png(), False),
        ("name,image\nOwl,a.png", 'faces = "framed"', png(), True),
        ("name,image,text\nOwl,a.png,Draw a card.", "", png(), True),
        ("name,image,power\nOwl,a.png,3", "", png(), True),
        ("name,image,text\nOwl,a.png,Draw a card.", 'faces = "finished"', png(), False),
        ("word,image\nOwl,a.png", "", png(), True),
        ("name,image\nOwl,a.png", "", png((60, 90), 0, 423.3), True),
        ("name,image\nOwl,a.png", "", png((60, 80), 0, 381), True),
        ("name,image\nOwl,a.png", "", png((63.5, 63.5)), True),
        ("name,image\nOwl,a.png", "", cut_out(), True),
        ("name,image\nOwl,a.png", "", encoded(art((76.2, 101.6)), dpi=(300, 300)), True),
    ],
    ids=range(12),
)
def test_words_are_lost_only_if_they_are_names(tmp_path, table, keys, picture, is_framed):
    path = kit(tmp_path, keys, {"t.csv": table, "a.png": picture})
    assert pieces(path) == [("Owl", 1)]
    assert ("Owl" in page_texts(tmp_path / "out/kit.pdf")[0]) == is_framed


def test_a_face_of_another_shape_is_printed_whole_and_one_on_its_side_is_turned(tmp_path):
    files = {"a.png": png(), "b.png": png((60, 60)), "c.png": png(POKER[::-1]), "d.png": png()}
    path = kit(tmp_path, "", {"t.csv": "image\n" + "\n".join(files), **files})
    assert codes(path) == ["finished-faces", "picture-shape"]
    _, square, turned, _ = exported(path, "front")
    assert box_of(square, GREEN) == pytest.approx((0, 12.7, 63.5, 76.2), abs=0.2)
    assert_true_size(np.rot90(turned, -1))


@pytest.mark.parametrize(
    ("picture", "flags", "size"),
    [
        (png((69.85, 120.65), 3.175), (), (69.9, 120.7)),
        (png((44, 67)), (), (44, 67)),
        (png(POKER[::-1], 3.175), (), (88.9, 63.5)),
        (png((63.5, 63.5), 3.175), (), (63.5, 63.5)),
        (png(POKER, 3, 220), (), POKER),
        (encoded(art((50, 100), 0, 400), dpi=(400, 400)), (), (50, 100)),
        (png((80, 100), 3, 250), ("--size", "80x100"), (80, 100)),
    ],
    ids=["tarot", "mini", "landscape", "square", "any resolution", "stated", "option"],
)
def test_a_folder_takes_the_size_of_its_pictures(tmp_path, picture, flags, size):
    folder = write_kit(tmp_path / "faces", {"a.png": picture})
    (front,) = exported(folder, "front", "--dpi", 254, *flags)
    assert (front.shape[1] / 10, front.shape[0] / 10) == pytest.approx(size, abs=0.1)
    assert_true_size(front)


NAMES = ("card10", "card2 x3", "Grey_wolf-front", "grey wolf_back", "owl[face,4]", "2x yak", "back")


@pytest.mark.parametrize("is_in_kit", [False, True])
def test_a_folder_gives_names_counts_order_and_backs(tmp_path, is_in_kit):
    files = {
        f"faces/{name}.png": png(dpi=150, ground=(0, 255, 9 * number))
        for number, name in enumerate(NAMES)
    }
    files |= {"faces/._card10.png": "junk", "faces/card10.psd": "source", "faces/readme.txt": ""}
    path = kit(tmp_path, "", files, table="faces")
    path = path if is_in_kit else path / "faces"
    assert codes(path) == ["finished-faces"]
    assert pieces(path) == [("Card2", 3), ("Card10", 1), ("Grey wolf", 1), ("Owl", 4), ("Yak", 2)]
    assert [back[400, 300, 2] // 9 for back in exported(path, "back")] == [6, 6, 3, 6, 6]


def test_a_folder_can_be_counters(tmp_path):
    folder = write_kit(tmp_path / "d", dict.fromkeys(("a x2.png", "back.png"), png((25, 25), 2)))
    flags = ("--as", "counters", "--size", "25")
    assert pieces(folder, *flags) == [("A", 2)]
    for side in ("front", "back"):
        assert_true_size(*exported(folder, side, "--dpi", 254, *flags))


def test_exported_faces_print_again_as_the_same_cards(tmp_path):
    path = kit(tmp_path, 'back = "plain"', {"t.csv": "name\nOwl\nYak\n"})
    exported(path, "front")
    assert codes(tmp_path / "png") == ["finished-faces"]
    assert all(piece["sides"] for piece in build_kit(tmp_path / "png", tmp_path / "out")["pieces"])


def test_a_folder_reads_nothing_outside_itself(tmp_path):
    write_kit(tmp_path, {"faces/a.png": png(), "private.png": png()})
    (tmp_path / "faces/b.png").symlink_to(tmp_path / "private.png")
    assert pieces(tmp_path / "faces") == [("A", 1)]
    assert "outside-kit" in codes(kit(tmp_path, "", {}, table="../faces"))


def test_a_folder_with_a_table_of_other_things_is_not_guessed_at(tmp_path):
    write_kit(tmp_path, {"t.csv": "name\nOwl\n", "logo.png": png()})
    assert codes(tmp_path) == ["no-kit"]


def test_a_reprint_of_a_folder_has_the_new_and_the_changed_faces(tmp_path):
    folder = write_kit(tmp_path / "faces", {"a.png": png(), "b.png": png()})
    for step in ("init -q", "add .", "-c user.name=A -c user.email=a@example.org commit -qm A"):
        subprocess.run(["git", *step.split()], cwd=folder, check=True)
    write_kit(folder, {"b.png": png(ground=RED), "c.png": png(ground=BLUE)})
    result = run_pnp("build", folder, "--since", "HEAD", "-o", tmp_path / "out")
    assert "2 pieces on" in result.output, result.output


def test_the_preview_notices_a_new_picture(tmp_path):
    inputs = Inputs()
    with noting_files(inputs.note):
        load_kit(write_kit(tmp_path, {"a.png": png()}))
    assert not inputs.changes()
    write_kit(tmp_path, {"b.png": png()})
    assert inputs.changes()
