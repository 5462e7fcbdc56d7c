"""Reads TOML, and finds the line of each key, which `tomllib` does not keep."""

import re
import tomllib
from typing import Any

from generator.diagnostics import KitError, Place, error
from generator.load.toml_slips import Refusal, refusal_of, slip_in
from generator.model.settings import KeyPath, Origin

_PART = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*"
_TOKEN = re.compile(
    rf"""(?P<key>{_KEY})[ \t]*=
    | \#[^\n]* | \"\"\"(?:\\.|[^\\])*?\"{{3,5}} | '''.*?'{{3,5}} | "(?:\\.|[^"\\])*" | '[^']*'
    | [^\s\[\]{{}},\#"']+ | [\[\]{{}},\n]""",
    re.VERBOSE | re.DOTALL,
)
_HEADER = re.compile(rf"\[(\[?)[ \t]*({_KEY})[ \t]*\]\]?")


def parse_toml(text: str, file: str) -> tuple[dict[str, Any], Origin]:
    try:
        return tomllib.loads(text), Origin(file, (), _key_lines(text))
    except tomllib.TOMLDecodeError as problem:
        refusal = refusal_of(str(problem), text)
        line, what, hint = slip_in(refusal, _unclosed(refusal))
        typed = text.split("\n")[line - 1].strip()
        message = f"{what}: {typed[:80]}"
        raise KitError(error("toml-syntax", message, Place(file, line), hint)) from None
    except (RecursionError, ValueError):
        message = "A value is too long or nested too deeply."
        hint = "Shorten the longest number, or use fewer brackets."
        raise KitError(error("toml-syntax", message, Place(file), hint)) from None


def _unclosed(refusal: Refusal) -> tuple[str, int] | None:
    """The bracket or quotation mark that is still open at a refusal, and its line."""
    read = refusal.read

    def at(sign: str, place: int) -> tuple[str, int]:
        return sign, read.count("\n", 0, place) + 1

    brackets: list[re.Match[str]] = []
    for token in _TOKEN.finditer(read):
        start = token.start()
        if (marks := read[start : start + 3]) in ('"""', "'''"):
            # The marks that open a later text are taken for the end of this one.
            runs_on = token.end() == len(read) and re.search(f"\n.*= *{marks}$", token[0])
            if runs_on or not token[0].startswith(marks):
                return at(marks, start)
        elif token[0] == "[" and read[start - 1 :] == "\n[" and _HEADER.match("[" + refusal.rest):
            break  # The next section has begun.
        elif token[0] in ("[", "{"):
            brackets.append(token)
        elif token[0] in ("]", "}"):
            del brackets[-1:]
    if refusal.reason.startswith('Expected "\'"'):
        return at("'", read.rfind("'"))
    is_header = "declaration" in refusal.reason
    return at(brackets[-1][0], brackets[-1].start()) if brackets and not is_header else None


def _parts(dotted_key: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_PART, dotted_key)]


def _key_lines(text: str) -> dict[KeyPath, int]:
    """The line of each section, key and list item of a text that is valid TOML."""
    lines: dict[KeyPath, int] = {}
    last_entry: dict[KeyPath, int] = {}
    section: KeyPath = ()
    value: KeyPath | None = None  # Whose value comes next.
    brackets: list[KeyPath] = []
    line, at = 1, 0
    while match := _TOKEN.search(text, at):
        token, at = match[0], match.end()
        if token == "[" and value is None and (header := _HEADER.match(text, match.start())):
            section, at = _section(_parts(header[2]), bool(header[1]), last_entry), header.end()
            for length in range(1, len(section) + 1):
                lines.setdefault(section[:length], line)
        elif match["key"]:
            value = brackets[-1] if brackets else section
            for part in _parts(match["key"]):
                value = (*value, part)
                lines.setdefault(value, line)
        elif token == "\n":
            value = value if brackets else None
        elif token in "]}":
            value = brackets.pop() if brackets else None
        elif token == "," and value and isinstance(value[-1], int):
            value = (*value[:-1], value[-1] + 1)
        elif value and token[0] not in "#,":
            lines.setdefault(value, line)
            if token in "[{":
                brackets.append(value)
                value = (*value, 0) if token == "[" else value
        line += token.count("\n")
    return lines


def _section(parts: list[str], is_list: bool, last_entry: dict[KeyPath, int]) -> KeyPath:
    path: KeyPath = ()
    for depth, part in enumerate(parts, start=1):
        path = (*path, part)
        if is_list and depth == len(parts):
            last_entry[path] = last_entry.get(path, -1) + 1
        if path in last_entry:
            path = (*path, last_entry[path])
    return path
