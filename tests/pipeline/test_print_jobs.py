"""The files beside kit.pdf that are each one print job."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from generator.export.pdf import _Painter
from tests.support import build_kit, edit, page_pixels, page_texts, run_pnp, write_kit

SETTINGS = """title = "Tides"
[components.rules]
kind = "sheet"
file = "rules.md"
[components.crew]
kind = "standees"
table = "crew.csv"
[components.storm]
kind = "cards"
table = "storm.csv"
back = "plain"
"""
MAT = '[components.mat]\nkind = "sheet"\nfile = "rules.md"\nstock = "card"\n'
DUPLEX = {"duplex": "/DuplexFlipLongEdge", "duplex-short": "/DuplexFlipShortEdge"}


@pytest.fixture
def kit(tmp_path):
    Image.new("RGBA", (40, 40), (200, 30, 30, 160)).save(picture := BytesIO(), "PNG")
    files = {
        "kit.toml": SETTINGS,
        "rules.md": "# Rules\n\nSail.\n\n::: page\n\nAnd back.",
        "crew.csv": "name,height\nMate,40",
        "storm.csv": "name,image\nStorm,sea.png",
        "sea.png": picture.getvalue(),
    }
    return write_kit(tmp_path / "kit", files)


def numbers_in(pdf):
    """From the footers. A blank page has none."""
    return [int(re.search(r"· page (\d+)", text)[1]) for text in page_texts(pdf)]


def flip_of(pdf):
    return PdfReader(pdf, strict=True).viewer_preferences.duplex


@pytest.mark.parametrize(
    ("backs", "more", "jobs"),
    [
        ("duplex", "", {"paper": [1, 3, 4, 5], "card-two-sided": [9, 10, 7]}),
        (
            "duplex-short",
            MAT,
            {"paper": [1, 3, 4, 5], "card": [7, 11, 13], "card-two-sided": [9, 10]},
        ),
        ("stacked", "", {"paper": [1, 2, 3, 4], "card": [5], "card-two-sided": [6, 7]}),
        ("fold", "", {"paper": [1, 2, 3, 4], "card": [5, 6]}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_each_printed_page_is_in_one_job_as_it_is_in_the_kit(kit, tmp_path, backs, more, jobs):
    out = tmp_path / "out"
    build_kit(write_kit(kit, {"kit.toml": SETTINGS + more}), out, "--backs", backs)
    assert {pdf.stem[4:]: numbers_in(pdf) for pdf in out.glob("kit-*.pdf")} == jobs
    texts = page_texts(out / "kit.pdf")
    printed = [number for number, text in enumerate(texts, start=1) if text]
    assert sorted(number for numbers in jobs.values() for number in numbers) == printed
    assert flip_of(out / "kit.pdf") == DUPLEX.get(backs, "/Simplex")
    for name, numbers in jobs.items():
        pdf, is_two_sided = out / f"kit-{name}.pdf", "two-sided" in name
        assert flip_of(pdf) == (DUPLEX.get(backs, "/Simplex") if is_two_sided else "/Simplex")
        sheets = (len(numbers) + 1) // 2 if is_two_sided else len(numbers)
        assert re.search(rf"{pdf.name} on {sheets} sheets? of {name.split('-')[0]}", texts[0])
        for page, number in enumerate(numbers, start=1):
            assert np.array_equal(
                page_pixels(pdf, page, 30), page_pixels(out / "kit.pdf", number, 30)
            )


def test_a_job_holds_only_its_own_pictures_and_bookmarks(kit, tmp_path):
    build_kit(kit, tmp_path / "out")
    paper, card = (tmp_path / f"out/kit-{name}.pdf" for name in ("paper", "card-two-sided"))
    assert [b"/Subtype/Image" in pdf.read_bytes() for pdf in (paper, card)] == [False, True]
    reader = PdfReader(card)
    marks = [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline]
    assert marks == [("Storm", 0), ("Crew", 2)]


def test_no_page_is_painted_again_for_a_job(kit, tmp_path, monkeypatch):
    painted, paint = [], _Painter.page
    monkeypatch.setattr(_Painter, "page", lambda *given: painted.append(1) or paint(*given))
    files = build_kit(kit, tmp_path / "out")["files"]
    others = (name for name in files if name.endswith(".pdf") and not name.startswith("kit-"))
    assert len(painted) == sum(len(page_texts(tmp_path / "out" / name)) for name in others)


def test_a_kit_that_is_one_job_gets_no_copy_and_loses_the_stale_ones(kit, tmp_path):
    build_kit(kit, tmp_path / "out")
    edit(kit / "kit.toml", '"crew.csv"', '"crew.csv"\nstock = "paper"')
    edit(kit / "kit.toml", 'back = "plain"', 'stock = "paper"')
    build_kit(kit, tmp_path / "out")
    assert not list((tmp_path / "out").glob("kit-*"))
    assert "Print every page one-sided" in page_texts(tmp_path / "out/kit.pdf")[0]


def test_a_components_pdf_and_the_printer_test_state_their_flip(kit, tmp_path):
    build_kit(kit, tmp_path, "--backs", "duplex-short")
    run_pnp("calibrate", "-o", tmp_path)
    flips = [flip_of(tmp_path / f"{name}.pdf") for name in ("crew", "storm", "calibration")]
    assert flips == ["/Simplex", "/DuplexFlipShortEdge", "/DuplexFlipLongEdge"]
