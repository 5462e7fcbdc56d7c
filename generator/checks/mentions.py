"""Whether a kit speaks of a table or a column anywhere: in its settings, templates or sheets.

It goes by words alone, and errs towards "yes", which only keeps a finding back.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from html import unescape
from urllib.parse import unquote

from generator.diagnostics import KitError, Place
from generator.kinds.sheet.keys import Sheet
from generator.load.files import find_file, read_text
from generator.model.components import Component, RowComponent
from generator.model.kit import Kit
from generator.model.settings import Section
from generator.model.table import column_key

_PROSE_KEYS = ("title", "subtitle", "credit", "needs", "label", "message", "hint", "reason")
_IDLE_KEYS = ("origin", "kind", "supplied", "file", "table", "template", "back", "icon", "stock")
_JINJA = re.compile(r"\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)", re.DOTALL)
_SPAN = re.compile(r"</?(?:svg:)?(?:tspan|flowSpan)\b[^<>]*>")
_EVERY_COLUMN = re.compile(
    r"\bin\s+row\b(?![.\[])|\brow\s*(\[\s*[^\s\"']|\|)|\bpiece\.fields|\btable\(\s*tables[^,()]*\)"
)
_NAMED_FILE = re.compile(r"""["']([^"'\n]+\.(?:svg|md))["']""")


def is_mentioned(name: str, text: str) -> bool:
    words = r"[\s_-]+".join(map(re.escape, column_key(name).split()))
    return bool(re.search(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE))


def _settings_text(value: object) -> str:
    """What these sections of `kit.toml` state that could name a column."""
    return "\n".join(_texts(value))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Section):
        for key in fields(value):
            item = getattr(value, key.name)
            if key.name not in (*_PROSE_KEYS, *_IDLE_KEYS) and item != key.default:
                yield from _texts(item)
    elif isinstance(value, Mapping):
        yield from _texts((*value, *value.values()))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _texts(item)


def own_templates(kit: Kit, component: Component) -> set[str]:
    if isinstance(component, Sheet):
        return {component.file}
    if not isinstance(component, RowComponent):
        return set()
    table = kit.tables[component.table]
    named = (getattr(component, key, "") for key in ("template_column", "back_column"))
    columns = [*filter(None, map(table.column, (*named, "template", "back template", "back")))]
    cells = (row.get(column) for column in columns for row in table.rows)
    names = (component.template, component.back, *cells)
    return {name for name in names if name.lower().endswith(".svg")}


def jinja_text(kit: Kit, files: set[str]) -> str:
    """The tags of these templates, and of those that they name."""
    tags: dict[str, str] = {}
    waiting = sorted(files)
    while waiting:
        if (file := waiting.pop()) not in tags:
            text = ""
            with suppress(KitError):  # Drawing will report it.
                text = read_text(kit.root, file, Place(), []) if find_file(kit.root, file) else ""
            # A drawing program may split a tag over several spans, and escape its signs.
            text = _SPAN.sub("", unquote(text) if "%7B" in text else text)
            tags[file] = unescape("\n".join(_JINJA.findall(text)))
            waiting += _NAMED_FILE.findall(tags[file])
    return "\n".join(tags.values())


def unmentioned(kit: Kit, table: str, columns: Sequence[str]) -> list[str]:
    """Those of a table's columns that nothing in the kit names, or reads with all the others."""
    left, texts = list(columns), _table_uses(kit, table)
    while left and (text := next(texts, None)) is not None:
        left = [] if _EVERY_COLUMN.search(text) else [c for c in left if not is_mentioned(c, text)]
    return left


def _table_uses(kit: Kit, name: str) -> Iterator[str]:
    """All that could name a column of this table, the likeliest and cheapest first."""
    settings = kit.settings
    readers = [each for each in settings.components.values() if reads_table(kit, each, name)]
    yield _settings_text(
        (readers, settings.checks, settings.setup, settings.variants, settings.play)
    )
    yield jinja_text(kit, {file for each in readers for file in own_templates(kit, each)})
    for component in settings.components.values() if name in settings.tables else ():
        if component not in readers:
            tags = jinja_text(kit, own_templates(kit, component))
            yield tags if is_mentioned(name, tags) else ""


def reads_table(kit: Kit, component: Component, name: str) -> bool:
    """By whichever name: that under `[tables]`, or the file's."""
    keys = getattr(component, "TABLE_KEYS", ("table",))
    tables = (kit.tables.get(getattr(component, key)) for key in keys)
    return any(table == kit.tables[name] for table in tables)
