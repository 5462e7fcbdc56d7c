"""The example of picture resolution."""

from tests.export.photos import photo, stored
from tests.manual.examples import build, example
from tests.render.deck import encoded, svg


def test_a_smaller_pdf():
    deck = '[components.cards]\nkind = "cards"\ntable = "t.csv"\ntemplate = "a.svg"\n'
    files = {
        "t.csv": "name\nOwl\n",
        "a.svg": svg('<image href="a.jpg" width="25.4" height="25.4"/>'),
        "a.jpg": encoded(photo(), "JPEG"),
    }
    built = build(f"{deck}size = [60, 80]\n{example('printing.md', 'picture_dpi')}", files)
    assert [image.size for image in stored(built.pdf.read_bytes())] == [(150, 150)]
