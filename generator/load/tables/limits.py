"""How large a table may be."""

from generator.diagnostics import KitError, Place, error

MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_CELL_LENGTH = 32_767  # As in Excel.
MAX_CONTENT_BYTES = 100_000_000
"""Of a workbook's XML, without its blank cells."""
MAX_UNPACKED_BYTES = 4_000_000_000


def check_extent(file: str, row: int, columns: int) -> None:
    """Raises `KitError` if a table that reaches to this row and column is too large."""
    if row > MAX_ROWS + 1:
        raise too_large(f"The table has more than {MAX_ROWS:,} rows.", Place(file, row))
    if columns > MAX_COLUMNS:
        raise too_large(f"The table has more than {MAX_COLUMNS} columns.", Place(file, row))
    if row * columns > MAX_CELLS:
        raise too_large(f"The table has more than {MAX_CELLS:,} cells.", Place(file, row))


def check_merged(file: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise too_large(f"More than {MAX_CELLS:,} cells are merged.", Place(file))


def too_large(message: str, place: Place) -> KitError:
    hint = "Split the table, or delete what does not belong to it."
    return KitError(error("table-too-large", message, place, hint))


def cell_too_long(place: Place) -> KitError:
    hint = "Shorten it. In a CSV file, look for a quotation mark that is not closed."
    message = f"A cell here has more than {MAX_CELL_LENGTH:,} characters."
    return KitError(error("cell-too-long", message, place, hint))
