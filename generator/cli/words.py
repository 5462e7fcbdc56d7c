"""`pnp words`: what there is to translate."""

from typing import Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.options import KitPath, switch
from generator.cli.report import show_lines


@with_bare_options
def words(
    path: KitPath = ".",
    show_all: Annotated[
        bool, switch("--all", "List all of pnp-kit's own entries, as they print now.")
    ] = False,
    *,
    bare: Bare,
) -> None:
    """List the words that a kit prints untranslated, as lines to fill in."""
    from generator.pipeline import load_kit
    from generator.pipeline.word_list import all_entries, missing_words

    kit = load_kit(path, **bare)
    language = kit.catalogue.language
    if lines := all_entries(kit.catalogue) if show_all else missing_words(kit):
        where = f"in words.{language}.toml, or under [words.{language}] in kit.toml"
        show_lines([f"# Change the text on the right, and put these lines {where}.", *lines])
    else:
        typer.echo("No word lacks its translation. --all lists pnp-kit's own.", err=True)
