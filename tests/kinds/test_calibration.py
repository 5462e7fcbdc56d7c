"""The printer test sheet, read from its PDF as a person would read the paper."""

from itertools import pairwise

import pdfplumber
import pytest

from tests.support import build_kit, run_pnp, write_kit

MM = 25.4 / 72


@pytest.fixture(scope="module", params=["a4", "letter"])
def paper(request):
    return request.param


@pytest.fixture(scope="module")
def sheet(paper, tmp_path_factory):
    folder = tmp_path_factory.mktemp("calibration")
    assert run_pnp("calibrate", "-o", folder, "--paper", paper).exit_code == 0
    with pdfplumber.open(folder / "calibration.pdf") as pdf:
        yield pdf.pages


def lines(page, length, upright):
    """The middles of the straight lines of that length, in millimetres."""
    return [
        ((line["x0"] + line["x1"]) / 2 * MM, (line["top"] + line["bottom"]) / 2 * MM)
        for line in page.lines
        if abs(line["height" if upright else "width"] * MM - length) < 0.01
    ]


def number_near(page, x, y):
    def distance(word):
        middle = ((word["x0"] + word["x1"]) / 2 * MM, (word["top"] + word["bottom"]) / 2 * MM)
        return abs(middle[0] - x) + abs(middle[1] - y)

    return float(min(page.extract_words(x_tolerance=1), key=distance)["text"].replace("−", "-"))


def through_the_paper(x, y, width, fault):
    """Where a point of the back lies, seen from the front, if the printer shifts it by `fault`."""
    return width - (x + fault[0]), y + fault[1]


def reading(sheet, fault, axis):
    front, back = sheet
    upright = axis == 0
    behind = [through_the_paper(*at, back.width * MM, fault) for at in lines(back, 10, upright)]
    x, y = min(
        lines(front, 8, upright), key=lambda at: min(abs(at[axis] - b[axis]) for b in behind)
    )
    return number_near(front, x, y - 6) if upright else number_near(front, x - 7, y)


@pytest.mark.parametrize("fault", [(0, 0), (1.5, -0.75), (-2.9, 2.6)])
def test_the_offsets_read_from_the_vernier_put_a_back_behind_its_front(
    sheet, paper, fault, tmp_path
):
    toml = f"""cover = false
        print = {{ offset_x = {reading(sheet, fault, 0)}, offset_y = {reading(sheet, fault, 1)} }}
        components.a = {{ kind = "counters", table = "a.csv" }}"""
    write_kit(tmp_path, {"kit.toml": toml, "a.csv": "value,back value\n2,1\n"})
    manifest = build_kit(tmp_path, tmp_path / "out", "--paper", paper)
    boxes = [placement["box"] for placement in manifest["pieces"][0]["placements"]]
    front, back = ((x + width / 2, y + height / 2) for x, y, width, height in boxes)
    # Half a step of the scale.
    assert through_the_paper(*back, manifest["paper"][0], fault) == pytest.approx(front, abs=0.125)


def test_the_bank_card_and_the_rulers_are_true(sheet):
    front = sheet[0]
    card = max(front.curves, key=lambda curve: curve["width"])
    assert (card["width"] * MM, card["height"] * MM) == pytest.approx((85.60, 53.98), abs=0.01)
    for length, upright, step, count in (
        (3.6, True, 10, 15),
        (3.6, False, 10, 10),
        (4, True, 25.4, 5),
    ):
        marks = sorted(at[not upright] for at in lines(front, length, upright))
        assert [b - a for a, b in pairwise(marks)] == pytest.approx([step] * count, abs=0.01)


def test_each_edge_line_lies_as_far_in_as_its_number_says(sheet):
    front = sheet[0]
    width, height = front.width * MM, front.height * MM
    gauges = lines(front, 6, True) + lines(front, 6, False)
    assert len(gauges) == 40
    for x, y in gauges:
        assert min(x, y, width - x, height - y) == pytest.approx(number_near(front, x, y), abs=0.01)


def test_paper_too_small_for_the_sheet_is_refused(tmp_path):
    result = run_pnp("calibrate", "-o", tmp_path, "--paper", "148x210")
    assert result.exit_code == 1
    assert "paper-too-small" in result.stderr
    assert not list(tmp_path.iterdir())
