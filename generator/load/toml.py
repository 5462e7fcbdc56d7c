"""Reads TOML, and finds the line of each key, which `tomllib` does not keep."""

import re
import tomllib
from typing import Any

from generator.diagnostics import KitError, Place, error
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
_NAMES = re.compile(r'\[\[?(?P<section>\w+\.[^\[\]"=]+)\]|(?P<key>\w[^\[\]"=#:,]*?) *=')
_BARE = re.compile(r"[A-Za-z0-9_-]*|'[^']*'")


def parse_toml(text: str, file: str) -> tuple[dict[str, Any], Origin]:
    try:
        return tomllib.loads(text), Origin(file, (), _key_lines(text))
    except tomllib.TOMLDecodeError as problem:
        raise _syntax_error(str(problem), text, file) from None
    except (RecursionError, ValueError):
        raise _syntax_error("a value is too long or nested too deeply", text, file) from None


def _syntax_error(problem: str, text: str, file: str) -> KitError:
    lines = text.split("\n")
    located = re.search(r"at line (\d+)", problem)
    line = int(located[1]) if located else len(text.rstrip().split("\n"))
    typed = lines[line - 1].strip()
    if "overwrite" in problem or "twice" in problem:
        hint = "Each key and each [section] may appear only once. Remove or rename one."
    elif re.search("[“”„‘’]", typed):
        hint = 'Put straight quotes (") around text, not curly ones.'
    elif not re.sub(r'"[^"]*"|\t', "", lines[line - 1]).isprintable():
        hint = "It holds a no-break space or hidden code, as pasted text may. Type it again."
    elif (quoted := _with_quoted_names(typed)) != typed:
        hint = f"Put a name with spaces, accents or signs in quotes: {quoted[:80]}"
    elif re.search(r"=\s*(true|false|yes|no)\s*(#|$)", typed, re.IGNORECASE):
        hint = "Write true or false, in small letters."
    elif "\\" in typed:
        hint = 'Write file names with "/", as in "art/back.png".'
    else:
        hint = 'A line reads: key = "text" or key = 12.5. Check its quotes, commas and brackets.'
    reason = re.sub(r" \(at .*", "", problem)
    message = f"This line cannot be read ({reason[:1].lower()}{reason[1:]}): {typed[:80]}"
    return KitError(error("toml-syntax", message, Place(file, line), hint))


def _with_quoted_names(line: str) -> str:
    """The line with quotes around each name of its section or key that TOML takes only so."""
    named = _NAMES.match(line)
    if named is None:
        return line
    group = "section" if named["section"] else "key"
    parts = [part.strip() for part in named[group].split(".")]
    if all(map(_BARE.fullmatch, parts)):
        return line
    quoted = ".".join(part if _BARE.fullmatch(part) else f'"{part}"' for part in parts)
    return line[: named.start(group)] + quoted + line[named.end(group) :]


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
