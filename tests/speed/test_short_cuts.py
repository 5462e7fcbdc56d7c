"""Each quicker way gives what the general way gives."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import DictLoader, Environment, TemplateError

from generator.drawing.svg.paths import is_polylines
from generator.export.pdf.art import path_steps
from generator.export.segments import segments_of
from generator.geometry import Matrix
from generator.templating.sandbox import Sandbox
from tests.support import REPOSITORY

numbers = st.sampled_from(["0", "-0", "7", "-12.5", "0.0625", "999999", "30.10"])
points = st.lists(st.tuples(numbers, numbers).map(" ".join), min_size=1, max_size=6)
lines = st.builds(
    lambda corners, joint, end: f"M{joint.join(corners)}{end}",
    points,
    st.sampled_from(" L"),
    st.sampled_from(["", "Z"]),
)
polylines = st.lists(lines, min_size=1, max_size=4).map("".join)


def test_a_polyline_is_written_in_the_operators_of_pdf():
    assert path_steps("M1 2L3.5 -4 5 6ZM7 8 9 0") == "1 2 m 3.5 -4 l 5 6 l h 7 8 m 9 0 l"


@pytest.mark.parametrize(
    "data", ["", "M1", "M1 2 3", "M1 2ZL3 4", "M1 2Z3 4", "M1e9 2", "M1  2", "M1 2l3 4", "M١ 2"]
)
def test_other_paths_take_the_general_way(data):
    assert not is_polylines(data)


@given(polylines)
def test_polylines_are_read_as_any_path_is(data):
    data *= 100  # Short paths are not worth the quicker way.
    with_commas = data.replace(" ", ",")
    assert is_polylines(data) and not is_polylines(with_commas)

    def operands(path):
        return [word if word.isalpha() else float(word) for word in path_steps(path).split()]

    def segments(path):
        points, _, subpaths, is_drawn = segments_of([(path, Matrix(2, 1, 0, 3, 4, 5))])
        return points.tolist(), (subpaths - subpaths[:1]).tolist(), is_drawn.tolist()

    assert operands(data) == operands(with_commas)
    assert segments(data) == segments(with_commas)


def test_svgwrite_still_validates_for_another_user_of_the_process():
    script = """
import sys
from generator.geometry import Size
from generator.drawing.sketch import Sketch
Sketch(Size(1, 1)).svg()
print("svgwrite.data.svgparser" in sys.modules)
import svgwrite
try:
    svgwrite.Drawing().circle(no_such_attribute=1)
except ValueError:
    print("refused")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=REPOSITORY, capture_output=True)
    assert done.stdout.split() == [b"False", b"refused"]


@pytest.mark.parametrize(
    "template",
    [
        "{% if false %}{{ 1 | nothing }}{% endif %}{{ [3, 1] | sort | join('-') }}{{ 2 is even }}",
        "{% if true %}{{ 1 | nothing }}{% endif %}",
        "{% if 1 is nothing %}{% endif %}",
        "{{ 1 | nothing }}",
        "{% block a %}1{% block b %}{{ 'x' | upper }}{% endblock %}{% endblock %}{{ self.b() }}",
        "{% block a %}{% endblock %}\n{% if 1 %}{% block a %}{% endblock %}{% endif %}",
        "{% if 1 %}{% extends 'base' %}{% endif %}{% block a %}{{ super() | title }}{% endblock %}",
        "{% macro m(x) %}{% filter upper %}{{ x }}{% endfilter %}{% endmacro %}{{ m('a') }}",
    ],
)
def test_a_template_gives_what_plain_jinja_gives(template):
    def outcome(kind):
        jinja = kind(loader=DictLoader({"base": "<{% block a %}base{% endblock %}>"}))
        try:
            return jinja.from_string(template).render()
        except TemplateError as problem:
            return type(problem), problem.message, getattr(problem, "lineno", None)

    assert outcome(Sandbox) == outcome(Environment)
