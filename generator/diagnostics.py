"""Findings: what is wrong, where, and what to do about it."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]
_MOST_NAMED = 8
_LONGEST_QUOTE = 60


class WorkbookName(str):
    """The name of a file with several sheets, which remembers the sheet that was read."""

    sheet = ""

    def __eq__(self, other: object) -> bool:
        """Places on two sheets differ, but the plain name stands for every sheet."""
        return str.__eq__(self, other) is True and getattr(other, "sheet", self.sheet) == self.sheet

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Place(NamedTuple):
    """`line` is the row that a spreadsheet program shows, or the line of a text file."""

    file: str = ""
    line: int | None = None
    column: str = ""

    @property
    def sheet(self) -> str:
        return self.file.sheet if isinstance(self.file, WorkbookName) else ""

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}:{self.line}"
        within = ", ".join(filter(None, (self.sheet and f'sheet "{self.sheet}"', self.column)))
        return f"{where} ({within})" if within else where


class Finding(NamedTuple):
    """`subject` names what the finding is about: a piece's id, or a name from a table."""

    code: str
    severity: Severity
    message: str
    place: Place = Place()
    hint: str = ""
    subject: str = ""
    accepted: str = ""
    """The designer's reason, if the kit accepts this finding."""

    def as_json(self) -> dict[str, str | int | None]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "file": str(self.place.file),
            "sheet": self.place.sheet,
            "line": self.place.line,
            "hint": self.hint,
            "column": self.place.column,
            "subject": self.subject,
            "accepted": self.accepted,
        }


def error(code: str, message: str, place: Place, hint: str, subject: str = "") -> Finding:
    return Finding(code, "error", message, place, hint, subject)


def warning(code: str, message: str, place: Place, hint: str, subject: str = "") -> Finding:
    return Finding(code, "warning", message, place, hint, subject)


def note(code: str, message: str, place: Place, hint: str = "", subject: str = "") -> Finding:
    return Finding(code, "note", message, place, hint, subject)


class KitError(Exception):
    """The input is too broken to go on with this file, piece or kit."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__("\n".join(f"{f.place}: {f.message}" for f in findings))
        self.findings = findings


def stops_build(findings: Iterable[Finding], strict: bool = False) -> bool:
    """Whether an error remains that the kit does not accept; under `strict`, or a warning."""
    stopping = ("error", "warning") if strict else ("error",)
    return any(f.severity in stopping and not f.accepted for f in findings)


def counted(count: int, noun: str, plural: str = "") -> str:
    plural = plural or noun + ("es" if noun.endswith("x") else "s")
    return f"{count} {noun if count == 1 else plural}"


def quoted(names: Iterable[str]) -> str:
    """For a message: the first few, each cut to a readable length."""
    lines = (" ".join(name.split()) for name in names)
    cut = (line[:_LONGEST_QUOTE] + "…" * (len(line) > _LONGEST_QUOTE) for line in lines)
    return _first_few([f'"{line}"' for line in cut])


def rows_named(numbers: Iterable[int], noun: str = "row") -> str:
    """Such as "rows 3, 7"."""
    listed = list(map(str, dict.fromkeys(numbers)))
    return f"{noun}{'s' * (len(listed) > 1)} {_first_few(listed)}"


def for_all(alike: Sequence[Finding]) -> Finding:
    """The first of several findings with one cause, which names the places of the others."""
    first = alike[0]
    others = [p for p in dict.fromkeys(f.place for f in alike) if p.line and p != first.place]
    if not others:
        return first
    if all((p.file, p.column) == (first.place.file, first.place.column) for p in others):
        where = rows_named((p.line or 0 for p in others), "row" if first.place.column else "line")
    else:
        where = _first_few(list(map(str, others)))
    return first._replace(message=f"{first.message} The same goes for {where}.")


def _first_few(words: list[str]) -> str:
    rest = len(words) - _MOST_NAMED
    return ", ".join(words[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the nearest known word, or `otherwise` when none is near."""
    by_lower_case = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), by_lower_case, n=1)
    return suggesting(by_lower_case[nearest[0]]) if nearest else otherwise


def suggesting(name: str) -> str:
    return f'Did you mean "{name}"?'
