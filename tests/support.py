"""What many tests share: small kits on disk, the real command, and pages as pixels."""

import json
import shutil
from pathlib import Path

import numpy as np
import pypdfium2
from typer.testing import CliRunner

REPOSITORY = Path(__file__).resolve().parent.parent


def write_kit(folder, files):
    """Writes `{name: text or bytes}` into `folder`, and returns the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return folder


def copy_example(name, folder):
    return Path(shutil.copytree(REPOSITORY / "data" / name, folder / name))


def edit(path, old, new):
    """Replaces the first `old` in a text file, which must hold it."""
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def run_pnp(*arguments):
    """Runs `pnp` in this process. The result has `exit_code`, `stdout` and `stderr`."""
    from generator.cli.app import app

    return CliRunner().invoke(app, [str(a) for a in arguments], catch_exceptions=False)


def check_json(path, *flags):
    """The findings of `pnp check`, as the dicts that `--format json` prints."""
    return json.loads(run_pnp("check", path, "--format", "json", *flags).stdout)


def build_kit(path, output, *flags):
    """Runs `pnp build`, which must succeed, and returns the manifest."""
    result = run_pnp("build", path, "-o", output, *flags)
    assert result.exit_code == 0, result.output
    return json.loads((output / "manifest.json").read_text(encoding="utf-8"))


def page_pixels(pdf, page=1, dpi=100):
    """Page `page` (from 1) of a PDF, given as a path or bytes: an array of rows of RGB."""
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[page - 1].render(scale=dpi / 72).to_pil()
        return np.array(image.convert("RGB"))


def page_texts(pdf):
    """The text of each page, with every run of white space as one space."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
