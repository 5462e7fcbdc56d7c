"""The JSON of a Tabletop Simulator saved object, and where its things lie on the table."""

import json
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from generator.geometry import Size
from generator.model.piece import Piece, Shape

State = dict[str, Any]

# Sizes at scale 1 in the game's units. They are not documented: the first two are what modders
# have measured, and the third is an estimate.
_CARD_HEIGHT = 3.06
_TILE_SHORT_SIDE = 2.0
_FIGURINE_HEIGHT = 2.0
_UNITS_PER_MM = _CARD_HEIGHT / 88.9

_TILE_TYPES: dict[Shape, int] = {"square": 0, "hex": 1, "round": 2}
_TILE_THICKNESS = 0.1
_TABLE_TOP = 1.0
_TALLEST_PILE = 10
_BAG = Size(60, 60)
_GAP = 10
_NARROWEST_TABLE = 1000


class TableItem(NamedTuple):
    """What takes one place on the table: an object, or a pile of them from the bottom up."""

    pile: Sequence[State]
    room: Size


def _state(kind: str, name: str, scale: float = 1, **more: object) -> State:
    scale = round(scale, 4)
    return {
        "Name": kind,
        "Nickname": name,
        "Transform": {
            **{"posX": 0, "posY": _TABLE_TOP, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0},
            **{"scaleX": scale, "scaleY": 1, "scaleZ": scale},
        },
        "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
        "Locked": False,
        **more,
    }


def _moved(state: State, **transform: float) -> State:
    return state | {"Transform": state["Transform"] | transform}


def deck_sheet(faces: str, back: str, columns: int, rows: int, has_own_backs: bool) -> State:
    return {
        "FaceURL": faces,
        "BackURL": back,
        "NumWidth": columns,
        "NumHeight": rows,
        "BackIsHidden": True,
        "UniqueBack": has_own_backs,
        "Type": 0,
    }


def card(piece: Piece, key: int, slot: int, sheet: State) -> State:
    scale = max(piece.size) * _UNITS_PER_MM / _CARD_HEIGHT
    ids = {"CardID": 100 * key + slot, "CustomDeck": {str(key): sheet}}
    is_sideways = piece.size.width > piece.size.height
    return _state("Card", piece.name, scale, Hands=True, SidewaysCard=is_sideways, **ids)


def deck(name: str, cards: Sequence[State], size: Size) -> TableItem:
    """Face down, with the first card on top. The game has no deck of one card."""
    state = cards[0]
    if len(cards) > 1:
        state = _state(
            "DeckCustom",
            name,
            cards[0]["Transform"]["scaleX"],
            SidewaysCard=cards[0]["SidewaysCard"],
            DeckIDs=[each["CardID"] for each in cards],
            CustomDeck={key: sheet for each in cards for key, sheet in each["CustomDeck"].items()},
            ContainedObjects=cards,
        )
    # A sideways card is turned back, so that it lies as it is read.
    facing = 90 if state["SidewaysCard"] else 180
    return TableItem([_moved(state, rotY=facing, rotZ=180, posY=_TABLE_TOP + 1)], size)


def _image(front: str, back: str, **more: object) -> State:
    return {"ImageURL": front, "ImageSecondaryURL": back, "ImageScalar": 1, "WidthScale": 0, **more}


def tile(piece: Piece, size: Size, front: str, back: str) -> TableItem:
    """`size` is that of the pictures. A board is locked in place."""
    form = {
        "Type": _TILE_TYPES[piece.shape],
        "Thickness": _TILE_THICKNESS,
        "Stackable": False,
        "Stretch": True,
    }
    state = _state(
        "Custom_Tile",
        piece.name,
        min(size) * _UNITS_PER_MM / _TILE_SHORT_SIDE,
        CustomImage=_image(front, back, CustomTile=form),
        Locked=piece.on_table == "board" and piece.copies == 1,
    )
    return _supply(state, piece.copies, size, _TALLEST_PILE)


def figurine(piece: Piece, front: str, back: str) -> TableItem:
    scale = round(piece.size.height * _UNITS_PER_MM / _FIGURINE_HEIGHT, 4)
    state = _state("Figurine_Custom", piece.name, scale, CustomImage=_image(front, back))
    return _supply(_moved(state, scaleY=scale), piece.copies, piece.size, tallest_pile=1)


def booklet(piece: Piece, url: str) -> TableItem:
    """One, however many are printed: all players can read it at once."""
    document = {"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
    return TableItem([_state("Custom_PDF", piece.name, CustomPDF=document)], Size(150, 150))


def _supply(state: State, copies: int, size: Size, tallest_pile: int) -> TableItem:
    if copies <= tallest_pile:
        return TableItem([state] * copies, size)
    return TableItem([_state("Bag", state["Nickname"], ContainedObjects=[state] * copies)], _BAG)


def saved_object(title: str, things: Sequence[TableItem]) -> bytes:
    serial_numbers = count(0x100000)

    def numbered(state: State) -> State:
        state = {"GUID": f"{next(serial_numbers):06x}", **state}
        if "ContainedObjects" in state:
            state["ContainedObjects"] = list(map(numbered, state["ContainedObjects"]))
        return state

    content = {"SaveName": title, "ObjectStates": list(map(numbered, _laid_out(things)))}
    return (json.dumps(content, indent=1) + "\n").encode("ascii")


def _laid_out(things: Sequence[TableItem]) -> Iterator[State]:
    """In rows from the far side of the table, the deepest things first, round its centre."""
    width = max(_NARROWEST_TABLE, *(thing.room.width for thing in things))
    rows: list[list[TableItem]] = [[]]
    for thing in sorted(things, key=lambda thing: -thing.room.height):
        if rows[-1] and _width_of([*rows[-1], thing]) > width:
            rows.append([])
        rows[-1].append(thing)
    far = sum(row[0].room.height + _GAP for row in rows) / 2
    for row in rows:
        left = -_width_of(row) / 2
        for pile, room in row:
            x, z = left + room.width / 2, far - room.height / 2
            for level, state in enumerate(pile):
                y = round(state["Transform"]["posY"] + 1.5 * _TILE_THICKNESS * level, 3)
                yield _moved(state, posX=_in_units(x), posY=y, posZ=_in_units(z))
            left += room.width + _GAP
        far -= row[0].room.height + _GAP


def _width_of(row: Sequence[TableItem]) -> float:
    return sum(thing.room.width + _GAP for thing in row) - _GAP


def _in_units(length: float) -> float:
    return round(length * _UNITS_PER_MM, 3)
