"""A filter or test that does not exist is reported by name, at its line."""

import pytest

from tests.render.deck import svg
from tests.support import check_json, write_kit

SETTINGS = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\ntemplate = "own.svg"\n'


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("{{ name | nothing }}", "No filter named 'nothing'"),
        ("{% if name %}{{ name | nothing }}{% endif %}", "No filter named 'nothing'"),
        ("{% if name is nothing %}{% endif %}", "No test named 'nothing'"),
    ],
)
def test_it_is_named_at_its_line(tmp_path, typed, said):
    template = svg(f'\n\n<text x="5" y="9">{typed}</text>')
    write_kit(tmp_path, {"kit.toml": SETTINGS, "cards.csv": "name\nGold\n", "own.svg": template})
    (found,) = (each for each in check_json(tmp_path) if each["severity"] == "error")
    assert said in found["message"]
    assert (found["file"], found["line"]) == ("own.svg", 3)
