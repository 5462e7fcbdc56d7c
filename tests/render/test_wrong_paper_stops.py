"""What would print otherwise than it was meant stops the build, until the kit accepts it."""

import pytest

from tests.render.deck import svg
from tests.support import check_json, run_pnp, write_kit

CARDS = 'kind = "cards"\nsize = [60, 80]\n'
OWN = f'{CARDS}template = "a.svg"'
TEXT = '<text x="5" y="20" font-size="6" {}>{{{{ name }}}}</text>'
CLIP = '<clipPath id="c"><rect width="12" height="80"/></clipPath>'
OTHER = '[components.other]\nkind = "cards"\ntable = "t.csv"\nbacks = "stacked"'
MAP = "name,neighbours,x,y\nAsh,Elm,0,0\nElm,Ash,{}\n"
ANCHORED = 'kind = "board"\nanchors = "a.csv"'


def kit_of(folder, keys, files):
    settings = f'cover = false\n[components.part]\ntable = "t.csv"\n{keys}\n'
    return write_kit(folder, {"kit.toml": settings, "t.csv": "name,tone\nBarn owl,\n", **files})


@pytest.mark.parametrize(
    ("code", "keys", "files"),
    [
        ("unsupported-svg", OWN, {"a.svg": svg("<foreignObject/>")}),
        ("loose-text", OWN, {"a.svg": svg("{{ name }}")}),
        ("text-clipped", OWN, {"a.svg": svg(CLIP + TEXT.format('clip-path="url(#c)"'))}),
        ("blank-colour", OWN, {"a.svg": svg('<rect width="9" height="9" fill="{{ tone }}"/>')}),
        ("outside-block", OWN, {"a.svg": '{% extends "bundled/cards/front.svg" %}<text/>'}),
        ("back-as-words", f'{CARDS}back = "plian"', {}),
        ("back-as-words", f'{CARDS}back = "art/reverse"', {}),
        ("back-as-words", f'{CARDS}back = "https://example.invalid/b"', {}),
        ("mixed-backs", f'{CARDS}backs = "duplex"\n{OTHER}', {}),
        ("tiny-standee", 'kind = "standees"', {"t.csv": "icon,height\ncrown,9\n"}),
        ("same-position", 'kind = "board"', {"t.csv": MAP.format("0,0")}),
        ("unknown-anchor", ANCHORED, {"t.csv": MAP.format("9,9"), "a.csv": "name,points\nAhs,1 1"}),
    ],
)
def test_it_stops_until_it_is_accepted(tmp_path, code, keys, files):
    kit = kit_of(tmp_path / "kit", keys, files)
    assert [f["code"] for f in check_json(kit) if f["severity"] == "error"] == [code]
    assert run_pnp("build", kit, "-o", tmp_path / "out").exit_code == 1
    kit_of(kit, f'{keys}\n[[accept]]\ncode = "{code}"\nreason = "It is meant."', files)
    assert run_pnp("build", kit, "-o", tmp_path / "out").exit_code == 0


@pytest.mark.parametrize(
    ("codes", "keys", "files"),
    [
        (["template-size"], f'{CARDS}back = "a.svg"', {"a.svg": svg("", 'viewBox="0 0 9 9"')}),
        ([], OWN, {"a.svg": svg('<rect width="9" height="9" stroke=""/>')}),
        ([], ANCHORED, {"t.csv": MAP.format("9,9"), "a.csv": "name,points\nAsh,0 0"}),
    ],
)
def test_what_prints_as_meant_goes_on(tmp_path, codes, keys, files):
    findings = check_json(kit_of(tmp_path, keys, files))
    found = [(f["code"], f["severity"]) for f in findings if f["severity"] != "note"]
    assert found == [(code, "warning") for code in codes]
