"""From what a person typed as PATH to a `Kit`."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, warning
from generator.load.bare import read_bare_file
from generator.load.decode import decode
from generator.load.files import find_file
from generator.model.kit import Kit
from generator.model.paper import PrintSettings
from generator.model.settings import KIT_FILE, Origin
from generator.resources import EXAMPLES, example_names

KitSource = Kit | str | PathLike[str]


def load_kit(
    path: str | PathLike[str] = ".",
    *,
    sheet: str | None = None,
    title_column: str = "",
    count_column: str = "",
) -> Kit:
    """Reads a kit folder, a bundled example, or one bare table or Markdown file.

    The keyword arguments are for a bare table. Raises `KitError` if there is nothing to read;
    lesser faults come with `check`.
    """
    try:
        found = _located(Path(path))
        if found.is_file():
            return _legibly_named(read_bare_file(found, sheet, title_column, count_column), path)
        from generator.load.kit import read_kit

        kit = _legibly_named(read_kit(found), path)
    except OSError as problem:
        raise unreadable_path(path, problem) from None
    if sheet or title_column or count_column:
        message = "--sheet, --title-column and --count-column apply to a bare table, not to a kit."
        hint = "Set sheet, title_column or count_column in kit.toml."
        unused = warning("unused-option", message, Place(KIT_FILE), hint)
        return replace(kit, findings=(*kit.findings, unused))
    return kit


def as_kit(source: KitSource) -> Kit:
    return source if isinstance(source, Kit) else load_kit(source)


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


def _located(path: Path) -> Path:
    """A kit's folder, or a bare file."""
    if path.is_file():
        return path.parent if path.name.casefold() == KIT_FILE else path
    if (path / KIT_FILE).exists() or find_file(path, KIT_FILE):
        return path
    if str(path) in example_names():
        return EXAMPLES / path
    if path.is_dir():
        message = f"This folder has no {KIT_FILE}."
        hint = 'Name a kit folder or one table, or start a kit with "pnp new my-game".'
        if find_file(path, f"{KIT_FILE}.txt"):
            hint = f"Rename {KIT_FILE}.txt to {KIT_FILE}."
        raise KitError(error("no-kit", message, Place(str(path.resolve())), hint))
    nearby = [*example_names(), *(str(sibling) for sibling in sorted(path.parent.glob("*")))]
    hint = did_you_mean(str(path), nearby, f"The examples are: {', '.join(example_names())}.")
    message = "There is no such folder, file or example."
    raise KitError(error("no-kit", message, Place(str(path)), hint))
