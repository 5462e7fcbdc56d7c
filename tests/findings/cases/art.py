"""Templates and pictures."""

from tests.findings.case import error, warning
from tests.findings.inputs import deck, drawn, png, svg, template

EXTENDS = '{% extends "bundled/cards/front.svg" %}\n'
SQUARE = 'width="30" height="30"'
NAME = '<text x="9" y="20">{{ name }}</text>'
NARROW_CLIP = '<clipPath id="c"><rect width="11" height="30"/></clipPath>'
PICTURED = deck("name,image\nOwl,owl.png")


CASES = [
    error("missing-template", "kit.toml:4", deck(toml='template = "card.svg"')),
    error("template-syntax", "card.svg:2", drawn("{% if %}")),
    error("template-error", "card.svg:2", drawn("{{ 1 / 0 }}")),
    error("template-limit", "card.svg:2", drawn("{{ 2**5000 }}")),
    error("unknown-block", "card.svg:2", template(EXTENDS + "{% block footer %}{% endblock %}")),
    error("outside-block", "card.svg:2", template(EXTENDS + f"<rect {SQUARE}/>")),
    error(
        "bad-number",
        "cards.csv:2 (cost)",
        drawn("<text>{{ cost | int }}</text>", "name,cost\nOwl,free"),
    ),
    warning("template-size", "card.svg:1", template(svg(NAME, "0 0 60 60"))),
    error(
        "hidden-column",
        "card.svg:2",
        drawn('<text x="9" y="20">{{ height }}</text>', "name,height\nOwl,40"),
    ),
    error("bad-svg", "card.svg:2", drawn("<rect width=30/>")),
    error("bad-svg-value", "card.svg:2", drawn(f'<rect width="wide" height="30"/>{NAME}')),
    warning("bad-svg-value", "card.svg:2", drawn('<rect width="wide" height="30"/>')),
    error("svg-limit", "card.svg", drawn("<g>" * 101 + NAME + "</g>" * 101)),
    error(
        "xml-entity", "card.svg:1", template('<!DOCTYPE svg [<!ENTITY a "<g/>">]>\n' + svg("&a;"))
    ),
    error("loose-text", "card.svg:2", drawn("Draw a card.")),
    error(
        "text-clipped",
        "cards.csv:2 (name)",
        drawn(f'{NARROW_CLIP}<g clip-path="url(#c)">{NAME}</g>'),
    ),
    error("unreadable-text", "cards.csv:2 (name)", drawn(f"{NAME}<rect {SQUARE}/>")),
    error(
        "symbol-outside-trim",
        "cards.csv:2 (cost)",
        drawn(
            '{% for i in range(cost) %}<circle cx="{{ 9 + 9 * i }}" cy="9" r="4"/>{% endfor %}',
            "name,cost\nOwl,9",
        ),
    ),
    error("unsupported-svg", "card.svg:2", drawn(f"<foreignObject {SQUARE}/>")),
    warning("unsupported-svg", "card.svg:2", drawn(f'<rect {SQUARE} fill="url(#gone)"/>')),
    error(
        "blank-colour",
        "cards.csv:2 (rim)",
        drawn(f'<rect {SQUARE} fill="{{{{ rim }}}}"/>', "name,cost,rim\nOwl,1,"),
    ),
    error("unknown-icon", "card.svg:2", drawn(f'<image href="icon:no-such-bird" {SQUARE}/>')),
    error("bad-picture", "cards.csv:2 (image)", PICTURED, {"owl.png": "No picture."}),
    error(
        "ambiguous-picture",
        "cards.csv:2 (image)",
        PICTURED,
        {"art/owl.png": png(1, 1), "images/owl.png": png(2, 2)},
    ),
    warning(
        "picture-address",
        "cards.csv:2 (image)",
        deck("name,image\nOwl,https://example.invalid/owl.png"),
    ),
    error(
        "picture-too-large", "cards.csv:2 (image)", PICTURED, {"owl.png": lambda: png(8001, 8000)}
    ),
    warning("low-resolution", "cards.csv:2 (image)", PICTURED, {"owl.png": png(50, 50)}),
]
