"""The manual's pictures show today's examples, and none is left over."""

import re

import pytest
from PIL import Image

from docs.make_pictures import FOLDER, PICTURES
from tests.manual.examples import PAGES

TEXTS = {page: path.read_text(encoding="utf-8") for page, path in PAGES.items()}
OF_EXAMPLES = {name: picture.example for name, picture in PICTURES.items() if picture.example}


@pytest.mark.parametrize("name", OF_EXAMPLES)
def test_a_page_opens_with_the_picture_of_its_example(name):
    example = OF_EXAMPLES[name]
    assert re.search(r"\(pictures/(.*?)\.png\)", TEXTS[example.page])[1] == name
    with Image.open(FOLDER / f"{name}.png") as picture:
        assert picture.info["example"] == example.digest(), f"Run docs/make_pictures.py {name}"
