"""Where the bundled files are: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
ICONS = TEMPLATES / "icons"
FONTS = _ROOT / "fonts"
EXAMPLES = _ROOT / "data"


def example_names() -> list[str]:
    return sorted(path.parent.name for path in EXAMPLES.glob("*/kit.toml"))


def starting_points() -> dict[str, Path]:
    """The kits that `pnp new --from` can copy, by name: the small starters, then the examples."""
    starters = sorted(path.parent for path in TEMPLATES.glob("starters/*/kit.toml"))
    return {kit.name: kit for kit in starters} | {name: EXAMPLES / name for name in example_names()}
