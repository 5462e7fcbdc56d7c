"""A `Piece` to `Face`s: art and text in paint order.

A `Text` layer is always plain runs. `text_layout.py` places an SVG text's letters, and
`text_paint.py` makes its outlines, shadows and gradients as other layers. Where those show the
letters, the `Text` is hidden, and is there to be searched.
"""
