"""The one way to a kit's files. A kit is not trusted, so nothing outside its folder is read."""

from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error

MAX_FILE_BYTES = 50_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")


def kit_path(root: Path, name: str, named_at: Place) -> Path:
    """The file `name` in the kit's folder. Raises `KitError` if it is missing or lies outside."""
    path = (root / name.replace("\\", "/")).resolve()
    if not path.is_relative_to(root.resolve()):
        hint = "Copy the file into the kit's folder, and name it from there."
        raise KitError(error("outside-kit", f'"{name}" lies outside the kit.', named_at, hint))
    if not path.is_file():
        known = (file.relative_to(root).as_posix() for file in root.glob("*"))
        hint = did_you_mean(name, known, "Put it in the kit's folder, or correct the name.")
        raise KitError(error("missing-file", f'There is no file "{name}".', named_at, hint))
    return path


def read_bytes(root: Path, name: str, named_at: Place) -> bytes:
    return kit_path(root, name, named_at).read_bytes()


def read_text(root: Path, name: str, named_at: Place, findings: list[Finding]) -> str:
    """The file's text, with `\\n` for every line end."""
    return read_bytes(root, name, named_at).decode("utf-8-sig").replace("\r\n", "\n")
