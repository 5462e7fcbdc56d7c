"""Templates that are drawn in an editor."""

from tests.findings.case import error, note, warning
from tests.findings.inputs import counters, drawn, svg, template

NAME = '<text x="9" y="20">{{ name }}</text>'


def saved(body, rows="name\nOwl\n"):
    """As Inkscape saves Plain SVG."""
    return template(svg(body).replace("<svg", '<svg xmlns:svg="http://www.w3.org/2000/svg"'), rows)


def boxed(place):
    return saved(f'<text {place} data-box="5 5 50 20" font-size="5">{{{{ name }}}}</text>')


CASES = [
    error("bad-binding", "card.svg:2", drawn('<path id="text: name" d="M9 9h2v9z"/>')),
    warning("unbound-name", "card.svg:2", drawn(f'<g id="text: final">{NAME}</g>')),
    note("unbound-name", "card.svg:2", drawn(f'<g id="Text: final">{NAME}</g>')),
    warning("nothing-bound", "card.svg", saved('<circle r="9"/>', "name\nOwl\nElk\n")),
    error("moved-text", "card.svg:2", boxed('x="5" y="60"')),
    warning("moved-text", "card.svg:2", boxed('x="25" y="10"')),
    error("no-deck", "kit.toml", counters(), "template"),
]
