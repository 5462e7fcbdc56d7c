"""A `Piece` to `Face`s: art and text in paint order."""
