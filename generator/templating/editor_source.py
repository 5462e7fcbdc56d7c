"""Mends Jinja that was typed into a drawing program, which splits, escapes and encodes it."""

import re
from urllib.parse import unquote

from generator.drawing.svg.text import LINE_BREAK
from generator.templating.letter_places import marked_joined

_TEXT_TAG = r"</?(?:svg:)?(?:tspan|flowSpan|flowPara|text)\b[^<>]*>"
_TAGS = re.compile(_TEXT_TAG)
_SPLIT = rf"(?:{_TEXT_TAG}){{0,8}}"
_INSIDE = r"(?:(?!\{[{%]).){0,20000}?"
_JINJA = re.compile(
    rf"\{{{_SPLIT}\{{{_INSIDE}\}}{_SPLIT}\}}|\{{{_SPLIT}%{_INSIDE}%{_SPLIT}\}}", re.DOTALL
)
_URL_ENCODED = re.compile(r"%7B%7B[^\"'<>]{1,200}?%7D%7D", re.IGNORECASE)
_ESCAPES = {"&quot;": '"', "&#34;": '"', "&apos;": "'", "&#39;": "'", "&lt;": "<", "&gt;": ">"}
_ESCAPES |= {"&#160;": " ", "&#10;": " ", "&amp;": "&"}
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_WORDS = re.compile(r"\{\{\s*([^\W\d]\w*(?: \w+)+)\s*\}\}")
_OPERATORS = {"and", "or", "not", "in", "is", "if", "else"}
_EMBEDDED = re.compile(r"""data:image/[\w+]{1,9};base64,[\w+/=\s&#;]++(?=["'])""")
_BREAK_IN_TEXT = re.compile(r"&#(?:10|x[aA]);(?=[^<>]{0,2000}<)")


def mend(source: str) -> str:
    """The SVG template with each `{{ … }}` and `{% … %}` in one piece. No line is added or lost."""
    source = _URL_ENCODED.sub(lambda found: unquote(found[0]), source)
    source = _JINJA.sub(_mended_tag, source)
    return with_line_breaks(marked_joined(source))


def without_embedded(source: str, embedded: dict[str, str]) -> str:
    """Moves embedded pictures to `embedded`, so that megabytes are not parsed for each card."""

    def moved(found: re.Match[str]) -> str:
        name = f"data:{len(embedded)}"
        embedded[name] = re.sub(r"&#\w+;", "", found[0])
        return name + "\n" * found[0].count("\n")

    return _EMBEDDED.sub(moved, source)


def with_line_breaks(source: str) -> str:
    """`&#10;` in text is meant as a line break, but XML would make it a line end like any other."""
    return _BREAK_IN_TEXT.sub(LINE_BREAK, source)


def _mended_tag(found: re.Match[str]) -> str:
    code = found[0]
    # In a template written by hand, a tag may stand whole inside a quoted string.
    is_split = "</" in code and not re.search(r"""["']<(?:tspan|text)""", code)
    tags = "".join(_TAGS.findall(code)) if is_split else ""
    if tags:
        code = _TAGS.sub("", code)
    for escaped, plain in _ESCAPES.items():
        code = code.replace(escaped, plain)
    if '"' not in code and "'" not in code:
        code = code.translate(_STRAIGHT_QUOTES)
    words = _WORDS.fullmatch(code)
    if words and _OPERATORS.isdisjoint(words[1].split()):
        code = code.replace(words[1], words[1].replace(" ", "_"))
    return code + tags
