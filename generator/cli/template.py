"""`pnp template`: a deck's default card, to change in a drawing program."""

import json
from pathlib import Path
from typing import Annotated

import typer

from generator.cli.bare_options import Bare, with_kit_options
from generator.cli.options import KitPath, switch
from generator.cli.report import show_lines


def _is_svg(file: Path | None) -> Path | None:
    if file and file.suffix.lower() != ".svg":
        raise typer.BadParameter("Name a file that ends in .svg.")
    return file


@with_kit_options
def template(
    path: KitPath = ".",
    deck: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which deck, if the kit has several.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The SVG to write.", callback=_is_svg),
    ] = None,
    force: Annotated[bool, switch("--force", "Replace the file if it is there.")] = False,
    *,
    bare: Bare,
) -> None:
    """Write a deck's default card as a picture to change in Inkscape or Figma."""
    from generator.pipeline import load_kit
    from generator.pipeline.starting import write_starter

    kit = load_kit(path, **bare)
    spec, file, fonts = write_starter(kit, deck, output, force)
    root, found = kit.root.resolve(), file.resolve()
    is_in_kit = found.is_relative_to(root)
    keys = {"template": found.relative_to(root).as_posix() if is_in_kit else file.name}
    step = f"put this line in kit.toml, under [components.{spec.key}]:"
    if spec.is_bare:
        step = f"save this as kit.toml beside {spec.origin.file}:\n  [components.cards]"
        keys = {"kind": spec.kind, "table": spec.origin.file, **keys}
    step = step if is_in_kit else f"move it into the kit's folder, and {step}"
    files = (kit.root / font for font in fonts.values())
    show_lines(
        [
            *f"Wrote {file}. To print with it, {step}".split("\n"),
            *(f"  {key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()),
            f"To see its text as it prints, install {' and '.join(fonts)} from:" if fonts else "",
            *(f"  {folder}" for folder in dict.fromkeys(font.resolve().parent for font in files)),
        ]
    )
