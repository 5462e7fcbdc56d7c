"""Each fault, planted alone in a clean kit, gives exactly one finding, at its row."""

import pytest

from tests.checks.clean_kit import findings_of, line_in_kit, planted

PLACES, EVENTS, TOML, RULES = "places.csv", "events.csv", "kit.toml", "rules.md"
END = '["E06", "E07"] },\n]\n'
LAST_LINE = line_in_kit(END) + 1


def in_toml(code, old, new, words):
    return code, (TOML, old, new), (TOML, line_in_kit(old)), words


def appended(code, text, line, words):
    return code, (TOML, END, END + text), (TOML, LAST_LINE + line), words


NEARLY_CHOSEN = '[[checks.rules]]\ntable = "places"\nwhere = "name = \'mill\'"\nholds = "true"\n'
# The code; the edit; where the finding stands; words of its message or hint.
MUTATIONS = [
    in_toml("bad-value", "red_troops = 9", 'red_troops = "9"', "without quotes"),
    ("missing-value", (PLACES, "Ford,0,,fen", "Ford,,,"), (PLACES, 4), '"troops" and "ground"'),
    ("missing-value", (PLACES, "Keep,6", "Keep,"), (PLACES, 2), '"Keep" has nothing'),
    ("wrong-type", (PLACES, "Keep,6", "Keep,six"), (PLACES, 2), "not a whole number"),
    ("wrong-type", (PLACES, "Island,1", "Island,1.5"), (PLACES, 6), "not a whole number"),
    ("wrong-type", (PLACES, "fen,no", "fen,maybe"), (PLACES, 3), "neither yes nor no"),
    ("out-of-range", (PLACES, "Island,1", "Island,9"), (PLACES, 6), "at most 8"),
    ("out-of-range", (PLACES, "Island,1", "Island,-1"), (PLACES, 6), "at least 0"),
    ("unknown-choice", (PLACES, "1,,fell", "1,,fall"), (PLACES, 6), 'Did you mean "fell"?'),
    ("off-pattern", (EVENTS, "E02", "E2"), (EVENTS, 3), '"E##" or "@-[1-3]"'),
    ("off-pattern", (EVENTS, "A-1", "A-4"), (EVENTS, 5), '"A-4"'),
    ("duplicate-value", (EVENTS, "Fair", "flood"), (EVENTS, 3), "already in row 2"),
    ("duplicate-value", (EVENTS, "E02", "E01"), (EVENTS, 3), '"early / E01"'),
    ("unknown-reference", (PLACES, "Blue", "Bleu"), (PLACES, 5), 'Did you mean "Blue"?'),
    ("unknown-reference", (EVENTS, "; Mill", "; Mil"), (EVENTS, 2), 'Did you mean "Mill"?'),
    ("wrong-count", (TOML, "rows = 5", "rows = 6"), (PLACES, 1), "6 rows, but has 5"),
    ("two-spellings", (EVENTS, "March, Great Dyke", "Great Dike"), (EVENTS, 3), '"Great Dyke"'),
    ("two-spellings", (TOML, '"Marsh", "March"', '"A", "B"'), (EVENTS, 3), '"Marsh" in row 2'),
    ("unknown-space", (PLACES, "Mill; Ford", "Mill; Frod"), (PLACES, 2), 'Did you mean "Ford"?'),
    ("one-way-link", (PLACES, "Keep; Mill\n", "Keep\n"), (PLACES, 3), "Ford does not list Mill"),
    ("one-way-link", (PLACES, "Sea, one-way", "Sea"), (PLACES, 6), '"Ford (one-way)"'),
    ("link-kinds-differ", (PLACES, "Harbour (Sea)", "Harbour"), (PLACES, 5), "as land in row 6"),
    ("link-kinds-differ", (PLACES, "Keep; Mill\n", "Keep; Mill (one-way)\n"), (PLACES, 3), "one-"),
    ("self-link", (PLACES, "Keep; Mill\n", "Keep; Mill; Ford\n"), (PLACES, 4), "lists itself"),
    ("duplicate-link", (PLACES, "Mill; Ford", "Mill; Ford; mill"), (PLACES, 2), "twice"),
    ("blank-name", (PLACES, "Island,1", ",1"), (PLACES, 6), "no name"),
    ("duplicate-space", (PLACES, "Island,1", "Ford,1"), (PLACES, 6), "already in row 4"),
    (
        "unreachable-space",
        (
            PLACES,
            '; Island (Sea)\nIsland,1,,fell,,"Harbour (Sea); ',
            '\nIsland,1,,fell,,"',
        ),
        (PLACES, 6),
        '"Island" cannot be reached',
    ),
    ("broken-rule", (PLACES, "Mill,3", "Mill,2"), (TOML, line_in_kit('holds = "total')), "is 8."),
    ("broken-rule", (PLACES, "1,,fell,", "1,,fell,yes"), (PLACES, 6), "troops is 1"),
    ("broken-rule", (TOML, 'add = "E05"', "add = []"), (EVENTS, 2), 'In variant "crowd"'),
    ("unknown-space", ("sides.csv", "Harbour", "Harbor"), ("sides.csv", 3), '"Harbour"?'),
    ("unknown-piece", ("figures.csv", "Duke,1", "Duke,0"), ("sides.csv", 2), '"Duke"'),
    ("too-few-pieces", ("sides.csv", "Admiral", "Duke"), ("sides.csv", 3), "2 of"),
    (
        "too-few-counters",
        ("troops.csv", "Five,5,2", "Five,5,1"),
        (TOML, line_in_kit('counters = "troops"')),
        "needs 15 troops",
    ),
    (
        "too-few-counters",
        ("troops.csv", "One,1,5\nFive,5,2", "One,1,4\nFive,5,9"),
        (TOML, line_in_kit('counters = "troops"')),
        "more of the small values",
    ),
    ("unknown-name", ("figures.csv", "Raven,1\n", ""), (RULES, 3), '"Raven"'),
    ("unknown-name", ("figures.csv", "Raven,1", "Raven,0"), (RULES, 3), '"Raven"'),
    ("unknown-name", (RULES, "places:Keep", "places:Kep"), (RULES, 3), 'Did you mean "Keep"?'),
    ("unknown-name", (RULES, "[[Raven", "[[troops:Raven"), (RULES, 3), "not in troops"),
    ("unknown-table", (RULES, "places:", "plases:"), (RULES, 3), 'Did you mean "places"?'),
    ("unknown-section", (RULES, "& retreat", "& retreats"), (RULES, 3), '"#combat-retreats"?'),
    ("unknown-section", (RULES, "(#combat", "(more.md#combat"), (RULES, 3), '"more.md"'),
    in_toml("unknown-space", 'on = "Keep"', 'on = "Kep"', 'Did you mean "Keep"?'),
    in_toml("unknown-piece", 'piece = "Queen"', 'piece = "Quen"', 'Did you mean "Queen"?'),
    in_toml(
        "unknown-piece", 'piece = "Queen"', 'piece = "Queen"\ncomponent = "troops"', "in troops"
    ),
    in_toml("unknown-component", 'counters = "troops"', 'counters = "trops"', '"troops"?'),
    in_toml("unknown-column", 'worth = "value"', 'worth = "valeu"', 'Did you mean "value"?'),
    in_toml("unknown-column", "columns.walled", "columns.waled", 'Did you mean "walled"?'),
    in_toml("unknown-column", '"places.name"', '"places.nam"', 'Did you mean "name"?'),
    in_toml("unknown-column", "owner='Red'", "ownr='Red'", 'Did you mean "owner"?'),
    in_toml("unknown-column", '{ deck = "early" }', '{ dek = "early" }', 'Did you mean "deck"?'),
    in_toml("unknown-table", 'refers_to = "sides"', 'refers_to = "side"', '"sides"?'),
    in_toml("unknown-table", "total('places'", "total('place'", 'Did you mean "places"?'),
    in_toml("bad-expression", "troops >= 2", "trops >= 2", 'Did you mean "troops"?'),
    in_toml("bad-expression", "troops >= 2", "troops >= (2", "cannot be worked out"),
    in_toml("bad-expression", "rows = 5", "rows = \"'five'\"", "does not give a number"),
    in_toml("bad-expression", "rows = 5", 'rows = "10 ** 400"', "up to 15 digits"),
    in_toml("nothing-to-change", "E03 =", "E02 =", "not in events.csv (deck late)"),
    in_toml("already-there", 'add = "E05"', 'add = "E02"', "events.csv:3"),
    in_toml("off-pattern", 'add = "E05"', 'add = "E5"', 'In variant "crowd"'),
    in_toml("unknown-fact", "{ rounds = 3 }", "{ round = 3 }", 'Did you mean "rounds"?'),
    in_toml("unknown-variant", 'on = "storm"', 'on = "strom"', 'Did you mean "storm"?'),
    in_toml("circular-variant", 'on = "storm"', 'on = ["storm", "crowd"]', "on itself"),
    appended("missing-key", '[[checks.rules]]\nholds = "true"\nper = "deck"\n', 1, '"table"'),
    appended("missing-key", '[variants.odd]\nchanges = [{ add = "E08" }]\n', 2, '"table"'),
    appended("near-match", NEARLY_CHOSEN, 3, 'Did you mean "Mill"?'),
    appended("unused-acceptance", '[[accept]]\ncode = "self-link"\nreason = "So."\n', 2, "mended"),
    appended("missing-reason", '[[accept]]\ncode = "self-link"\nreason = " "\n', 3, "Say why"),
    appended("too-many-variants", "".join(f"[variants.v{n}]\n" for n in range(199)), 199, "200"),
    (
        "no-neighbours-column",
        (TOML, END, END + '[components.map]\nkind = "board"\ntable = "sides"\n'),
        ("sides.csv", 1),
        '"neighbours"',
    ),
    (
        "no-spaces",
        (PLACES, "walled,neighbours", "walled,notes"),
        (TOML, line_in_kit("[[setup.pieces]]")),
        "no spaces",
    ),
]


def test_the_clean_kit_has_no_finding(tmp_path):
    assert findings_of(planted(tmp_path)) == []


@pytest.mark.parametrize(("code", "fault", "place", "words"), MUTATIONS, ids=lambda v: str(v)[:24])
def test_a_planted_fault_gives_one_finding_at_its_row(tmp_path, code, fault, place, words):
    found = findings_of(planted(tmp_path, fault))

    assert [(f.code, f.place[:2]) for f in found] == [(code, place)]
    assert words in f"{found[0].message} {found[0].hint}"
    assert found[0].hint


def test_faults_of_all_kinds_come_in_one_run(tmp_path):
    kit = planted(
        tmp_path,
        (PLACES, "Mill; Ford", "Mill; Frod"),
        (EVENTS, "E02", "E2"),
        (TOML, "columns.walled", "columns.waled"),
        (TOML, "E03 =", "E02 ="),
        ("figures.csv", "Raven,1\n", ""),
    )

    assert sorted(f.code for f in findings_of(kit)) == [
        "nothing-to-change",
        "off-pattern",
        "unknown-column",
        "unknown-name",
        "unknown-space",
    ]


@pytest.mark.parametrize("file", ["places.csv", "sides.csv", "figures.csv", "troops.csv"])
def test_a_missing_table_is_the_only_finding(tmp_path, file):
    kit = planted(tmp_path, (TOML, f'"{file}"', '"gone.csv"'))

    assert [f.code for f in findings_of(kit)] == ["missing-file"]
