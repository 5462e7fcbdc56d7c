import math
import random
from itertools import combinations

import pytest
from PIL import Image, ImageCms

from generator.drawing.icons import common_icons
from generator.kinds.cards.types import _BY_WORD, _EMBLEMS
from tests.kinds.cards.test_cards import bare, card, deck

PEOPLES = "Elf, Dwarf, Orc, Human, Goblin, Troll, Gnome, Giant, Fairy, Undead, Kobold, Angel"


def looks(folder, types):
    pieces, _ = bare(folder, "\n".join(["name,type", *(f"{name},{name}" for name in types)]))
    return {piece.name: (card(piece).colour, card(piece).emblem) for piece in pieces}


def least_difference(colours):
    """In CIELAB, as littleCMS has it."""
    profiles = (ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"))
    to_lab = ImageCms.buildTransform(*profiles, "RGB", "LAB")
    pixels = (to_lab.apply(Image.new("RGB", (1, 1), c)).getpixel((0, 0)) for c in colours)
    points = [(light / 2.55, a, b) for light, a, b in pixels]
    return min(math.dist(one, other) for one, other in combinations(points, 2))


@pytest.mark.parametrize(
    "types",
    [
        PEOPLES,
        "Unit, Attack, Combat, Battle, War, Fire, Enemy, Sorcery, Red",
        "Defence, Defense, Spell, Magic, Gold, Money, Coin",
        "Creature, Instant, Sorcery, Enchantment, Artifact, Land",
        "Hearts, Diamonds, Clubs, Spades",
        "♥, ♠, ♦, ♣",
        "攻撃, 防御, 魔法, 道具, Атака, Защита",
        ", ".join(f"Age {n}" for n in range(1, 21)),
    ],
)
def test_the_types_of_a_deck_differ_clearly_in_colour_and_emblem(tmp_path, types):
    colours, emblems = zip(*looks(tmp_path, types.split(", ")).values(), strict=True)
    assert least_difference(colours) > 15
    assert len(set(emblems)) == len(emblems)


def test_very_many_types_still_differ(tmp_path):
    colours, emblems = zip(*looks(tmp_path, [f"T{n}x" for n in range(70)]).values(), strict=True)
    assert len(set(colours)) == len(set(emblems)) == 70
    assert len(looks(tmp_path, [f"T{n}x" for n in range(300)])) == 300


def test_a_name_that_says_nothing_gets_a_plain_shape(tmp_path):
    found = looks(tmp_path, PEOPLES.split(", ")).values()
    assert all(emblem.startswith("icon:shape-") for _, emblem in found)


def test_a_fitting_colour_goes_to_the_word_that_it_fits_best(tmp_path):
    alone = looks(tmp_path, ["Water"]) | looks(tmp_path, ["Red"])
    together = looks(tmp_path, ["Attack", "Fire", "Hero", *PEOPLES.split(", "), "Water", "Red"])
    assert {name: together[name] for name in alone} == alone
    red, green, blue = bytes.fromhex(together["Fire"][0][1:])
    assert red > green > blue


def test_the_order_of_rows_changes_no_look(tmp_path):
    types = [*PEOPLES.split(", "), "Attack", "Unit"]
    assert looks(tmp_path, types) == looks(tmp_path, types[::-1])


def test_a_new_type_seldom_changes_another(tmp_path):
    chance, changed = random.Random(1), []
    for _ in range(60):
        *old, new = ("".join(chance.choices("klmnopqrs", k=7)) for _ in range(7))
        before, after = looks(tmp_path, old), looks(tmp_path, [*old, new])
        changed.append(sum(before[name] != after[name] for name in old))
    assert changed.count(0) > 30
    assert max(changed) <= 3


def test_what_a_kit_sets_stands_and_the_others_keep_clear_of_it(tmp_path):
    ((red, sword),) = looks(tmp_path, ["Attack"]).values()
    keys = f'types = {{ unit = {{ colour = "{red}", icon = "{sword.removeprefix("icon:")}" }} }}'
    (unit, attack), _ = deck(tmp_path, "name,type\nA,Unit\nB,Attack\n", keys)
    assert (card(unit).colour, card(unit).emblem) == (red, sword)
    assert card(attack).emblem != sword
    assert least_difference([red, card(attack).colour]) > 15


@pytest.mark.parametrize(
    ("header", "name", "severity", "hint"),
    [
        ("type", "Evnt", "error", 'Did you mean "Event"?'),
        ("faction", "Event", "error", 'type_column = "faction"'),
        ("type", "Relic", "warning", "remove the line"),
    ],
)
def test_a_look_for_no_type_stops_if_it_misses_its_cards(tmp_path, header, name, severity, hint):
    _, (finding,) = deck(tmp_path, f"name,{header}\nB,Event\n", f'types = {{ {name} = "blue" }}')
    assert (finding.code, finding.severity) == ("unknown-card-type", severity)
    assert hint in finding.hint


def test_every_default_emblem_is_bundled():
    icons = [*_EMBLEMS, *(look.icon for look in _BY_WORD.values())]
    assert [icon for icon in icons if icon not in common_icons()] == []
