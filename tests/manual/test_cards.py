"""docs/cards.md."""

import pytest

from tests.manual.examples import Print, build, example, run, save

DARK_RED, TEAL = (139, 0, 0), (0, 128, 128)


def test_cards_from_a_bare_table():
    save({"cards.csv": example("cards.md", "Archer,")})
    run("pnp build cards.csv", ["columns-taken"])
    built = Print("output/cards")
    assert list(built.pieces) == ["cards/archer", "cards/wildfire", "cards/watchtower"]
    assert built.text.startswith("2 Archer cost Unit Strikes first. attack 3 health 1")


def test_a_deck_with_its_own_type_colours():
    files = {"cards.csv": example("cards.md", "Archer,")}
    built = build(example("cards.md", "[components.deck]"), files)
    assert built.pieces["deck/archer"]["size"] == [44, 67]
    assert built.shows(DARK_RED) and built.shows(TEAL)


@pytest.mark.parametrize("size", ["poker", "mini-american"])
def test_the_default_card_is_extended(size):
    settings = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\ntemplate = "own.svg"\n'
    template = """{% extends "bundled/cards/front.svg" %}{% block extra %}
        <text x="5" y="{{ height - 4 }}" font-size="{{ pt(6) }}">{{ row.set }}</text>
        {% endblock %}"""
    files = {"cards.csv": "name,text,set\nGull,Fly.,Seaside\n", "own.svg": template}
    built = build(settings + f'size = "{size}"\nhide = ["set"]', files)
    assert built.text.startswith("Gull Fly. Seaside ")
