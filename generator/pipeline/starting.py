"""Writes a component's default look as a plain picture, to change in a drawing program."""

from pathlib import Path
from typing import NamedTuple

from generator.checks.accept import unaccepted
from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, stops_build
from generator.kinds.registry import KINDS
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.names import slug
from generator.model.piece import Templated
from generator.render.plain_picture import PlainPicture
from generator.render.renderer import Renderer
from generator.resources import EXAMPLES
from generator.templating.templates import Templates
from generator.typeset.fonts import FontBook


class Starter(NamedTuple):
    component: Component
    file: Path
    fonts: dict[str, Path]
    """A file of each family that it uses."""


def write_starter(kit: Kit, key: str | None, file: Path | None, force: bool) -> Starter:
    """Raises `KitError`. Without a `file`, it is named after the component, in the kit's folder."""
    findings: list[Finding] = []
    renderer = Renderer(kit, FontBook(kit, findings), {}, findings)
    spec, design = _chosen(kit, key, renderer)
    picture = PlainPicture(renderer)
    svg = Templates(kit, {}, findings).render(design, {"picture": picture})
    if file is None and kit.root.resolve().is_relative_to(EXAMPLES):
        message = "A bundled example cannot be changed."
        hint = f"Copy it first: pnp new my-game --from {kit.root.name}"
        raise KitError(error("cannot-write", message, Place(kit.root.name), hint))
    file = file or kit.root / f"{slug(spec.key)}-template.svg"
    _write(file, svg, force)
    return Starter(spec, file, picture.font_files)


def _chosen(kit: Kit, key: str | None, renderer: Renderer) -> tuple[Component, Templated]:
    specs = kit.settings.components
    offered, faults = {}, {}
    for name, spec in specs.items():
        renderer.findings.clear()
        if design := KINDS[spec.kind].starter(spec, renderer):
            offered[name] = design
        faults[name] = list(renderer.findings)
    name = next(iter(offered)) if key is None and len(offered) == 1 else key or ""
    # A cell that cannot be used would leave its part out of the picture.
    found = unaccepted(kit, [*kit.findings, *faults.get(name, ())])
    if stops_build(found):
        raise KitError(*(finding for finding in found if finding.severity == "error"))
    if name not in offered:
        raise _no_deck(kit, key, list(offered))
    return specs[name], offered[name]


def _no_deck(kit: Kit, key: str | None, decks: list[str]) -> KitError:
    message = f'There is no deck "{key}".' if key else "The kit has several decks."
    hint = did_you_mean(key or "", decks, f"Choose one with --deck: {', '.join(decks)}.")
    if not decks:
        message, hint = "The kit has no cards.", "Name a kit with a deck, or a table of cards."
    return KitError(error("no-deck", message, kit.settings.place(), hint))


def _write(file: Path, svg: str, force: bool) -> None:
    try:
        if force:
            file.unlink(missing_ok=True)  # A link is replaced, not followed.
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8", newline="\n") as new:
            new.write(svg)
    except FileExistsError:
        message = "This file is there already. Nothing was written."
        hint = "Name another with -o, or replace it with --force."
        raise KitError(error("would-overwrite", message, Place(str(file)), hint)) from None
    except OSError as problem:
        message = f"The picture cannot be written here: {problem.strerror}."
        hint = "Name another file with -o."
        raise KitError(error("cannot-write", message, Place(str(file)), hint)) from None
