"""A template that names a row gets it, or the build stops."""

import pytest

from tests.findings.inputs import drawn, sheet
from tests.support import build_kit, check_json, page_texts, write_kit

PORTS = "name,toll,rival\nAzov,1,Kaffa\nKaffa,2,\nindex,3,7\n7,4,Azov\n"
TOML = '[tables]\nports = "ports.csv"\n[facts]\nhome = "Asov"\n'


def kit(tmp_path, text, rows=PORTS):
    return write_kit(tmp_path / "kit", sheet(text, TOML) | {"ports.csv": rows})


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ('{{ tables.ports["kaffa"].toll }} {{ tables.ports.Azov.toll }}', "2 1"),
        ("{{ tables.ports[tables.ports[0].rival].toll }}", "2"),
        ('{{ tables.ports["index"].toll }} {{ tables.ports[tables.ports[2].rival].toll }}', "3 4"),
        ('{{ "Azov" in tables.ports }} {{ "Tana" in tables.ports }}', "yes no"),
        ("{{ tables.ports[-1].toll }} {{ tables.ports[1:] | length }}", "4 3"),
        ('{% for p in tables.ports if p.rival == "Tana" %}x{% else %}none{% endfor %}', "none"),
        ("{% for p in tables.ports if p.name == tables.ports[1].toll %}x{% endfor %}none", "none"),
    ],
)
def test_what_is_found(tmp_path, text, printed):
    build_kit(kit(tmp_path, f"Is {text}."), tmp_path / "out", "--strict")
    assert f"Is {printed}." in page_texts(tmp_path / "out/sheet.pdf")[0]


@pytest.mark.parametrize(
    "text",
    [
        '{{ tables.ports["Asov"].toll }}',
        "{{ tables.ports.Asov.toll + 1 }}",
        "{% if tables.ports[facts.home].toll %}x{% endif %}",
        '{% for p in tables.ports if p.name == "Asov" %}{{ p.toll }}{% endfor %}',
        '{% for p in tables.ports %}{% if "Asov" != p.name %}x{% endif %}{% endfor %}',
        '{% for p in tables.ports if p.name in ["Kaffa", "Asov"] %}x{% endfor %}',
        '{{ tables.ports | selectattr("name", "eq", facts.home) | map(attribute="toll") | join }}',
        '{{ toll("Asov") }}',
    ],
)
def test_a_row_that_is_gone_stops_the_build_at_its_line(tmp_path, text):
    macro = (
        "{% macro toll(n) %}{% for p in tables.ports if p.name == n %}x{% endfor %}{% endmacro %}"
    )
    [found] = check_json(kit(tmp_path, f"{macro}\nTolls\n{text}"))
    assert (found["code"], found["severity"], found["line"]) == ("unknown-row", "error", 3)
    assert found["hint"].startswith('Did you mean "Azov"?')


def test_one_run_names_every_place(tmp_path):
    text = '{{ tables.ports["Tana"].toll }}\n\n{{ tables.ports["Tana"].rival }}'
    assert [found["line"] for found in check_json(kit(tmp_path, text))] == [1, 3]


def test_a_name_of_two_rows_is_refused(tmp_path):
    [found] = check_json(kit(tmp_path, '{{ tables.ports["Azov"].toll }}', PORTS + "AZOV,9,\n"))
    assert found["message"] == '"Azov" may mean rows 2, 6 of ports.csv.'


def test_a_template_may_know_of_cards_that_its_deck_lacks(tmp_path):
    body = '<text x="9" y="20" font-size="5">{{ name }}{{ "!" if name == "Joker" }}</text>'
    assert check_json(write_kit(tmp_path, drawn(body))) == []
