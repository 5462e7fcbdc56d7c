import pytest

from generator.diagnostics import Place
from generator.typeset.markup import parse_markup
from generator.typeset.style import Style
from generator.typeset.textbox import set_line
from tests.typeset.setting import BUNDLED, TEST_FONTS, bars, book

CELL = Place("cards.csv", 7, "text")


def line(text, fonts=BUNDLED, **style):
    return set_line(parse_markup(text, {}, (), CELL), Style(**style), (0, 0), fonts)


def summary(findings):
    return [(f.code, f.severity, f.place.file, f.place.line) for f in findings]


@pytest.mark.parametrize("family", ["text", "heading"])
@pytest.mark.parametrize("mark", ["", "*", "**", "***"])
def test_european_scripts_need_no_other_font(family, mark):
    block = line(f"{mark}Łódź Őrség İşçi ș Ελλάδα Москва їє e\u0301{mark}", family=family)
    assert len(block.runs) == 1
    assert not block.problems


def test_symbols_come_from_the_fallback_without_a_finding():
    block = line("1★⚔\ufe0f⚄")
    assert [run.font.family for run in block.runs] == ["Source Sans 3", "DejaVu Sans"]
    assert not block.problems


@pytest.mark.parametrize(("text", "named"), [("a 日", "U+65E5"), ("a\x07", "U+0007")])
def test_a_missing_glyph_is_an_error_at_each_cell(text, named):
    for _ in range(2):
        (problem,) = line(text).problems
        assert (problem.code, problem.severity, problem.place) == ("missing-glyph", "error", CELL)
        assert named in problem.message


def test_a_kits_font_serves_as_fallback_unasked(tmp_path):
    block = line("A日", bars(tmp_path))
    assert [run.font.family for run in block.runs] == ["Source Sans 3", "Bars"]
    assert not block.problems


def test_letters_from_another_font_are_noted_and_the_theme_chooses_that_font(tmp_path):
    toml = '[theme]\nfallback_fonts = ["alegreya"]\n[fonts.Bars]\nregular = "bars.otf"'
    block = line("Ał", book(tmp_path, toml)[0], family="bars")
    assert [run.font.family for run in block.runs] == ["Bars", "Alegreya"]
    assert summary(block.problems) == [("fallback-font", "note", "kit.toml", 3)]


def test_a_title_in_a_font_of_one_weight_keeps_that_weight(tmp_path):
    title = line("A", bars(tmp_path), family="Bars", bold=True)
    assert not title.runs[0].font.thickened
    assert summary(title.problems) == [("missing-font-style", "note", "kit.toml", 1)]


def test_unknown_families(tmp_path):
    _, findings = book(tmp_path, '[theme]\nheading_font = "Alegria"')
    assert summary(findings) == [("unknown-font", "error", "kit.toml", 2)]
    assert findings[0].hint == 'Did you mean "Alegreya"?'
    assert summary(line("A", family="Arial").problems) == [
        ("unknown-font", "error", "cards.csv", 7)
    ]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("absent.ttf", "missing-file"),
        ("../bars.ttf", "outside-kit"),
        ("restricted.ttf", "font-licence"),
        *((name, "bad-font") for name in ("empty", "web", "cut")),
    ],
)
def test_a_bad_font_file_is_reported_once(tmp_path, file, code):
    toml = f'[theme]\ntext_font = "Mine"\n[fonts.Mine]\nregular = "{file}"'
    cut = (TEST_FONTS / "bars.otf").read_bytes()[:700]
    fonts, findings = book(tmp_path, toml, empty=b"", web=b"wOF2" + bytes(99), cut=cut)
    assert [(f.code, f.place.line) for f in findings] == [(code, 4)]
    assert not line("A", fonts).problems


@pytest.mark.parametrize("text", ["a\u202ebc", "\u202bgo שלום\u202c", "\u202e12", "\u202dשלום"])
def test_hidden_codes_that_would_change_the_order_stop(text):
    assert summary(line(text).problems) == [("text-direction", "error", "cards.csv", 7)]


@pytest.mark.parametrize("text", ["\u202a+1 gold\u202c", "\u202bשלום 3\u202c", "\u2068Ann\u2069"])
def test_hidden_codes_that_change_nothing_are_quiet(text):
    assert not line(text).problems
