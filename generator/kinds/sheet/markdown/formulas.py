"""The simple formulas of rule books, as GitHub and Obsidian write them: `$2 \\times n^2$`."""

import re
from html.entities import html5

_COMMAND = re.compile(r"\\([a-zA-Z]+|[ ,;%$&#])")
_WORDS = re.compile(r"\\(?:text|textrm|mathrm|mathit|mathbf|operatorname)\s*\{([^{}]*)\}")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w))")
_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_ROOT = re.compile(r"\\sqrt\s*\{([^{}]*)\}")
# HTML knows most signs by their names in TeX. These are the others.
_SIGNS = {"cdot": "·", "to": "→", "neq": "≠", "infty": "∞", "ldots": "…", "dots": "…", "circ": "°"}
_SIGNS |= {"left": "", "right": "", "quad": "\u2003", ",": " ", ";": " "}
_SIGNS |= {name: name for name in ("min", "max", "log", "mod", *" %$&#")}
_UP, _DOWN, _BACK = "\ufde0", "\ufde1", "\ufde2"


def formula_parts(tex: str) -> list[tuple[str, str]] | None:
    """Stretches of text, each with "sup", "sub" or "". None if the formula is not simple."""
    text, before = " ".join(tex.split()), ""
    while text != before:
        before = text
        text = _WORDS.sub(r"\1", text)
        text = _SCRIPT.sub(
            lambda m: f"{_UP if m[1] == '^' else _DOWN}{m[2] or m[3] or ''}{_BACK}", text
        )
        text = _FRACTION.sub(_fraction, text)
        text = _ROOT.sub(lambda m: f"√{_whole(m[1])}", text)
    text = _COMMAND.sub(lambda m: _SIGNS.get(m[1], html5.get(f"{m[1]};", m[0])), text)
    if re.search(rf"[\\{{}}^_]|[{_UP}{_DOWN}][^{_BACK}]*[{_UP}{_DOWN}]", text):
        return None
    stretches = re.findall(f"([{_UP}{_DOWN}]?)([^{_UP}{_DOWN}{_BACK}]+)", text)
    return [(words, {_UP: "sup", _DOWN: "sub"}.get(sign, "")) for sign, words in stretches]


def _fraction(found: re.Match[str]) -> str:
    fraction = f"{_whole(found[1])}/{_whole(found[2])}"
    before, after = found.string[: found.start()], found.string[found.end() :]
    if before[-1:].isdigit() and f"{found[1]}{found[2]}".isdigit():
        return f" {fraction}"  # One and a half.
    touches = re.search(r"[\w)/]$|\\div $", before) or re.match(rf"\s*[\w({_UP}]", after)
    return f"({fraction})" if touches else fraction


def _whole(term: str) -> str:
    return term if term.isalnum() else f"({term})"
