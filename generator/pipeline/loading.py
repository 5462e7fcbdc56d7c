"""From what a person typed as PATH to a `Kit`."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Literal, ParamSpec, TypeVar

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, warning
from generator.kinds.bare import bare_reading, read_bare_file, reread_bare_file
from generator.kinds.registry import sections
from generator.load.decode import decode
from generator.load.facts import with_facts as with_facts
from generator.load.files import find_file, folder_entries, similar_file
from generator.load.kit import read_kit
from generator.load.languages import Translator
from generator.load.tables import read_tables
from generator.load.tables.picture_folder import pictures_in
from generator.model.components import RowComponent
from generator.model.kit import BareKind, BareOptions, Kit, LabelChoice, RowChoice
from generator.model.paper import PrintSettings
from generator.model.settings import KIT_FILE, Origin
from generator.resources import EXAMPLES, example_names
from generator.words import bundled_catalogue, speaking

KitSource = Kit | str | PathLike[str]
P = ParamSpec("P")
R = TypeVar("R")
_FOR_PIECES = ("title_column", "count_column", "where", "show", "size", "faces", "look")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".yaml", ".yml")


def load_kit(
    path: str | PathLike[str] = ".",
    *,
    facts: Mapping[str, object] | None = None,
    language: str | None = None,
    kind: BareKind | None = None,
    sheet: str | None = None,
    title_column: str = "",
    count_column: str = "",
    where: str = "",
    hide: Sequence[str] = (),
    show: Sequence[str] = (),
    header_row: int | None = None,
    label_rows: LabelChoice | None = None,
    hidden_rows: RowChoice | None = None,
    size: str = "",
    faces: Literal["finished", "framed"] | None = None,
    look: Literal["classic", "full-art", "plain"] | None = None,
) -> Kit:
    """Reads a kit folder, an example, a folder of pictures, or one table or Markdown file.

    `facts` and `language` are the options `--set` and `--lang`. The other keyword arguments are
    for a bare table; `kind` is the option `--as`. Raises `KitError` if there is nothing to read;
    lesser faults come with `check`.
    """
    options = BareOptions(
        kind=kind,
        sheet=sheet,
        title_column=title_column,
        count_column=count_column,
        where=where,
        hide=(hide,) if isinstance(hide, str) else tuple(hide),
        show=(show,) if isinstance(show, str) else tuple(show),
        header_row=header_row,
        label_rows=label_rows,
        hidden_rows=hidden_rows,
        size=size,
        faces=faces,
        look=look,
    )
    try:
        found = _located(Path(path))
        is_bare = found.is_file() or not _is_kit(found)
        with speaking(bundled_catalogue()):  # That of another kit would pick other files.
            if is_bare:
                kit = Translator(language, []).kit(read_bare_file(found, options))
            else:
                kit = read_kit(found, sections(), language)
    except OSError as problem:
        raise unreadable_path(path, problem) from None
    kit = with_facts(kit, facts or {})
    unused = _unused_options(options, kit)
    return _legibly_named(replace(kit, findings=(*kit.findings, *unused)), path)


def read_again(kit: Kit, root: Path, language: str | None) -> Kit:
    """The kit or bare file that lies in `root` as `kit` lies in its own folder."""
    with speaking(bundled_catalogue()):
        if kit.settings.origin.file == KIT_FILE:
            return read_kit(root, sections(), language)
        settings = replace(kit.settings, language="", words={})
        plain = replace(kit, settings=settings, catalogue=bundled_catalogue(), translations=0)
        return Translator(language, []).kit(reread_bare_file(plain, root))


def _unused_options(options: BareOptions, kit: Kit) -> list[Finding]:
    given = [key.name for key in fields(options) if getattr(options, key.name) != key.default]
    file = kit.settings.origin.file
    if file == KIT_FILE:
        what, hint = "a kit", "Leave that out, and set the key of the same name in kit.toml."
    elif kit.tables and not kit.components(RowComponent):
        given = [key for key in given if key in _FOR_PIECES]
        what, hint = "a board", "Leave that out, or use --as cards."
    elif kit.tables and options.kind == "counters":
        given = [key for key in given if key == "look"]
        what, hint = "a sheet of counters", "Leave that out, or use --as cards."
    elif kit.tables:
        return []
    else:
        what, hint = "Markdown", "Leave that out."
    flags = ", ".join("--as" if key == "kind" else f"--{key.replace('_', '-')}" for key in given)
    message = f"This is {what}, which does not take {flags}."
    if file == KIT_FILE and set(given) <= {"sheet", "title_column", "count_column"}:
        # The kit makes these choices itself, and prints as its author meant.
        return [warning("unused-option", message, Place(file), hint)] if given else []
    return [error("unused-option", message, Place(file), hint)] if given else []


def as_kit(source: KitSource) -> Kit:
    return source if isinstance(source, Kit) else load_kit(source)


def in_its_language(work: Callable[P, R]) -> Callable[P, R]:
    """For a function with a parameter `kit`: what it says is in the language of that kit."""
    signature = inspect.signature(work)

    @wraps(work)
    def spoken(*positional: P.args, **named: P.kwargs) -> R:
        call = signature.bind(*positional, **named)
        call.apply_defaults()
        kit = call.arguments["kit"] = as_kit(call.arguments["kit"])
        with speaking(kit.catalogue):
            return work(*call.args, **call.kwargs)

    return spoken


def with_print_options(kit: Kit, **options: object) -> Kit:
    """The kit with these `[print]` keys in place of its own. None leaves a key as it is."""
    given = {key: value for key, value in options.items() if value is not None}
    findings: list[Finding] = []
    decoded = decode(PrintSettings, given, Origin("options"), findings)
    if findings:
        raise KitError(*findings)
    settings = replace(kit.settings.print, **{key: getattr(decoded, key) for key in given})
    keys = kit.print_options.union(given)
    return replace(kit, settings=replace(kit.settings, print=settings), print_options=keys)


def unreadable_path(path: str | PathLike[str], problem: OSError) -> KitError:
    message = f"This cannot be read: {problem.strerror or problem}."
    hint = "Check the name, and that you may open it."
    return KitError(error("unreadable-path", message, Place(str(path)), hint))


def _legibly_named(kit: Kit, path: str | PathLike[str]) -> Kit:
    """A name from an archive of another system may hold bytes that are no letters here."""
    try:
        (kit.title + kit.settings.origin.file).encode()
    except UnicodeEncodeError:
        message, hint = "This name is in another encoding, and cannot be printed.", "Rename it."
        raise KitError(error("unreadable-path", message, Place(str(path)), hint)) from None
    return kit


def _is_kit(folder: Path) -> bool:
    return (folder / KIT_FILE).exists() or find_file(folder, KIT_FILE) is not None


def _located(path: Path) -> Path:
    """A kit's folder, a folder of pictures, or a bare file."""
    if path.is_file():
        return path.parent if path.name.casefold() == KIT_FILE else path
    if _is_kit(path):
        return path
    if str(path) in example_names():
        return EXAMPLES / path
    if path.is_dir():
        message = f"This folder has no {KIT_FILE}."
        hint = 'Name a kit, a table or a folder of pictures, or start a kit with "pnp new my-game".'
        tables = [
            name for name in folder_entries(path, ".") if name.lower().endswith(_TABLE_SUFFIXES)
        ]
        if find_file(path, f"{KIT_FILE}.txt"):
            hint = f"Rename {KIT_FILE}.txt to {KIT_FILE}."
        elif pictures := pictures_in(path, "."):
            if not tables:
                return path
            # Its counts and words must not be passed over.
            if len(tables) == 1 and _names_any(path, tables[0], pictures):
                return path / tables[0]
            hint = f'Name a table, as in "{path / tables[0]}", or give the pictures a folder alone.'
        raise KitError(error("no-kit", message, Place(str(path.resolve())), hint))
    # From Python 3.14 on, the questions above answer "no" for a path that cannot be read.
    with suppress(FileNotFoundError, NotADirectoryError, ValueError):
        path.stat()
    raise KitError(_absent(path))


def _absent(path: Path) -> Finding:
    """Only a bare word can have been meant for an example."""
    folder = next((each for each in path.parents if each.is_dir()), Path())
    missing = folder / path.relative_to(folder).parts[0]
    near = [str(folder / name) for name in folder_entries(folder, ".")]
    hint = f'Correct the name, or put it back into "{folder.resolve()}".'
    if missing == path and path.suffix[1:].isalpha():
        message = f'There is no file "{path.name}".'
        hint = similar_file(str(path), near, hint)
    elif len(path.parts) > 1:
        message, hint = f'There is no folder "{missing}".', similar_file(str(missing), near, hint)
    else:
        message = f'There is no folder or example "{path}".'
        examples = f"The examples are: {', '.join(example_names())}."
        hint = did_you_mean(str(path), [*example_names(), *near], examples)
    return error("no-kit", message, Place(str(path)), hint)


def _names_any(folder: Path, table: str, pictures: Sequence[str]) -> bool:
    found = read_tables(folder, bare_reading(table, BareOptions()), Place(table), [])
    cells = {cell for one in found for row in one.table.rows for cell in row.cells.values()}
    return not {*pictures, *(Path(name).stem for name in pictures)}.isdisjoint(cells)
