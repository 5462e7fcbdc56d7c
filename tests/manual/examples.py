"""Takes the examples out of the manual, and runs them in the current folder as a reader would."""

import io
import json
import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from PIL import Image

from tests.support import REPOSITORY, page_pixels, page_texts, run_pnp, write_kit

PAGES = {
    path.relative_to(REPOSITORY).as_posix().removeprefix("docs/"): path
    for pattern in ("README.md", "docs/*.md", "seeds/*.md")
    for path in sorted(REPOSITORY.glob(pattern))
}

# The only lines of an example that no test runs.
NOT_RUN = {
    r"pip install uv": "It needs a package index; .ci/run does it",
    r"(pip|uv tool) install \.": "They need a package index; .ci/installed tries the same wheel",
    r"uv run pytest": "It is this suite",
    r"uv run python -m benchmarks\..*": "Benchmarks take minutes, and no test is timed",
    r".*\.\./typst\b.*": "It installs a program that the benchmark compares with",
}


REALMS = (REPOSITORY / "data/anno-domini-1227/realms.csv").read_text(encoding="utf-8")
SHEET = '\n[components.page]\nkind = "sheet"\nfile = "page.md"\n'


class Block(NamedTuple):
    page: str
    line: int
    info: str
    text: str


@cache
def blocks_of(page):
    """Every code block of a page, fenced or indented."""
    tokens = MarkdownIt().parse(PAGES[page].read_text(encoding="utf-8"))
    code = [token for token in tokens if token.type in ("fence", "code_block")]
    return [Block(page, token.map[0] + 1, token.info, token.content) for token in code]


def example(page, words):
    """The text of the one block on `page` that holds `words`."""
    found = [block.text for block in blocks_of(page) if words in block.text]
    assert len(found) == 1, f"{len(found)} blocks of {page} hold {words!r}"
    return found[0]


def commands(script):
    """The commands of a shell example that a test has to run, without their remarks."""
    parts = [re.sub(r"\s+#.*", "", part).strip() for part in re.split(r"\n|&&", script)]
    return [part for part in parts if part and not any(re.fullmatch(p, part) for p in NOT_RUN)]


def run(command, finds=()):
    """Runs a `pnp` line, which must report just the codes in `finds` and exit accordingly."""
    program, *arguments = shlex.split(command.removeprefix("uv run "))
    assert program == "pnp"
    result = run_pnp(*arguments)
    found = re.findall(r"\b(error|warning|note)  ([a-z-]+)$", result.output, re.M)
    assert {code for _, code in found} == set(finds), result.output
    assert result.exit_code == any(severity == "error" for severity, _ in found), result.output
    return result


def run_transcript(transcript, finds=()):
    """Runs each `$` line. It must print the lines below it, whole and in that order."""
    before, *steps = re.split(r"^\$ ", transcript, flags=re.M)
    assert steps and not before
    for step in steps:
        command, *shown = step.splitlines()
        printed = run(command, finds).output
        unread = iter(printed.splitlines())
        assert all(line in unread for line in shown), printed


def save(files):
    write_kit(Path(), files)


def picture(width, height, colour):
    file = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(file, "PNG")
    return file.getvalue()


class Print(NamedTuple):
    """What a build wrote into `folder`."""

    folder: str

    @property
    def pdf(self):
        return Path(self.folder, "kit.pdf")

    @property
    def manifest(self):
        return json.loads(Path(self.folder, "manifest.json").read_text(encoding="utf-8"))

    @property
    def pieces(self):
        return {piece["id"]: piece for piece in self.manifest["pieces"]}

    @property
    def text(self):
        return " ".join(page_texts(self.pdf))

    def shows(self, colour, page=1):
        """Whether some pixel of the page has just this red, green and blue."""
        return (page_pixels(self.pdf, page) == colour).all(axis=2).any()


def build(settings, files, finds=()):
    """Saves a kit, without a first page, and builds it."""
    save({"kit.toml": "cover = false\n" + settings, **files})
    run("pnp build -o built", finds)
    return Print("built")


def check(settings, files, finds=()):
    """Saves a kit and checks it. Gives what the command prints."""
    save({"kit.toml": "cover = false\n" + settings + SHEET, "page.md": "Text", **files})
    return run("pnp check", finds).output
