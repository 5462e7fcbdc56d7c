"""A column that the counters leave off is an error, unless something else in the kit reads it."""

import pytest

from tests.support import build_kit, check_json, write_kit

KIT = """[tables]
units = "units.csv"
[components.units]
kind = "counters"
table = "units"
[components.rules]
kind = "sheet"
file = "rules.md"
"""
UNITS = "name,attack,Night Range\nScout,1,4\nGun,5,9\n"
EACH = "{% for unit in tables.units %}ROW{% endfor %}"


def kit_with(folder, rules, **more):
    return write_kit(
        folder / "kit", {"kit.toml": KIT, "units.csv": UNITS, "rules.md": rules, **more}
    )


@pytest.mark.parametrize(
    "rules",
    [
        EACH.replace("ROW", "{{ unit.night_range }}"),
        EACH.replace("ROW", "{{ unit['Night' ~ ' Range'] }}"),
        EACH.replace("ROW", "{% if unit.attack > 9 %}{{ unit.night_range }}{% endif %}Go."),
        "{{ table(tables.units) }}",
        "{{ tables.units|join(', ', attribute='Night Range') }}",
        "{% include 'more.md' %}",
    ],
)
def test_a_sheet_reads_it(rules, tmp_path):
    kit = kit_with(tmp_path, rules, **{"more.md": "{{ table(tables['uni' ~ 'ts']) }}"})
    assert check_json(kit) == []
    assert list(build_kit(kit, tmp_path / "out", "--only", "units")["files"]) == [
        "kit.pdf",
        "units.pdf",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        "Mind the night range of the units.",
        EACH.replace("ROW", "{{ unit.name }}{# unit.night_range #}"),
        "{{ table(tables.units, ['name', 'attack']) }}",
    ],
)
def test_a_sheet_only_speaks_of_it(rules, tmp_path):
    found = [(f["code"], f["severity"], f["file"]) for f in check_json(kit_with(tmp_path, rules))]
    assert found == [("columns-not-shown", "error", "units.csv")]
