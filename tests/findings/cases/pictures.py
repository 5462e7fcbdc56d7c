"""Finished faces, folders of pictures, parts of drawings, and icons."""

from tests.findings.case import error, note, warning
from tests.findings.inputs import deck, svg
from tests.manual.examples import picture

FACE = picture(750, 1050, "green")

CASES = [
    note("finished-faces", "cards.csv:1", deck("image\na.png\n"), {"a.png": FACE}),
    note("framed-faces", "cards.csv:2 (image)", deck("image,cost\na.png,1\n"), {"a.png": FACE}),
    warning(
        "picture-shape",
        "cards.csv:3 (image)",
        deck("image\na.png\nb.png\n"),
        {"a.png": FACE, "b.png": picture(900, 900, "green")},
    ),
    warning("back-without-front", "owll-back.png", {"owl.png": FACE, "owll-back.png": FACE}),
    warning("pictures-left-out", "./", {"owl.png": FACE, "more/fox.png": FACE}),
    error(
        "unknown-part",
        "cards.csv:2 (image)",
        deck("name,image\nOwl,a.svg#owl\n"),
        {"a.svg": svg("")},
    ),
    note("icon-or-word", "cards.csv:2 (text)", deck("name,text\nOwl,Take an {abacus}.\n")),
]
