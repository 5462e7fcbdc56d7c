"""What a kit prints in another language than the one that was asked for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from html import unescape
from typing import NamedTuple

from generator.diagnostics import (
    Finding,
    KitError,
    Place,
    counted,
    did_you_mean,
    for_all,
    quoted,
    rows_named,
    suggesting,
    warning,
)
from generator.export.printed import Printed
from generator.load.files import file_in_language, on_trial, read_text
from generator.load.languages.columns import has_words, is_wording
from generator.load.languages.keys import is_wording as is_wording_key
from generator.model.face import Text
from generator.model.headers import header_role, is_remarks
from generator.model.kit import Kit
from generator.model.languages import language_name, marked
from generator.model.neighbours import list_column
from generator.model.piece import Artwork, DrawnComponent
from generator.model.settings import KIT_FILE, Section
from generator.model.table import Row, Table
from generator.model.translation import Translation
from generator.typeset.language import KitLanguage
from generator.typeset.markup import BRACES
from generator.words import (
    GAP,
    bundled_catalogue,
    gender_of,
    is_translated,
    name_key,
    original,
    say,
    speaking,
    translated,
    with_article,
)

CODE = "untranslated"
_NOT_PROSE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<!--.*?-->|^:::.*?$", re.DOTALL | re.M)
_TEXT_IN_SVG = re.compile(r">([^<>]+)<")
_OWN_WORDS = re.compile(r"^\s*\[words\b.*?(?=^\s*\[|\Z)", re.DOTALL | re.MULTILINE)
_NUMBER = re.compile(r"\d+")
_OF_ANY_LANGUAGE = ("punctuation.", "measure.", "article.", "list.")
"""Entries for which English, or the Unicode data, may stand in."""
_NAME_KEYS = ("players", "space_word", "article", "plural", "value", "multiplier", "modifier")
_LONGEST_NAME = 40


class Gaps(NamedTuple):
    """Each of these is printed, and has no translation."""

    cells: dict[tuple[Place, str], list[Row]]
    """By the table and the column."""
    files: list[str]
    words: dict[str, Place]
    """Of `kit.toml`, and headers."""
    entries: list[str]


def gaps_in(kit: Kit, drawn: Sequence[DrawnComponent], printed: Callable[[], Printed]) -> Gaps:
    missed = _missed(kit)
    language = kit.second_language
    is_written_in_it = not language or (
        not kit.own_language and KitLanguage(kit).seems_to_be(language)
    )
    if is_written_in_it and not kit.translations:
        return Gaps({}, [], {}, missed)
    paper, cells, shown = _Paper(drawn), defaultdict(list), cache(printed)
    for table in kit.tables.values():
        links = list_column(table)  # These follow the names of the spaces.
        for column in (c for c in table.columns if not (is_remarks(c) or marked(c) or c == links)):
            for row in table.rows:
                text = row.get(column)
                is_due = _lacks(text) and is_wording(column, text) and paper.may_have(text)
                if is_due and isinstance(shown().cell(row, column), str):
                    cells[table.place, column].append(row)
    # "Name" and "Text" are words of other languages too, so a template must have been given them.
    given = {v for art in _artworks(drawn) for v in art.reads.values if type(v) is str}
    headers = [
        (column, table.place)
        for table in kit.tables.values()
        for column in table.columns
        if (column in given or not header_role(column)) and not marked(column)
    ]
    credit = kit.settings.credit.removesuffix(kit.settings.supplied_note).strip()
    typed = (*_texts(replace(kit.settings, credit=credit)), *headers)
    files = [file for file in _templates(drawn) if _has_own_words(kit, file, paper)]
    words = {text: place for text, place in typed if _lacks(text) and paper.has(text)}
    parts = (c for each in drawn if (c := each.component).key in kit.settings.components)
    in_footers = ((c.heading, c.place()) for c in parts if not c.is_bare)
    words |= {text: place for text, place in in_footers if _lacks(text)}
    return Gaps(cells, files, words, missed)


def _missed(kit: Kit) -> list[str]:
    return sorted(key for key in kit.catalogue.missed if not key.startswith(_OF_ANY_LANGUAGE))


def _artworks(drawn: Sequence[DrawnComponent]) -> Iterator[Artwork]:
    return (artwork for each in drawn for artwork in each.artworks)


def _lacks(text: str) -> bool:
    return has_words(BRACES.sub("", text)) and not is_translated(translated(text))


class _Paper:
    """The words on all pieces."""

    def __init__(self, drawn: Sequence[DrawnComponent]) -> None:
        faces = (face for art in _artworks(drawn) for face in (*art.fronts, art.back) if face)
        layers = (layer for face in faces for layer in face.layers if isinstance(layer, Text))
        texts = dict.fromkeys(" ".join(run.text for run in layer.runs) for layer in layers)
        self._text = f" {' '.join(_words(' '.join(texts)))} "
        self._words = set(self._text.split())

    def has(self, text: str) -> bool:
        words = _words(max(BRACES.split(text), key=len))
        return self._words.issuperset(words) and f" {' '.join(words)} " in self._text

    def may_have(self, text: str) -> bool:
        """A longer text may hold a word that was divided."""
        words = _words(text)
        return len(words) != 1 or words[0] in self._words or len(words[0]) > 12


def _words(text: str) -> list[str]:
    return re.findall(r"[\u2e80-\ud7ff]|[^\W_\u2e80-\ud7ff]+", name_key(text))


def _texts(value: object, key: str = "", at: Place | None = None) -> Iterator[tuple[str, Place]]:
    """Those of `kit.toml` that may be printed."""
    if isinstance(value, Section):
        if key in ("units", "cards"):
            yield value.key, value.place()
        for name in (each.name for each in fields(value) if each.compare and each.name != "words"):
            if value.states(name) or hasattr(value, "SHORT_FOR"):
                yield from _texts(getattr(value, name), name, value.place(name))
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item, key, at)
    elif isinstance(value, str) and (is_wording_key(key) or key in (*_NAME_KEYS, "units", "back")):
        yield value, at or Place(KIT_FILE)


def _templates(drawn: Sequence[DrawnComponent]) -> list[str]:
    used = {name for art in _artworks(drawn) for name in art.reads.templates}
    used |= {each.component.markdown.file for each in drawn if each.component.markdown}
    return sorted(filter(None, used))


def _has_own_words(kit: Kit, file: str, paper: _Paper) -> bool:
    """Whether a template of the kit's prints words, and has no translation."""
    codes, mark = kit.catalogue.file_codes, marked(file.rpartition(".")[0])
    if file_in_language(kit.root, file, codes) or (mark and mark.language in codes):
        return False
    try:
        with on_trial():
            text = _NOT_PROSE.sub("\n", read_text(kit.root, file, Place(), []))
    except KitError:
        return False  # It is bundled, or has a finding of its own.
    if not file.lower().endswith(".svg"):
        return has_words(re.sub(r"\[\[.*?\]\]|\]\(.*?\)|<[^<>]*>", "", BRACES.sub("", text)))
    is_bound = re.search(r'="[^"]*\btext\s*:', text)  # Then a sample may equal a row's own cell.
    samples = {c for t in kit.tables.values() for r in t.rows for c in r.cells.values() if is_bound}
    samples |= {cell.replaces for cell in samples if isinstance(cell, Translation)}
    lines = (line.strip() for t in _TEXT_IN_SVG.findall(text) for line in unescape(t).split("\n"))
    return any(has_words(line) and line not in samples and paper.has(line) for line in lines)


def _where(kit: Kit) -> str:
    """Where the kit's words for this language belong."""
    code, is_bare = kit.catalogue.language, kit.settings.origin.file != KIT_FILE
    return f"in words.{code}.toml" if is_bare else f"under [words.{code}] in {KIT_FILE}"


def missed_entries(kit: Kit) -> list[Finding]:
    """Of our own words that were printed so far, those for which English has stood in."""
    code, keys = kit.catalogue.language, _missed(kit)
    message = (
        f"pnp-kit lacks the {language_name(code)} for {counted(len(keys), 'entry', 'entries')} "
        f"of its own, and prints English: {quoted(keys)}."
    )
    hint = f'Give them {_where(kit)}. "pnp words --lang {code}" lists those of a build.'
    return [warning(CODE, message, Place(kit.settings.origin.file), hint, "pnp-kit")] * bool(keys)


def _untranslated(kit: Kit, gaps: Gaps, drawn: Sequence[DrawnComponent]) -> Iterator[Finding]:
    code, name = kit.catalogue.language, language_name(kit.catalogue.language)
    where, home = _where(kit), Place(kit.settings.origin.file)
    listing = f'"pnp words --lang {code}" lists them, ready to fill in.'
    yield from missed_entries(kit)
    yield from _without_gender(kit, where)
    yield from _unused_words(kit, drawn)
    if not kit.translations and (gaps.cells or gaps.files or gaps.words):
        hint = (
            f'Add columns such as "text ({code})", and files such as rules.{code}.md. '
            f'If it is written in {name}, say language = "{code}" at the top of {KIT_FILE}.'
        )
        yield warning(CODE, f"None of the kit's own text is translated into {name}.", home, hint)
        return
    yield from _of_cells(kit, gaps, code, name)
    for file in gaps.files:
        stem, _, ending = file.rpartition(".")
        hint = f"Save a translated copy as {stem}.{code}.{ending}."
        yield warning(CODE, f"This file is not translated into {name}.", Place(file), hint, file)
    if gaps.words:
        first, place = next(iter(gaps.words.items()))
        example = f'"{first}" = "…"' if len(first) <= _LONGEST_NAME else '"Word" = "…"'
        message = f"These words are not translated into {name}: {quoted(gaps.words)}."
        hint = f"Give each {where}, as {example}. {listing}"
        yield warning(CODE, message, place, hint, "words")
    yield from _out_of_step(kit)


def _of_cells(kit: Kit, gaps: Gaps, code: str, name: str) -> Iterator[Finding]:
    whole: dict[Place, list[str]] = defaultdict(list)
    tables = {table.place: table for table in kit.tables.values()}
    for (place, column), rows in gaps.cells.items():
        if typed := next(_translations(tables[place], column), None):
            which = rows_named(row.number for row in rows)
            message = f'"{column}" is not translated into {name} in {which}.'
            hint = f'Fill "{typed.typed_at.column}" in. What stays the same is typed again.'
            at = typed.typed_at._replace(line=rows[0].number)
            at = at if at.file == place.file else rows[0].place(column)
            yield warning(CODE, message, at, hint, column)
        else:
            whole[place].append(column)
    for place, columns in whole.items():
        these = "These columns are" if columns[1:] else "This column is"
        message = f"{these} not translated into {name}: {quoted(columns)}."
        hint = f'Add a column such as "{columns[0]} ({code})".'
        yield warning(CODE, message, place, hint, columns[0])


def _translations(table: Table, column: str) -> Iterator[Translation]:
    cells = (getattr(c := row.cells[column], "translation", None) or c for row in table.rows)
    return (cell for cell in cells if isinstance(cell, Translation))


def _without_gender(kit: Kit, where: str) -> Iterator[Finding]:
    """The rules in words need that of the word for a space, and of a player with an article."""
    play = kit.settings.play
    if play is None or not gender_of(say("space.word", count=1)):
        return
    if play.space_word != "space" and not gender_of(word := translated(play.space_word)):
        message = f'The rules say "{say("space.word", count=1)}", since "{word}" lacks its gender.'
        hint = f'Write "{play.space_word}" = {{ word = "…", plural = "…", gender = "f" }} {where}.'
        yield warning(CODE, message, play.place("space_word"), f"{hint} The others are m and n.")
    articles = play.article
    articles = dict.fromkeys(play.players, articles) if isinstance(articles, str) else articles
    if bare := [p for p, word in articles.items() if word and not gender_of(with_article(p, word))]:
        message = f"The rules give {quoted(bare)} no article, since that depends on the gender."
        hint = f'Write "{bare[0]}" = {{ word = "…", gender = "m" }} {where}, or f, n or pl.'
        yield warning(CODE, message, play.place("article"), hint)


def _unused_words(kit: Kit, drawn: Sequence[DrawnComponent]) -> Iterator[Finding]:
    """A word that stands nowhere in the kit is misspelt, or was meant as one of our entries."""
    if not kit.word_places:
        return
    cells = (original(c) for t in kit.tables.values() for r in t.rows for c in r.cells.values())
    texts = [kit.title, *cells, *(c for table in kit.tables.values() for c in table.columns)]
    texts += (original(text) for text, _ in _texts(kit.settings))
    files = {
        *_templates(drawn),
        *(f for c in kit.settings.components.values() for f in c.templates),
    }
    for file in (KIT_FILE, *sorted(files)):
        with suppress(KitError):
            texts += _OWN_WORDS.sub("", read_text(kit.root, file, Place(), [])).split("\n")
    whole, english = f" {' '.join(_words(' '.join(texts)))} ", bundled_catalogue().entries
    for word, place in kit.word_places.items():
        if (typed := f" {' '.join(_words(word))}") not in whole and f"{typed[:-1]} " not in whole:
            ours = (
                k
                for k, text in english.items()
                if name_key(GAP.sub("", str(text))) == name_key(word)
            )
            hint = did_you_mean(word, texts, "Correct it, or take it out.")
            hint = suggesting(entry) if (entry := next(ours, None)) else hint
            yield warning(
                "unused-word", f'The kit has no word "{word}" to translate.', place, hint, word
            )


def _out_of_step(kit: Kit) -> Iterator[Finding]:
    """A number was changed in one language, and forgotten in the other."""
    for table in kit.tables.values():
        for column in table.columns:
            alike = []
            for cell in _translations(table, column):
                own, said = (sorted(_NUMBER.findall(t)) for t in (cell.original or "", cell))
                if own and own != said and len(own) == len(said):
                    message = f'This has {", ".join(said)}, but "{column}" has {", ".join(own)}.'
                    hint = "Correct whichever is out of date."
                    alike.append(warning("stale-translation", message, cell.typed_at, hint))
            if alike:
                yield for_all(alike)


def at_translations(kit: Kit, findings: Sequence[Finding]) -> list[Finding]:
    """A fault in a translated cell or file is told at the place where that was typed."""
    cells = {
        row.place(column): cell
        for table in kit.tables.values()
        for row in table.rows
        for column, cell in row.cells.items()
        if isinstance(cell, Translation)
    }

    def moved(finding: Finding) -> Finding:
        place = finding.place
        if place.file.lower().endswith((".md", ".svg")):
            file = file_in_language(kit.root, place.file, kit.catalogue.file_codes)
            return finding._replace(place=place._replace(file=file or place.file))
        cell = cells.get(place)
        is_of_original = cell is None or f'"{cell.replaces}"' in finding.message
        return finding if cell is None or is_of_original else finding._replace(place=cell.typed_at)

    return list(map(moved, findings))


def with_language_findings(
    kit: Kit,
    found: Sequence[Finding],
    drawn: Sequence[DrawnComponent],
    printed: Callable[[], Printed],
) -> list[Finding]:
    if not kit.settings.language:
        return list(found)
    with speaking(kit.catalogue), on_trial():
        return [
            *at_translations(kit, found),
            *_untranslated(kit, gaps_in(kit, drawn, printed), drawn),
        ]
