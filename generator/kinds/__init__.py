"""A `Kit` to `Piece`s; one module per kind."""
