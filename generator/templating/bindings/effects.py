"""Editors save an effect with just the room that the sample needs. A cell may need more."""

from itertools import pairwise

from generator.drawing.svg.document import name_of
from generator.geometry import Box, around, corners, inverse, scale_of
from generator.templating.bindings.objects import Node, within

_FILLING = (
    "feFlood",
    "feTurbulence",
    "feImage",
    "feTile",
    "feDiffuseLighting",
    "feSpecularLighting",
)


def widen_effects(node: Node) -> None:
    """Gives the whole page to the filters of the object, and of the groups that it is in."""
    for owner in node.ancestry:
        effect = node.drawing.linked(owner.state.own.get("filter", ""))
        if effect and _has_fixed_room(effect) and scale_of(owner.state.matrix):
            page = Box(0, 0, *node.drawing.size)
            rooms = (
                within(page, inverse(user.state.matrix))
                for user in (owner, *node.drawing.users.get(effect, ()))
                if scale_of(user.state.matrix)
            )
            room = around(corner for each in rooms for corner in corners(each))
            for key, length in zip(Box._fields, room, strict=True):
                effect.put(key, length)


def _has_fixed_room(effect: Node) -> bool:
    """False also if it paints all of its room, which is then a part of the design."""
    if effect.element.get("filterUnits") != "userSpaceOnUse" or effect.computed:
        return False
    return all(
        name_of(step) not in _FILLING
        or step.get("flood-opacity") == "0"
        or following.get("operator") == "in"
        for step, following in pairwise([*effect.element, effect.element])
    )
