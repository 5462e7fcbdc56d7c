"""Which spaces of a map cannot be reached. Every check runs this, so it imports no library."""

from collections.abc import Container, Mapping, Sequence

Exits = Mapping[str, Sequence[str]]


def cut_off_groups(exits: Exits) -> list[list[str]]:
    """The connected groups of spaces that cannot be reached from the best start, in row order."""
    entrances: dict[str, list[str]] = {space: [] for space in exits}
    for space, others in exits.items():
        for other in others:
            entrances[other].append(space)
    # Play goes on where pieces can come and go. A map with no such part, as a race, has a start.
    loops = [s for s in exits if any(s in exits[other] for other in exits[s])]
    main = _widest(loops if 2 * len(loops) > len(exits) else list(exits), exits)
    either_way = {space: [*exits[space], *entrances[space]] for space in exits}
    order = {space: number for number, space in enumerate(exits)}
    groups = []
    for space in exits:
        if space not in main:
            group = _flood(space, either_way, main)
            main |= group
            groups.append(sorted(group, key=order.__getitem__))
    return groups


def _widest(starts: Sequence[str], exits: Exits) -> set[str]:
    widest: set[str] = set()
    seen: set[str] = set()
    for start in starts:
        if start not in seen:
            reach = _flood(start, exits, ())
            seen |= reach
            widest = max(widest, reach, key=len)
    return widest


def _flood(start: str, exits: Exits, barred: Container[str]) -> set[str]:
    found, frontier = {start}, [start]
    while frontier:
        for other in exits[frontier.pop()]:
            if other not in found and other not in barred:
                found.add(other)
                frontier.append(other)
    return found
