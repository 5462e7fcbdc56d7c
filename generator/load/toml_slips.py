"""Puts a refusal of `tomllib` into a designer's words: what is wrong, where, and how to mend it."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

_NAMES = re.compile(r'\[\[?(?P<section>\w+\.[^\[\]"=]+)\]|(?P<key>\w[^\[\]"=#:,]*?) *=')
_BARE = re.compile(r"[A-Za-z0-9_-]*|'[^']*'")
_SETTING = re.compile(r"""((?:[\w. -]|"[^"]*")+=(?!=) *)(.*?)( +#(?: [^"]*)?)?""")
_CLOSERS = {"[": "]", "{": "}"}
_HOW_A_LINE_READS = 'A line reads: key = "text", key = 12.5, or [section]. A remark starts with #.'


class Refusal(NamedTuple):
    reason: str
    line: int
    read: str
    """The text up to the place where it was refused."""
    rest: str


class Slip(NamedTuple):
    line: int
    what: str
    hint: str


def refusal_of(problem: str, text: str) -> Refusal:
    lines = text.rstrip().split("\n")
    if located := re.search(r"\(at line (\d+), column (\d+)\)$", problem):
        line, column = map(int, located.groups())
        at = sum(len(each) + 1 for each in text.split("\n")[: line - 1]) + column - 1
        return Refusal(problem, line, text[:at], text[at:])
    return Refusal(problem, len(lines), text, "")


def slip_in(refusal: Refusal, unclosed: tuple[str, int] | None) -> Slip:
    """`unclosed` is the bracket or quotation mark that is open at the refusal, with its line."""
    opener, start = unclosed or ("", refusal.line)
    lines = (refusal.read + refusal.rest).split("\n")
    if len(opener) == 3:
        return Slip(start, f"This text is opened with {opener}, but not closed", _end_with(opener))
    line = start if opener == "'" else refusal.line
    typed = lines[line - 1].strip()
    if re.search("overwrite|twice|Duplicate|namespace", refusal.reason):
        hint = "Each key and each [section] may appear only once. Remove or rename one."
        return Slip(line, "This is already set further up", hint)
    if re.search(r"(^|[=\[{,]) *[“”„‘’]|”$", re.sub(r'"[^"]*"|#.*', "", typed)):
        hint = 'Put straight quotes (") around text, not curly ones.'
        return Slip(line, "This line has curly quotation marks", hint)
    if "\\x" in refusal.reason or not re.sub(r'"[^"]*"|\t', "", lines[line - 1]).isprintable():
        hint = "It holds a no-break space or hidden code, as pasted text may. Type it again."
        return Slip(line, "This line has an invisible sign", hint)
    if re.search("Unescaped|hex value|Escaped", refusal.reason):
        hint = (
            'Write file names with "/", as in "art/back.png". For a backslash in print, type two.'
        )
        return Slip(line, "This text has a backslash", hint)
    if (
        opener in _CLOSERS
        and not _is_open(typed)
        and (slip := _in_brackets(refusal, opener, start))
    ):
        return slip
    around = "list = [\n{}\n]" if opener == "[" and start < line else "{}"
    for what, advice, mended in _mends(typed):
        if mended != typed and _is_valid(around.format(mended)):
            return Slip(line, what, f"{advice}: {mended}" if len(mended) <= 100 else f"{advice}.")
    return _unmended(refusal, line, typed, opener)


def _in_brackets(refusal: Refusal, opener: str, start: int) -> Slip | None:
    """A slip that shows only on a later line, or at the end of this one."""
    before, here = refusal.read.rpartition("\n")[2], refusal.rest.partition("\n")[0]
    typed = (before + here).strip()
    is_later = start < refusal.line
    is_next_setting = is_later and _is_valid(typed) and not _is_valid(f"list = [\n{typed}\n]")
    is_at_an_end = not refusal.rest or (not here.strip() and "Unclosed" in refusal.reason)
    if is_next_setting or is_at_an_end:
        what = f'This "{opener}" is not closed'
        return Slip(start, what, _end_with(_CLOSERS[opener]))
    if is_later and not before.strip() and "Unclosed" in refusal.reason:
        earlier = enumerate(refusal.read.split("\n"), start=1)
        line = max(number for number, text in earlier if text.strip()[:1] not in ("", "#"))
        return Slip(line, "A comma is missing at the end of this line", "Put one after each item.")
    return None


def _mends(typed: str) -> Iterator[tuple[str, str, str]]:
    """Guesses at what is wrong, each with its advice and the line as it would then be."""
    advice = "Put a name with spaces, accents or signs in quotes"
    yield "This name needs quotation marks", advice, _with_quoted_names(typed)
    if typed[:1] == "[" or typed[-1:] == "]":
        for closed in (typed + "]", typed + "]]", typed[:-1], "[" + typed):
            yield "The brackets on this line do not match", "Write", closed
    yield 'This line needs "=" after its key', "Write", re.sub(r"^([\w.-]+)[ :=]+", r"\1 = ", typed)
    if setting := _SETTING.fullmatch(typed):
        key, value, remark = setting.groups("")
    else:
        key, value, remark = "", typed, ""
    for what, advice, mended in _mended_values(value, is_item=not key):
        yield what, advice, key + mended + remark


def _mended_values(value: str, is_item: bool) -> Iterator[tuple[str, str, str]]:
    truth = {"true": "true", "yes": "true", "false": "false", "no": "false"}
    advice = "Write true or false, in small letters"
    yield "This value cannot be read", advice, truth.get(value.lower(), value)
    if number := re.fullmatch(r"(-?)0*(\d*)(?:[.,](\d*))?", value):
        sign, whole, decimals = number.groups()
        if re.search(r"\d", value) and not re.search(r",\d{3}", value):
            mended = f"{sign}{whole or 0}" + (f".{decimals}" if decimals else "")
            yield "This number cannot be read", "Write", mended
    yield "This line ends with a sign too many", "Write", value.removesuffix(",").removesuffix(";")
    if "'" in value or '"' in value:
        yield from _mended_quotes(value)
    if value[:1] in ("[", "{"):
        words = r'(?<=[\[,=])( *)([^\W\d][^,\[\]{}="]*?)(?= *[,\]}])(?<!true)(?<!false)'
        yield "Text needs quotation marks around it", "Write", re.sub(words, r'\1"\2"', value)
        yield "A comma is missing", "Write", re.sub(r'([\d\]}"]) +(?=[\w\[{"])', r"\1, ", value)
    elif value and '"' not in value:
        text, comma = (value[:-1], ",") if is_item and value[-1] == "," else (value, "")
        what, advice = "Text needs quotation marks around it", "Write"
        if value[0].isdigit():
            what, advice = "This is neither a number nor text", "Write the number alone, or else"
        yield what, advice, f'"{text}"{comma}'


def _mended_quotes(value: str) -> Iterator[tuple[str, str, str]]:
    missing = "A quotation mark is missing"
    if value[0] not in "[{":
        if not _is_open(value) and "," in value:
            yield "A list needs square brackets", "Write", f"[{value}]"
        mark = value[0] if value[0] in "'\"" else '"'
        text = value.removeprefix(mark)
        if '"' not in text and text[-1:] in ("'", ",") and mark == '"':
            yield missing, "Write", f'"{text[:-1]}"' + text[-1].strip("'")
        if value[0] == mark and text.endswith(mark) and mark in text[:-1]:
            inner = text[:-1].replace('"', '\\"')
            yield "A quotation mark inside this text ends it too early", "Write", f'"{inner}"'
        yield missing, "Write", mark + text.removesuffix(mark) + mark
    # In a list: at the end of an item, or else at its start.
    for edge in (r"(?<=[^ ,\]}])(?= *[,\]}])", r"(?<=[\[,= ])(?=[^ ])"):
        for gap in list(re.finditer(edge, value[:200])):
            yield missing, "Write", f'{value[: gap.start()]}"{value[gap.start() :]}'


def _unmended(refusal: Refusal, line: int, typed: str, opener: str) -> Slip:
    if opener == "'" or _is_open(typed):
        hint = 'Text starts and ends with ". For several lines, put """ before and after them.'
        return Slip(line, "A quotation mark is missing", hint)
    if typed.endswith("="):
        return Slip(line, "This key has no value", 'Type one after the "=", or delete the line.')
    if opener and "Unclosed" in refusal.reason:
        hint = f"Put a comma between the items, and {_CLOSERS[opener]} after the last."
        return Slip(line, "A comma or a bracket is missing", hint)
    return Slip(line, "This line cannot be read", _HOW_A_LINE_READS)


def _end_with(closer: str) -> str:
    return f"Put {closer} where it ends."


def _is_open(typed: str) -> bool:
    """Whether a quotation mark is left without its partner."""
    return '"' in re.sub(r""""(?:\\.|[^"\\])*"|'[^']*'|#.*""", "", typed)


def _is_valid(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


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
