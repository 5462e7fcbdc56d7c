"""The benchmark of photographs does the work that it claims."""

import sys
from io import BytesIO

import pytest

from benchmarks import pictures
from benchmarks.photographs import photograph
from generator.drawing.line_art import is_line_art
from tests.export.photos import photo, stored

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def test_each_card_gets_a_photograph_of_its_own(tmp_path):
    photo().save(original := tmp_path / "original.jpg")
    pictures.write_photographs(tmp_path, 2, [original])
    assert pictures.measured("build", "jpg", 2, tmp_path).split()[:3] == ["build", "jpg", "2"]
    assert len(stored((tmp_path / "output/deck/kit.pdf").read_bytes())) == 2


def test_a_made_photograph_is_rich_in_detail():
    image = photograph(0)
    image.save(file := BytesIO(), "JPEG", quality=90)
    assert image.size == (2000, 3000) and not is_line_art(image)
    assert file.tell() * 8 / 6e6 > 1.5  # Bits for each pixel.


def test_the_memory_of_a_child_process_counts(tmp_path):
    child = "import time; held = b'x' * 200 * 2**20; time.sleep(0.3)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert 200 < pictures.cost_of_family([sys.executable, "-c", parent], tmp_path).mib < 300
