"""`pnp new`: a kit to start from."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli.report import as_argument
from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.resources import TEMPLATES, starting_points


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder for the new kit.")],
    example: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="EXAMPLE", help="Start from hexes, routes or a bundled example."
        ),
    ] = None,
) -> None:
    """Start a kit that builds at once. No file is ever overwritten."""
    source = TEMPLATES / "starter" if example is None else _example(example)
    names = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    try:
        _copy(source, folder, names)
    except OSError as problem:
        message = f"The kit cannot be written here: {problem.strerror}."
        hint = "Choose a folder that you may write in."
        raise KitError(error("cannot-write", message, Place(str(folder)), hint)) from None
    argument = as_argument(folder)
    typer.echo(f"Started a kit in {folder}:")
    typer.echo("".join(f"  {name.as_posix()}\n" for name in names))
    typer.echo(f"Print it with: pnp build {argument}\nThen make it yours, beginning with kit.toml.")


def _example(name: str) -> Path:
    known = starting_points()
    if name not in known:
        hint = did_you_mean(name, list(known), f"The examples are: {', '.join(known)}.")
        raise typer.BadParameter(f'There is no example "{name}". {hint}', param_hint="--from")
    return known[name]


def _copy(source: Path, folder: Path, names: list[Path]) -> None:
    in_the_way = [n.as_posix() for n in names if (folder / n).exists() or (folder / n).is_symlink()]
    if in_the_way:
        message = f"The folder already holds {', '.join(in_the_way)}. Nothing was written."
        hint = "Choose a new or empty folder."
        raise KitError(error("would-overwrite", message, Place(str(folder)), hint))
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name in names:
        with (folder / name).open("xb") as copy:
            copy.write((source / name).read_bytes())
