"""Which pieces `--only` means."""

from collections.abc import Sequence

from generator.diagnostics import Finding, Place, did_you_mean, error
from generator.model.names import fold, slug
from generator.model.piece import Listing, pieces_of


def selected(
    listings: list[Listing], only: Sequence[str], findings: list[Finding]
) -> list[Listing]:
    """The listings cut down to the named components and pieces."""
    wanted = set().union(*(_ids_named(name, listings, findings) for name in only))
    return [
        listing._replace(pieces=pieces)
        for listing in listings
        if (pieces := [piece for piece in listing.pieces if piece.id in wanted])
    ]


def _ids_named(name: str, listings: list[Listing], findings: list[Finding]) -> set[str]:
    pieces, key = pieces_of(listings), slug(name)
    # The most exact reading wins, so that "rules" is the component, not also a card of that name.
    matches = (
        [piece for piece in pieces if fold(piece.id) == fold(name)]
        or pieces_of(each for each in listings if slug(each.component.key) == key)
        or [p for p in pieces if key in (slug(p.name), slug(str(p.name)), p.id.rpartition("/")[2])]
        or pieces_of(each for each in listings if slug(each.component.heading) == key)
        or [piece for piece in pieces if key in (piece.kind, f"{piece.kind}s")]
    )
    if not matches and "," in name:
        return set().union(*(_ids_named(part, listings, findings) for part in name.split(",")))
    if not matches:
        components = [listing.component.key for listing in listings]
        known = [*components, *(piece.name for piece in pieces), *(piece.id for piece in pieces)]
        hint = did_you_mean(name, known, f"The components are: {', '.join(components)}.")
        message = f'The kit has no component or piece "{name.strip()}".'
        findings.append(error("unknown-piece", message, Place("--only"), hint))
    return {piece.id for piece in matches}
