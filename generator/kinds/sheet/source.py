"""A sheet's Markdown after Jinja has run, with the place where each of its lines was typed."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from generator.diagnostics import KitError, Place, error
from generator.kinds.sheet.values import SheetValues
from generator.load.files import read_text
from generator.model.piece import Piece, Templated
from generator.render.renderer import Renderer
from generator.templating.templates import Templates

MAX_CHARACTERS = 500_000

_TAG = r"(?:\{%(?:(?!%\}|\{%).){0,2000}%\}|\{#(?:(?!#\}|\{#).){0,2000}#\})"
_REWRITTEN = re.compile(
    r"(?P<raw>\{%[-+]?\s*raw\s*[-+]?%\}.*?(?:endraw\s*[-+]?%\}|\Z))"
    r"|(?P<anchor>\{#[\w-]+\})"
    rf"|^[ \t]*+(?P<tags>(?>(?!\{{%[-+]?\s*raw\b|\{{#[\w-]+\}}){_TAG}[ \t]*)++)\n",
    re.MULTILINE | re.DOTALL,
)
_CAPTURING = ("macro", "set", "filter", "call")
_ORIGIN = re.compile("\ufdd2([0-9]+) ([0-9]+)\ufdd3")


class SheetSource(NamedTuple):
    text: str
    places: list[Place]
    """One for each line."""
    values: SheetValues
    """What the stand-ins in the text stand for."""
    is_template: bool = False


def read_source(piece: Piece, design: Templated, jinja: bool, renderer: Renderer) -> SheetSource:
    """Raises `KitError`."""
    if jinja:
        source = _templates(renderer).filled(design, piece)
    else:
        text = read_text(renderer.kit.root, design.template, design.place, renderer.findings)
        _check_length(len(text), design.template)
        places = [Place(design.template, line + 1) for line in range(text.count("\n") + 1)]
        source = SheetSource(text, places, SheetValues(renderer))
    _check_length(source.values.length(source.text), design.template)
    return source


@lru_cache(maxsize=1)
def _templates(renderer: Renderer) -> "_SheetTemplates":
    """A sheet for each row of a table compiles its template once."""
    return _SheetTemplates(renderer)


class _SheetTemplates(Templates):
    def __init__(self, renderer: Renderer) -> None:
        self._values = values = SheetValues(renderer)
        scope = {**renderer.scope, **values.functions()}
        super().__init__(renderer.kit, scope, renderer.findings, finalize=values.printed)
        self._lines = _MarkdownLines(self._sandbox)
        self._sandbox.extensions[self._lines.identifier] = self._lines

    def filled(self, design: Templated, piece: Piece) -> SheetSource:
        self._values.begin_sheet()
        text = self.render(design, {}, piece)
        place, places = Place(design.template, 1), []
        for line in text.split("\n", MAX_CHARACTERS):
            origin = _ORIGIN.search(line)
            if origin and int(origin[1]) < len(self._lines.files):
                place = Place(self._lines.files[int(origin[1])], int(origin[2]))
            places.append(place)
        return SheetSource(_ORIGIN.sub("", text), places, self._values, is_template=True)


class _MarkdownLines(Extension):
    """Makes Jinja mind Markdown's lines, and marks in the output where each one came from."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self.files: list[str] = []

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        _check_length(len(source), filename or "")
        return _REWRITTEN.sub(_rewritten, source.removesuffix("\n") + "\n")

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        self.files.append(stream.filename or "")
        file, marked_up_to = len(self.files) - 1, 0
        for token, is_captured in _with_capturing(stream):
            if token.type == "data" and not is_captured:
                lines = token.value.split("\n")
                for index, text in enumerate(lines):
                    if text.strip() and token.lineno + index > marked_up_to:
                        marked_up_to = token.lineno + index
                        lines[index] = _marked(text, file, marked_up_to)
                token = token._replace(value="\n".join(lines))
            elif token.type == "variable_begin" and not is_captured and token.lineno > marked_up_to:
                marked_up_to = token.lineno
                yield Token(token.lineno, "data", _marked("", file, token.lineno))
            yield token


def _with_capturing(tokens: Iterable[Token]) -> Iterator[tuple[Token, bool]]:
    """Tells which tokens lie where output becomes a value, which a mark would change."""
    depth, tag = 0, list[str]()
    for token in tokens:
        if token.type == "block_begin":
            tag = []
        elif token.type != "block_end":
            tag.append(token.value)
        elif tag and tag[0] in _CAPTURING and not (tag[0] == "set" and "=" in tag):
            depth += 1
        elif tag and tag[0] in (f"end{name}" for name in _CAPTURING):
            depth -= 1
        yield token, depth > 0


def _check_length(characters: int, file: str) -> None:
    if characters > MAX_CHARACTERS:
        message = f"The sheet has more than {MAX_CHARACTERS:,} characters."
        raise KitError(error("sheet-limit", message, Place(file), "Divide it into several."))


def _rewritten(match: re.Match[str]) -> str:
    if match["anchor"]:  # "## Combat {#combat}" would start a comment.
        return f"{{% raw %}}{match['anchor']}{{% endraw %}}"
    if not match["tags"]:
        return match[0]
    # A blank line would end a table. Inside a tag, the line's end still counts for line numbers.
    tags = match["tags"].rstrip()
    end = 3 if tags[-3] in "-+" else 2
    return f"{tags[:-end]}\n{tags[-end:]}"


def _marked(text: str, file: int, line: int) -> str:
    indent = len(text) - len(text.lstrip())
    return f"{text[:indent]}\ufdd2{file} {line}\ufdd3{text[indent:]}"
