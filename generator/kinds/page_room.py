"""How much fits on a sheet, for pieces that are made in another way if they do not."""

from generator.geometry import Size
from generator.model.kit import Kit
from generator.model.paper import FOOTER_ROOM, USUAL_MARGINS


def page_room(kit: Kit) -> Size:
    """What a page has for pieces, with its long side as the height."""
    settings = kit.settings.print
    top, right, bottom, left = settings.margins or USUAL_MARGINS
    width, height = settings.paper
    if settings.orientation == "landscape":
        return Size(width - top - bottom, height - left - right - FOOTER_ROOM)
    return Size(width - left - right, height - top - bottom - FOOTER_ROOM)


def fits_a_sheet(size: Size, kit: Kit) -> bool:
    """Either way round, with the footer along either edge."""
    width, height = room = page_room(kit)
    rooms = (room, Size(width - FOOTER_ROOM, height + FOOTER_ROOM))
    return any(size.fits_in(each) or size.turned().fits_in(each) for each in rooms)
