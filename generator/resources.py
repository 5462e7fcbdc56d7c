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
