"""Seats all the spaces, which compete for the water between them."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.board_map import Spot
from generator.kinds.board.maps.brief import Brief
from generator.kinds.board.maps.ground import Ground
from generator.kinds.board.maps.seat import CRAMPED, DOT_RADIUS, Seat, SeatSearch, rounded_point
from generator.kinds.board.maps.shapes import disc, nearest_gaps, rectangle
from generator.kinds.board.maps.stage import Stage

MOST_APPEALS = 12


def fixed_spots(brief: Brief, stage: Stage) -> list[Spot]:
    """On a point-to-point map each spot lies on its position, and shrinks if it must."""
    x, y, frame = stage.homes.real, stage.homes.imag, stage.picture
    to_edge = np.min([x - frame.x, frame.right - x, y - frame.y, frame.bottom - y], axis=0)
    room = np.minimum(nearest_gaps(stage.homes) - 4, 2 * to_edge).clip(0.5, brief.spot)
    return [
        Spot(*rounded_point(at), round(float(d), 2))
        for at, d in zip(stage.homes, room, strict=True)
    ]


def take_seats(
    brief: Brief, stage: Stage, ground: Ground, shares: list[BaseGeometry], spots: list[Spot]
) -> list[Seat]:
    """The smallest territories choose first. `spots` are those already decided, if any."""
    usher = _Usher(brief, stage, ground, shares, spots)
    order = sorted(range(len(shares)), key=lambda i: round(shares[i].area))
    for index in order:
        usher.seat(index)
    unhappy = [i for i in order if usher.seats[i].falls_short(brief.spot, CRAMPED)]
    for index in () if spots else unhappy[:MOST_APPEALS]:
        usher.appeal(index)
    return [usher.seats[index] for index in range(len(shares))]


class _Usher:
    def __init__(
        self,
        brief: Brief,
        stage: Stage,
        ground: Ground,
        shares: list[BaseGeometry],
        spots: list[Spot],
    ) -> None:
        self.brief, self.stage, self.ground = brief, stage, ground
        self.shares, self.spots = shares, spots
        self.seats: dict[int, Seat] = {}
        for spot in spots:
            ground.take_disc(spot)

    def seat(self, index: int) -> None:
        home = complex(self.stage.homes[index])
        search = SeatSearch(self.brief, self.ground, index, self.shares[index], home)
        if self.spots:
            spot = self.spots[index]
            seat = search.labelled(
                np.array([complex(*spot.centre)]), np.zeros(1), spot.diameter, None
            )
        else:
            seat = search.best(self.stage.picture)
        self.seats[index] = seat
        self._take(seat)

    def appeal(self, index: int) -> None:
        """Lets a space that came off badly choose before those in its way, if all gain by it."""
        before = self.seats
        self._start_from({})
        self.seat(index)
        ideal = self.seats[index]
        wanted = shapely.union_all(_footprint(ideal)).buffer(3, quad_segs=2)
        in_way = [
            other
            for other, seat in before.items()
            if other != index and shapely.intersects(wanted, _footprint(seat)).any()
        ]
        if in_way:
            self._start_from({i: s for i, s in before.items() if i not in in_way} | {index: ideal})
            for other in in_way:
                self.seat(other)
        if not in_way or self._grief(self.seats) >= self._grief(before):
            self._start_from(before)

    def _grief(self, seats: dict[int, Seat]) -> float:
        return sum(s.cost + 10 * (self.brief.spot - s.spot.diameter) for s in seats.values())

    def _start_from(self, seats: dict[int, Seat]) -> None:
        self.seats = seats
        self.ground.taken[:] = False
        for seat in seats.values():
            self._take(seat)

    def _take(self, seat: Seat) -> None:
        self.ground.take_disc(seat.spot)
        for label in seat.labels:
            self.ground.taken[self.ground.cells(label.box)] = True
        if seat.capital:
            self.ground.taken[self.ground.cells(Box(*seat.capital, 0, 0).grown(DOT_RADIUS))] = True


def _footprint(seat: Seat) -> list[shapely.Polygon]:
    shapes = [disc(seat.spot.centre, seat.spot.radius), *(rectangle(k.box) for k in seat.labels)]
    return shapes + ([disc(seat.capital, DOT_RADIUS)] if seat.capital else [])
