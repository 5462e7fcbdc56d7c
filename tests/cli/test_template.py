"""`pnp template`: the default card as a plain picture."""

import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from tests.manual.beasts import art, faces
from tests.render.deck import unlike
from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit

DECK = '[components.spells]\nkind = "cards"\ntable = "spells.csv"\n'
OWN = 'template = "spells-template.svg"\n'
SPELLS = "name,type,cost,text\nSpark,Fire,1,Deal 1 damage.\nWave,Water,0,Draw a card {crown}.\n"
BEASTS = """name,type,cost,image,text,attack,health
Owl,Bird,1,owl.png,Hoots.,0,3
Fox,Beast,2,fox.png,Barks.,10,
"""


def started(folder, table=SPELLS, keys="", files=()):
    write_kit(folder, {"kit.toml": DECK + keys, "spells.csv": table, **dict(files)})
    result = run_pnp("template", folder)
    assert result.exit_code == 0, result.output
    return result


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (SPELLS, ""),
        (SPELLS, "landscape = true\nbleed = 3\n"),
        (SPELLS, 'size = "mini-european"\n'),
        ("name,image,text\nOwl,owl.png,Hoots.\nFox,fox.png,Barks.\n", 'image_fit = "fill"\n'),
        ("name,icon,colour,text\nOwl,crown,#fe0,Hoots.\nFox,flame,#8fc,Barks.\n", ""),
        ("name,subtitle,text,flavour\nOwl,Bird,Hoots.,At night.\nFox,Dog,Barks.,By day.\n", ""),
        ("name,text\nOwl,Hoots.\nFox,Barks.\n", 'write_in = 2\nwrite_in_label = "Notes"\n'),
        ("name\nOwl\nFox\n", ""),
        (BEASTS, 'look = "full-art"\n'),
        (BEASTS, 'look = "plain"\n'),
        ("name,text,a,b,c,rarity\nOwl,Hoots.,0,1,2,rare\nFox,Barks.,1,,5,usual\n", ""),
    ],
    ids=[
        *("types", "landscape", "mini", "pictures", "pale", "flavour", "write-in", "names"),
        *("full-art", "plain", "figures"),
    ],
)
def test_its_cards_look_like_the_default_ones(tmp_path, table, keys):
    started(tmp_path, table, keys, {"owl.png": art("owl"), "fox.png": art("fox")})
    usual = faces(tmp_path, 100)
    write_kit(tmp_path, {"kit.toml": DECK + keys + OWN})
    assert check_json(tmp_path) == []
    own = faces(tmp_path, 100)
    assert [unlike(np.array(a), np.array(b)) for a, b in zip(usual, own, strict=True)] == [0, 0]
    assert unlike(np.array(usual[0]), np.array(own[1])) > 100


def test_an_uneven_deck_loses_no_word(tmp_path):
    rules = "When this enters play each other player draws a card and discards one. " * 4
    table = (
        "name,cost,image,text,Hit Points,A & <B>; or: {#C|D}\nAnt,1,owl.png,Bites.,1,\n"
        f"The Emperor of Everything Under the Sun,two or three,,{rules},30,{{% x %}}\nOwl,,,,,\n"
    )
    started(tmp_path, table, files={"owl.png": art("owl")})
    printed = []
    for keys in ("", OWN):
        build_kit(write_kit(tmp_path, {"kit.toml": f"cover = false\n{DECK}{keys}"}), tmp_path / "o")
        printed.append(sorted(" ".join(page_texts(tmp_path / "o/kit.pdf")).split()))
    assert printed[0] == printed[1]


def test_it_is_a_plain_picture_that_needs_no_other_file(tmp_path):
    table = "name,type,image,text\nOwl,Bird,owl.png,Hoots {{twice}}.\n"
    said = started(tmp_path, table, files={"owl.png": art("owl")}).stdout
    svg = (tmp_path / "spells-template.svg").read_text(encoding="utf-8")
    assert "Owl" in "".join(fromstring(svg).itertext())
    assert not re.search(r"\{[{%#]|data-box", svg)
    assert re.findall(r'href="(\w+)', svg) == ["data"]
    assert set(re.findall(r"font-family:&#39;([\w ]+)", svg)) == {"Alegreya", "Source Sans 3"}
    assert "[components.spells]" in said and OWN in said
    assert (tmp_path / said.splitlines()[-1].strip() / "Alegreya-Bold.ttf").is_file()


def test_no_file_is_replaced_unasked(tmp_path):
    started(tmp_path)
    file = write_kit(tmp_path, {"spells-template.svg": "mine"}) / "spells-template.svg"
    result = run_pnp("template", tmp_path)
    assert (result.exit_code, file.read_text()) == (1, "mine") and "--force" in result.output
    assert run_pnp("template", tmp_path, "--force").exit_code == 0 and "<svg" in file.read_text()
    assert run_pnp("template", tmp_path, "-o", tmp_path / "spells.csv", "--force").exit_code == 2


def test_a_picture_that_is_missing_is_not_left_out_unsaid(tmp_path):
    write_kit(tmp_path, {"kit.toml": DECK, "spells.csv": "name,image\nOwl,owl.png\n"})
    result = run_pnp("template", tmp_path)
    assert "spells.csv:2 (image)  error  missing-file" in result.output
    assert result.exit_code == 1 and not list(tmp_path.glob("*.svg"))


def test_of_several_decks_one_must_be_chosen(tmp_path):
    write_kit(
        tmp_path, {"kit.toml": DECK + DECK.replace("s.spells", "s.more"), "spells.csv": SPELLS}
    )
    assert "--deck: spells, more" in run_pnp("template", tmp_path).output
    assert 'Did you mean "more"?' in run_pnp("template", tmp_path, "--deck", "mroe").output
    result = run_pnp("template", tmp_path, "--deck", "more", "-o", tmp_path / "art/more.svg")
    assert 'template = "art/more.svg"' in result.stdout


def test_a_bare_table_is_told_its_whole_kit_file(tmp_path):
    said = run_pnp("template", write_kit(tmp_path, {"spells.csv": SPELLS}) / "spells.csv").stdout
    settings = "\n".join(line for line in said.splitlines() if re.match(r"  (\[|\w+ = )", line))
    assert check_json(write_kit(tmp_path, {"kit.toml": settings})) == [] and "template" in settings


def test_a_bundled_example_is_left_alone():
    result = run_pnp("template", "anno-domini-1227")
    assert result.exit_code == 1 and "pnp new my-game --from anno-domini-1227" in result.output
