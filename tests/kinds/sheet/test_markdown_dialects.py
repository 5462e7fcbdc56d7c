"""Markdown from GitHub, Obsidian and Jekyll, bare and as a kit's sheet."""

import re
from io import BytesIO

import pdfplumber
import pytest
from PIL import Image

from tests.support import build_kit, check_json, page_texts, write_kit

KIT = 'cover = false\n[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'


def bare(folder, markdown, **files):
    return write_kit(folder / "kit", {"rules.md": markdown, **files}) / "rules.md"


@pytest.fixture(params=["bare", "kit"])
def sheet(request, tmp_path):
    def written(markdown):
        file = bare(tmp_path, markdown)
        return file if request.param == "bare" else write_kit(file.parent, {"kit.toml": KIT})

    return written


def text_of(path, folder, *flags):
    build_kit(path, folder / "out", *flags)
    return re.sub(r"( kit ·)? Rules · page 1$", "", page_texts(folder / "out" / "kit.pdf")[0])


def words_of(path, folder):
    build_kit(path, folder / "out", "--strict")
    with pdfplumber.open(folder / "out" / "kit.pdf") as pdf:
        found = pdf.pages[0].extract_words(extra_attrs=["size", "fontname"])
    return {word["text"]: word for word in reversed(found)}


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("---\nlayout: post\ntitle: 'Owls: a game'\ntags:\n- a\n---\nFly.", "Owls: a game Fly."),
        (
            "---\ntitle: Owls: a game\nsubtitle: >\n  At\n  night\n...\nFly.",
            "Owls: a game At night Fly.",
        ),
        ('+++\ntitle = "Owls"\n[params]\ndraft = true\n+++\nFly.', "Owls Fly."),
        ("---\ntitle: Page 4\n---\n# Owls\nFly.", "Owls Fly."),
        ("---\ntitle: Owls\n---\n# Dusk\nFly.\n# Dawn\nRest.", "Owls Dusk Fly. Dawn Rest."),
        ("---\n---\nFly.", "Fly."),
        ("---\nAn owl flies.\n\n---\nRest.", "An owl flies. Rest."),
        ("---\n# Owls\nPlayers: 2\n\n---\nRest.", "Owls Players: 2 Rest."),
        (
            "#1 rule\n\n#tag\n\n#A1B2C3 is blue\n\n#One #Two\n\n```\n##code\n```",
            "#1 rule #tag #A1B2C3 is blue #One #Two ##code",
        ),
        (
            "Hum[^x] b[^y] c[^x]\n\n[^y]: Why.\n[^x]: Ex.\n[^z]: Spare.",
            "Hum1 b2 c1 1 Ex. 2 Why. • Spare.",
        ),
        ("Hum^[Own *words*.][^n]\n\n[^n]: En.", "Hum1,2 1 Own words. 2 En."),
        ("> [!CAUTION]\n> Foxes.\n\n> [!faq]- Why?\n> So.", "Caution Foxes. Why? So."),
        (":::tip[Hint]\nHide.\n:::", "Hint Hide."),
        (
            "[a][one], [b][] [Note]\n\n[one]: page\n[b]: https://b.org\n\n[Cost]: 1/2",
            "a, b (https://b.org) [Note] [Cost]: 1/2",
        ),
        ("2~4 owls, 5~9 mice, ~3 ==big== a == b", "2~4 owls, 5~9 mice, ~3 big a == b"),
        ("==> fly <== back\n\n#Owls: 2-4", "==> fly <== back #Owls: 2-4"),
        (":owl: at 10:30:15, 1:100:2 :no_such:", "🦉 at 10:30:15, 1:100:2 :no_such:"),
        ("Fly %%not\nthis%% on. ^a1b2c3\n{: .big}\n\n`%%x%%` 5%%", "Fly on. %%x%% 5%%"),
        (r"$5 or $9: $3 \times \frac{n+1}{2} \le 1\frac{1}{2}$", "$5 or $9: 3 × (n+1)/2 ≤ 1 1/2"),
        ("## Dusk {#eve}\n[Go](#eve) [[#Dusk]]", "Dusk Go Dusk"),
        ('Fly.<span style="display:none">No.</span>\n\n<div hidden>\nNo.\n</div>', "Fly."),
        ("Owl\n: A bird", "Owl A bird"),
        ('<ol type="I" start="4"><li>a<li>b<ul><li>*c*</ul></ol>', "IV. a V. b – c"),
        ("| x |\n|-|\n| <ol><li>a</li><li>b</li></ol> |", "x 1. a 2. b"),
        (
            '<details>\n<summary>More</summary>\n\n<a href="https://o.org">Owls</a>\n</details>',
            "More Owls (https://o.org)",
        ),
        ("Lay it on the <table>.\n\n<table><tr><td>a</table>", "Lay it on the <table>. a"),
    ],
)
def test_it_prints_as_its_author_meant(sheet, tmp_path, markdown, printed):
    assert text_of(sheet(markdown), tmp_path, "--strict") == printed


def test_a_heading_needs_no_space(sheet, tmp_path):
    words = words_of(sheet("#Owls\ntext\n##Dusk##\ntext\n###1.Fly\n#1 rule"), tmp_path)
    sizes = [words[text]["size"] for text in ("Owls", "Dusk", "1.Fly", "#1")]
    assert sizes == pytest.approx([25, 14.5, 11.7, 10], abs=0.01)


def test_raised_and_lowered_text(sheet, tmp_path):
    words = words_of(sheet("x<sup>2</sup> y<sub>3</sub>"), tmp_path)
    assert words["2"]["bottom"] < words["x"]["bottom"] - 3 < words["3"]["bottom"] - 3
    assert words["2"]["size"] == words["3"]["size"] < words["x"]["size"]


def test_the_cells_of_an_html_table_keep_their_columns(sheet, tmp_path):
    markdown = """<table>
    <tr><th>Bird</th><th>Prey</th><th>Time</th></tr>

    <tr><td rowspan="2">Owl<td>**mouse**<td>dusk
    <tr>
        <td>vole</td> <!-- <td>no</td> -->
        <td>night</td>
    </tr>
    <tr><td colspan="2">none</td><td>noon</td></tr>
</table>"""
    words = words_of(sheet(markdown), tmp_path)
    for column in (("Prey", "mouse", "vole"), ("Time", "dusk", "night", "noon")):
        assert len({round(words[text]["x0"]) for text in column}) == 1
    assert "Bold" in words["mouse"]["fontname"]
    assert text_of(sheet(markdown), tmp_path).count("Owl") == 2


@pytest.mark.parametrize(
    ("markdown", "code", "severity", "line"),
    [
        ("<table>\n<tr>\n<td>\n\n<ul>\n<li>a\n市</li></ul></table>", "missing-glyph", "error", 7),
        ("a[^1]\n\n[^1]: b\n    市", "missing-glyph", "error", 4),
        ("> [!NOTE]\n> a\n> 市", "missing-glyph", "error", 3),
        ("a\nb[^lost]", "missing-footnote", "error", 2),
        ("$\\begin{matrix}$", "bad-formula", "error", 1),
        ("![[Other note]]", "site-tag", "error", 1),
        ("| a | b |\n|---|\n| 1 | 2 |", "ragged-sheet-table", "error", 2),
        ("::: small\na\n\nb", "stray-layout-line", "error", 1),
        ("![a](https://o.org/a.png)\n\n![b](https://o.org/b.png)", "picture-address", "warning", 1),
        ("<ul><li>" * 20 + "a" + "</li></ul>" * 20, "sheet-limit", "error", 1),
    ],
)
def test_one_finding_names_the_line_as_typed(sheet, markdown, code, severity, line):
    found = check_json(sheet(f"---\ntitle: Owls\n---\n%% a\nremark %%\n{markdown}"))
    assert [(f["code"], f["severity"], f["line"]) for f in found] == [(code, severity, 5 + line)]


def test_front_matter_that_a_reader_might_miss_is_named(sheet):
    (found,) = check_json(sheet("---\nlayout: page\nplayers: 2\n---\nFly."))
    assert (found["code"], found["message"].partition(": ")[2]) == ("front-matter", "players.")


def test_an_included_file_may_have_front_matter(tmp_path):
    files = {"kit.toml": KIT, "part.md": "---\ntags: [x]\n---\nRest."}
    kit = bare(
        tmp_path, '---\ntitle: {{ 6 * 7 }} owls\n---\nFly.\n\n{% include "part.md" %}', **files
    )
    assert text_of(kit.parent, tmp_path, "--strict") == "42 owls Fly. Rest."


def test_a_jekyll_page_fills_in_what_it_can_and_stops_at_the_rest(tmp_path):
    page = "---\ntitle: Owls\n---\n{{ page.title }}"
    page += "{% comment %}\nx{% endcomment %} {% raw %}{% a %}{% endraw %}"
    assert text_of(bare(tmp_path, page), tmp_path, "--strict") == "Owls Owls {% a %}"
    found = check_json(bare(tmp_path, page + "\n{% include a.html %}\n{% include b.html %}"))
    assert [(f["code"], f["line"]) for f in found] == [("site-tag", 6)]


def picture():
    data = BytesIO()
    Image.new("RGB", (600, 300), "teal").save(data, "PNG")
    return data.getvalue()


@pytest.mark.parametrize("typed", ["![[map.png|96]]", "![A map|96](/art/map.png?raw=true)"])
def test_pictures_as_editors_name_them(tmp_path, typed):
    build_kit(bare(tmp_path, typed, **{"art/map.png": picture()}), tmp_path / "out", "--strict")
    with pdfplumber.open(tmp_path / "out" / "kit.pdf") as pdf:
        assert [image["width"] for image in pdf.pages[0].images] == pytest.approx([72], abs=0.1)


def test_two_pictures_of_one_name_stop(tmp_path):
    file = bare(tmp_path, "![[map.png]]", **{"a/map.png": picture(), "b/map.png": picture() + b"0"})
    assert [f["code"] for f in check_json(file)] == ["ambiguous-picture"]
