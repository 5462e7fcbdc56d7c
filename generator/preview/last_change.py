"""What the last save changed, in a designer's words."""

from generator.pipeline.comparing import changes_between
from generator.pipeline.proof import Proof
from generator.preview.view import Json


def news(old: Proof, old_view: Json, new: Proof, new_view: Json) -> list[Json]:
    """Each has the `id` and `name` of a piece, the `kind` of change, and `why`."""
    before, after = _looks(old_view), _looks(new_view)
    ids = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
    if not ids:
        return []
    return [
        {
            # Another piece may have taken over the id of one that is gone.
            "id": None if piece.change == "removed" else piece.id,
            "name": piece.label,
            "kind": "changed" if piece.change == "count" else piece.change,
            "why": piece.why,
        }
        for piece in changes_between(old, new, ids).pieces
    ]


def _looks(view: Json) -> dict[str, object]:
    return {
        piece["id"]: (piece["copies"], piece["fronts"], piece["back"])
        for component in view["components"]
        for piece in component["pieces"]
    }
