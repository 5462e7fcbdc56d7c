"""How findings name rows, lists and places."""

from collections.abc import Iterable, Sequence

from generator.diagnostics import Place

_MAX_LISTED = 8


def joined(cells: Iterable[str]) -> str:
    return " / ".join(cell for cell in cells if cell)


def listed(names: Sequence[str], last: str = "and") -> str:
    """`"a", "b" and "c"`, cut short when it is long."""
    quoted = [f'"{name}"' for name in names[:_MAX_LISTED]]
    if len(names) > _MAX_LISTED:
        quoted.append(f"{len(names) - _MAX_LISTED} more")
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def line_of(place: Place, seen_from: Place) -> str:
    is_same = (place.file, place.sheet) == (seen_from.file, seen_from.sheet)
    if is_same and not place.file.endswith(".toml"):
        return f"row {place.line}"
    return str(place._replace(column=""))
