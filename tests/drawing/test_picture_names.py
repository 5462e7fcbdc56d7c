"""However a picture is named, it prints or the build stops."""

import pypdfium2
import pytest
from PIL import Image

from tests.drawing.picture_kit import USES, picture_kit
from tests.render.deck import BLUE, GREEN, RED, draw, encoded, halves, svg
from tests.support import build_kit, check_json, page_pixels, page_texts, run_pnp, write_kit

GREEN_PNG, BLUE_PNG = (encoded(Image.new("RGB", (1000, 500), c)) for c in (GREEN, BLUE))
IMAGE = '<image href="{{ art }}" x="10" y="10" width="40" height="40"/>'


def shows(pdf, colour):
    with pypdfium2.PdfDocument(pdf) as document:
        pages = range(1, len(document) + 1)
    return any((page_pixels(pdf, page, 40) == colour).all(axis=2).sum() > 50 for page in pages)


def faults(kit):
    return [(f["code"], f["severity"]) for f in check_json(kit) if f["severity"] != "note"]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("name", "file", "kind"),
    [
        ("owl.webp", "owl.webp", "WEBP"),
        ('"D:\\My Games\\pics\\_owl.gif"', "pics/_owl.gif", "GIF"),
        ("file:///Users/ada/My%20Games/owl.png", "deep/down/owl.png", "PNG"),
    ],
)
def test_a_picture_prints_wherever_it_is_named(tmp_path, use, name, file, kind):
    picture = encoded(Image.new("RGB", (800, 400), GREEN), kind, lossless=True)
    kit = picture_kit(tmp_path / "kit", use, name, {file: picture})
    build_kit(kit, tmp_path / "out")
    assert shows(tmp_path / "out/kit.pdf", GREEN)
    assert "owl." not in " ".join(page_texts(tmp_path / "out/kit.pdf"))


@pytest.mark.parametrize("use", ["card", "counter", "standee", "template", "board", "sheet"])
def test_the_ending_and_a_usual_folder_may_be_left_out(tmp_path, use):
    picture = encoded(Image.new("RGB", (800, 400), GREEN), "GIF")
    build_kit(picture_kit(tmp_path / "kit", use, "owl", {"art/owl.gif": picture}), tmp_path / "out")
    assert shows(tmp_path / "out/kit.pdf", GREEN)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
def test_an_animation_prints_its_first_frame_with_its_holes(tmp_path, kind):
    first, second = (
        halves((*RED, 255), (0, 0, 0, 0), mode="RGBA"),
        Image.new("RGBA", (800, 400), BLUE),
    )
    film = encoded(first, kind, save_all=True, append_images=[second], lossless=True)
    template = svg(f'<rect width="60" height="80" fill="lime"/>{IMAGE}')
    deck = draw(tmp_path, template, "name,art\nA,film\n", {f"film.{kind}": film})
    deck.shows((15, 30, RED), (45, 30, GREEN))


@pytest.mark.parametrize(
    "path",
    [
        "C:\\Users\\Ada\\game\\pics\\birds\\owl.png",
        "c:/game/PICS/Birds/OWL.PNG",
        "\\\\server\\share\\pics\\birds\\owl.png",
        "\u202aC:\\game\\pics\\birds\\owl.png",
        "“%USERPROFILE%\\pics\\birds\\owl.png”",
        "'/Users/ada/My Game/pics/birds/owl.png'",
        "/home/ada/My\\ Game/pics/birds/owl.png",
        "~/pics/birds/owl.png",
        "file:///C:/My%20Game/pics/birds/owl.png",
        "file://localhost/game/pics/birds/owl.png",
        "{kit}/pics/birds/owl.png",
    ],
)
def test_a_full_path_means_the_file_with_the_longest_tail(tmp_path, path):
    others = dict.fromkeys(("owl.png", "birds/owl.png", "old/pics/birds/owl.png"), BLUE_PNG)
    files = {"pics/birds/owl.png": GREEN_PNG, **others}
    kit = picture_kit(tmp_path / "kit", "card", path.format(kit=tmp_path / "kit"), files)
    build_kit(kit, tmp_path / "out")
    assert shows(tmp_path / "out/kit.pdf", GREEN)


@pytest.mark.parametrize("use", ["card", "counter", "back key", "board", "sheet"])
def test_a_path_that_fits_two_files_stops_and_names_both(tmp_path, use):
    files = {"day/owl.png": GREEN_PNG, "dusk/owl.png": BLUE_PNG}
    (finding,) = check_json(picture_kit(tmp_path, use, "D:\\game\\owl.png", files))
    assert (finding["code"], finding["severity"]) == ("ambiguous-picture", "error")
    assert '"day/owl.png" or "dusk/owl.png"' in finding["message"]


def test_a_name_without_its_ending_must_fit_one_picture(tmp_path):
    kit = picture_kit(tmp_path, "card", "owl", {"owl.png": GREEN_PNG, "art/owl.png": GREEN_PNG})
    assert faults(kit) == []
    write_kit(kit, {"art/owl.png": BLUE_PNG})
    assert faults(kit) == [("ambiguous-picture", "error")]


def test_two_pictures_of_one_name_never_print_as_the_one_that_was_copied(tmp_path):
    table = "name,image\nA,D:\\game\\red\\king.png\nB,D:\\game\\blue\\king.png\n"
    write_kit(tmp_path, {"t.csv": table, "red/king.png": GREEN_PNG})
    assert faults(tmp_path / "t.csv") == [("ambiguous-picture", "error")]


def test_a_picture_outside_the_kit_is_not_read_even_through_a_link(tmp_path):
    outside = write_kit(tmp_path / "private", {"owl.png": GREEN_PNG}) / "owl.png"
    kit = picture_kit(tmp_path / "kit", "card", str(outside), {"output/png/owl.png": BLUE_PNG})
    assert faults(kit) == [("outside-kit", "error")]
    try:
        (kit / "private").symlink_to(outside.parent)
        (kit / "owl.png").symlink_to(outside)
    except OSError:
        pytest.skip("This system does not allow symbolic links.")
    assert faults(kit) == [("outside-kit", "error")]


@pytest.mark.parametrize(
    ("name", "code"),
    [("owl.heic", "bad-picture"), ("owl", "bad-picture"), ("gone.webp", "missing-file")],
)
def test_a_bare_table_stops_for_a_picture_that_cannot_print(tmp_path, name, code):
    write_kit(tmp_path, {"t.csv": f"name,image\nA,{name}\n", "owl.heic": b"\0\0\0\x18ftypheic"})
    result = run_pnp("build", tmp_path / "t.csv", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert code in result.output


@pytest.mark.parametrize("kind", ["cards", "counters", "standees"])
def test_addresses_give_empty_frames_and_one_warning_for_their_column(tmp_path, kind):
    settings = f'cover = false\n[components.part]\nkind = "{kind}"\ntable = "t.csv"\n'
    rows = f"A,https://example.invalid/{'a' * 200}.jpg\nB,https://example.invalid/get?id=2\n"
    kit = write_kit(tmp_path / "kit", {"kit.toml": settings, "t.csv": f"name,image\n{rows}"})
    assert faults(kit) == [("picture-address", "warning")]
    build_kit(kit, tmp_path / "out")
    assert "example" not in " ".join(page_texts(tmp_path / "out/kit.pdf"))


def test_the_empty_frame_is_drawn_where_the_picture_would_be(tmp_path):
    inked = draw(tmp_path, svg(IMAGE), "name,art\nA,https://example.invalid/a\n").pixels() < 250
    assert inked[50:250, 50:250].sum() == inked.sum() > 500


@pytest.mark.parametrize("use", ["back key", "template", "board"])
def test_an_address_outside_a_table_stops(tmp_path, use):
    kit = picture_kit(tmp_path, use, "https://example.invalid/owl.png", {})
    assert faults(kit) == [("outside-kit", "error")]
