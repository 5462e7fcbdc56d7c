"""A picture behind a whole face, whose foot or right side is covered by words.

One that was not made for the face would be blown up, with its subject under the words. So it takes
the part that shows, and its edge is mirrored into the rest.
"""

from generator.geometry import Box, Matrix, Size

BACKDROP_HEIGHT = 0.66
"""The least share of an upright face that the picture itself takes."""
_BACKDROP_WIDTH = 0.55
_LANDSCAPE = 1.15
_SAME_SHAPE = 0.06
_STRETCH = 5
"""So that the edge's colours go on, and the subject does not come again."""
_OVERLAP = 0.5
"""Or viewers show a hairline between the two."""


def backdrop(picture: Size, box: Box) -> tuple[Box, Matrix | None]:
    """The part for the picture, and what mirrors it into the rest."""
    share = picture.height / picture.width * box.width / box.height
    if abs(share - 1) <= _SAME_SHAPE:
        return box, None
    if box.width > _LANDSCAPE * box.height:
        part = box._replace(width=_BACKDROP_WIDTH * box.width)
        return part, Matrix(a=-_STRETCH, e=(1 + _STRETCH) * part.right - _OVERLAP)
    if share > 1:
        return box, None
    part = box._replace(height=max(share, BACKDROP_HEIGHT) * box.height)
    return part, Matrix(d=-_STRETCH, f=(1 + _STRETCH) * part.bottom - _OVERLAP)
