"""Pictures that stand in a paragraph: in its line, or as a figure that divides it."""

import re

from generator.diagnostics import KitError, error, warning
from generator.kinds.sheet import blocks as tags
from generator.kinds.sheet.blocks import Figure, Group, Prose
from generator.kinds.sheet.markdown.images import sized
from generator.kinds.sheet.markdown.span_writer import SpanWriter
from generator.load.picture_files import is_address
from generator.typeset.style import Span

_LINE_PICTURE_HEIGHT = 3.8
_TALLEST_LINE_PICTURE = 20
_PIXELS = re.compile(r"(.*?)\\?\|(\d+)(?:x(\d+))?", re.DOTALL)


def add_picture(out: SpanWriter, typed: dict[str, str], among_words: bool) -> None:
    given = {key: out.values.as_typed(text) for key, text in typed.items()}
    source = given.get("src", "")
    if not source:  # An empty cell of a column of pictures.
        return
    if is_address(source):
        _add_web_picture(out, source, given.get("alt", ""), among_words)
        return
    file = out.renderer.picture_files.linked(source, out.place.file)
    figure = Figure(file, out.place)
    try:
        figure = sized(figure, given.get("width", ""), given.get("height", ""))
    except ValueError as remedy:
        message = f'The size of the picture "{file}" is not understood.'
        out.renderer.findings.append(error("bad-picture-size", message, out.place, str(remedy)))
    if among_words and not (figure.width or figure.height or figure.share or "title" in given):
        size = out.renderer.picture_size(file, out.place)
        if size.height <= _TALLEST_LINE_PICTURE:
            width = _LINE_PICTURE_HEIGHT * size.width / size.height
            out.add(Span("", blank=width, tag=tags.PICTURE + file))
            return
    out.end_paragraph(figure)
    if caption := given.get("title"):
        out.blocks.append(Prose(out.renderer.spans(caption, out.place), "caption"))


def add_embedded(out: SpanWriter, typed: str, among_words: bool) -> None:
    """Obsidian's `![[map.png|300]]`."""
    name = out.values.as_typed(re.split(r"\\?\|", typed)[0]).strip()
    if not re.search(r"\.(?!md$)\w{3,4}$", name):
        message = f'"![[{name}]]" asks for the text of another note.'
        hint = 'Copy the text here. A kit\'s sheet can also write {% include "FILE.md" %}.'
        out.renderer.findings.append(error("site-tag", message, out.place, hint))
    else:
        try:
            file = out.renderer.picture_files.embedded(name, out.place.file, out.place)
        except KitError as problem:
            out.renderer.findings.extend(problem.findings)
        else:
            add_picture(out, {"src": file, **pixel_size(typed)}, among_words)
            return
    out.add(Span(f"![[{name}]]"))


def _add_web_picture(out: SpanWriter, address: str, description: str, among_words: bool) -> None:
    message = f'The picture "{address[:80]}" is on the web, so words stand in its place.'
    hint = "Nothing is fetched. To print it, save it beside the sheet and name the file."
    out.renderer.findings.append(warning("picture-address", message, out.place, hint))
    words = Span(f"[Picture: {description or address}]", italic=True, place=out.place)
    if among_words or out.open["a"] > 0:
        out.add(words)
    else:
        out.end_paragraph(Group("quote", (Prose((words,)),)))


def pixel_size(description: str) -> dict[str, str]:
    """Obsidian's size after a bar: `map|300` or `map|300x200`."""
    found = _PIXELS.fullmatch(description)
    return (
        {"width": f"{found[2]}px", "height": f"{found[3]}px" if found[3] else ""} if found else {}
    )
