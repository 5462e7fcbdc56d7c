"""Maps whose routes are rows of spaces for pieces, so that a link's length decides its size."""
