"""Reads a table file."""

import csv
import io
from pathlib import Path

from generator.diagnostics import Finding, Place
from generator.load.files import read_text
from generator.model.table import Row, Table


def read_table(
    root: Path, name: str, named_at: Place, findings: list[Finding], sheet: str | None = None
) -> Table:
    """Raises `KitError` if the file cannot be read as a table."""
    header, *records = csv.reader(io.StringIO(read_text(root, name, named_at, findings)))
    rows = (
        Row(name, number, dict(zip(header, cells, strict=True)))
        for number, cells in enumerate(records, start=2)
    )
    return Table(name, tuple(header), tuple(rows))
