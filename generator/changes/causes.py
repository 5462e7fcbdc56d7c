"""Which edits can have changed a piece's look.

Whether a piece changed is settled by its drawing. This only picks the words: the edits whose
name occurs in the piece's cells, its templates or its section of `kit.toml`.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import PurePosixPath

from generator.changes.edition import Edition
from generator.changes.edits import Edit
from generator.diagnostics import KitError, Place
from generator.export.unprinted import text_of
from generator.load.files import find_file, read_text
from generator.model.face import Text
from generator.model.kit import Kit
from generator.model.piece import Artwork, Drawn, Inset, Piece, Templated
from generator.resources import TEMPLATES

_NAMED_TEMPLATE = re.compile(r"""["']([^"'\n]{1,200}\.(?:md|svg))["']""")
# Jinja's tags, {names}, the pictures of Markdown and SVG, and fonts: all but the plain text.
_REFERENCE = re.compile(r"""\{[^{}]*\}|\]\([^()]*\)|(?:href|src|font-family)=["'][^"']*""")
_WORD = re.compile(r"\w+")
_GENERAL_SETTINGS = ("title", "theme", "fonts")
_SECTIONS_OF_THE_REFEREE = ("combat", "rolls", "play", "setup", "accept", "variants")


class Causes:
    def __init__(self, kit: Kit, edition: Edition, edits: Sequence[Edit]) -> None:
        self._kit, self._edits = kit, edits
        self._settings = {key: text_of(value) or "" for key, value in edition.settings.items()}
        self._templates = cache(self._template_words)
        self._section = cache(self._section_words)
        # What the referee's functions give comes from the facts and tables that these name.
        rules = (v for k, v in self._settings.items() if k.startswith(_SECTIONS_OF_THE_REFEREE))
        self._referee_words = _words(["tables", "neighbours", *rules])

    def of(self, artwork: Artwork) -> list[Edit]:
        piece = artwork.piece
        component = piece.id.rpartition("/")[0]
        shown = [piece, *(inset.piece for inset in _insets(piece))]
        designs = [design for each in shown for design in (each.front, each.back)]
        names = sorted({design.template for design in designs if isinstance(design, Templated)})
        cells = _words(text for each in shown for text in each.fields.values())
        words = cells + self._section(component) + "".join(map(self._templates, names))
        if _occurs("referee", words):
            words += self._referee_words
        icons = self._kit.settings.icons.items()
        words += _words(file for name, file in icons if _occurs(name, words))
        layers = (la for face in (*artwork.fronts, artwork.back) if face for la in face.layers)
        fonts = {run.font.path for layer in layers if isinstance(layer, Text) for run in layer.runs}
        words += _words(re.split(r"[/\\]", path)[-1] for path in sorted(fonts))
        tables = self._tables_shown(piece, component, words)
        return [edit for edit in self._edits if _may_show(edit, piece, component, words, tables)]

    def _tables_shown(self, piece: Piece, component: str, words: str) -> set[str]:
        spec = self._kit.settings.components.get(component)
        if piece.kind == "board":
            return {getattr(spec, key) for key in getattr(spec, "TABLE_KEYS", ())}
        # The piece's own row is told by its cells.
        others = self._kit.tables.keys() - {getattr(spec, "table", "")}
        reads_tables = any(_occurs(name, words) for name in ("tables", "neighbours", "variant"))
        return {name for name in others if reads_tables and _occurs(name, words)}

    def _section_words(self, component: str) -> str:
        prefix = f"components.{component}."
        return _words(value for key, value in self._settings.items() if key.startswith(prefix))

    def _template_words(self, name: str) -> str:
        """Of the template, and of all that it includes or extends."""
        texts: dict[str, str] = {}
        waiting = [name]
        while waiting:
            if (name := waiting.pop()) not in texts:
                texts[name] = self._source(name)
                waiting += _NAMED_TEMPLATE.findall(texts[name])
        return _words([*texts, *_REFERENCE.findall("\n".join(texts.values()))])

    def _source(self, name: str) -> str:
        root = self._kit.root if find_file(self._kit.root, name) else TEMPLATES
        try:
            return read_text(root, name.removeprefix("bundled/"), Place(), [])
        except KitError:
            return ""


def follows_standees(piece: Piece) -> bool:
    """A board's spots are as wide as their bases, and the size sheet pictures them."""
    return piece.kind == "board" or bool(_insets(piece))


def _may_show(edit: Edit, piece: Piece, component: str, words: str, tables: set[str]) -> bool:
    if edit.kind == "fact":
        return _occurs(edit.subject, words)
    if edit.kind == "file":
        # A template may put the name together: "art/{{ name }}.png".
        file = PurePosixPath(edit.subject)
        return _occurs(file.stem, words) and _occurs(file.suffix, words)
    if edit.kind == "setting":
        section, _, key = edit.subject.partition(".")
        if section == "components":
            return key.startswith(f"{component}.")
        if section in _SECTIONS_OF_THE_REFEREE:
            return piece.kind == "sheet" and _occurs("referee", words)
        if section == "print":
            return piece.kind in ("standee", "board")
        return section in _GENERAL_SETTINGS or _occurs(key or section, words)
    if edit.table not in tables:
        return False
    if piece.kind == "board" or not (edit.column or edit.kind == "link"):
        return True
    return _occurs(edit.column or "neighbours", words) or _occurs("table tables", words)


def _insets(piece: Piece) -> Sequence[Inset]:
    return piece.front.insets if isinstance(piece.front, Drawn) else ()


def _words(texts: Iterable[str]) -> str:
    """Each word between hyphens, so that a name is found only as a whole."""
    return "".join(f"-{'-'.join(_WORD.findall(text.casefold()))}-" for text in texts)


def _occurs(name: str, words: str) -> bool:
    return _words([name]) in words
