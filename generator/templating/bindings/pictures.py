"""`image: COLUMN` puts the cell's picture or icon in place of a sample picture, or into a shape."""

from collections.abc import Sequence

from markupsafe import escape

from generator.drawing import paths
from generator.drawing.svg.state import SHAPES
from generator.geometry import Box, around, corners, inverse
from generator.templating.bindings.colours import Fills, colour_of, flat_colour, ink_on
from generator.templating.bindings.objects import Node, UnfitError, listed, unstretched, within
from generator.templating.bindings.samples import Samples

FITS = ("fit", "fill", "portrait", "backdrop", "figure")
_EFFECTS = ("opacity", "clip-path", "mask", "filter", "mix-blend-mode")
_ICON_IN_FRAME = {"rect": 0.1}
_ICON_IN_OTHER_FRAME = 0.16


def bind_image(
    node: Node, cell: str, options: Sequence[str], samples: Samples, fills: Fills
) -> None:
    """`cell` is a Jinja expression."""
    parts = list(node.parts())
    pictured = [part for part in parts if _shows_picture(part)]
    filled = [part for part in parts if part.kind in SHAPES and part.paint("fill")]
    is_one_shape = len(filled) == 1 and filled[0].kind != "path" and len(parts) <= 2
    if pictured:
        target = max(pictured, key=lambda part: min((samples.bounds(part) or Box(0, 0, 0, 0)).size))
    else:
        target = parts[0] if len(parts) == 1 else filled[0] if is_one_shape else node
    fit = next((option for option in options if option in FITS), "")
    if target.kind == "image":
        _relink(target, fit)
    elif target.kind in SHAPES:
        _into_shape(target, fit or "fill", fills)
    else:
        _in_place_of(target, fit or ("fill" if pictured else "fit"), fills, samples)
    target.before = f"{{% with _picture = {cell}|_picture %}}{target.before}"
    target.after += "{% endwith %}"


def _shows_picture(part: Node) -> bool:
    """Figma fills a shape with a pattern of the picture, and Affinity clones it."""
    source = part.original or (part.kind in SHAPES and part.drawing.linked(part.paint("fill")))
    inside = (node.original or node for node in source or ())
    return part.kind == "image" or any(node.kind == "image" for node in inside)


def _fitted(fit: str) -> str:
    """An icon is never cropped."""
    return f'{{{{ "fit" if _picture is _icon else "{fit}" }}}}'


def _image(area: Box, transform: str, fit: str, style: str) -> str:
    x, y, width, height = listed(*area).split()
    return (
        f'<image href="{{{{ _picture }}}}" x="{x}" y="{y}" width="{width}" height="{height}" '
        f'transform="{transform}" data-fit="{_fitted(fit)}" style="{style}"/>'
    )


def _relink(image: Node, fit: str) -> None:
    own = image.state.own
    image.drop("xlink:href", "sodipodi:absref")
    image.put("href", "{{ _picture }}")
    stated = own.get("data-fit") or ("fit" if "meet" in own.get("preserveAspectRatio", "") else "")
    image.put("data-fit", _fitted(fit or stated or "fill"))
    area, transform = unstretched(image.state.box(), image.state.matrix)
    is_stretched = transform != "scale(1 1)" and "-" not in transform
    if is_stretched and min(area.size) > 0 and not image.is_placed_by_jinja:
        # The sample was stretched into shape. Its clip must not be.
        image.before, image.after = _opening(image), "</g>"
        _take_off_effects(image)
        image.put("transform", transform)
        for key, length in zip(Box._fields, area, strict=True):
            image.put(key, length)


def _into_shape(shape: Node, fit: str, fills: Fills) -> None:
    """A picture takes the place of its fill. An icon takes its place, unless it has an outline."""
    path = shape.state.path()
    if (
        shape.is_placed_by_jinja
        or not path.segments
        or not all((bounds := paths.bounds(path)).size)
    ):
        raise UnfitError("has no area of its own", "Name a picture, or a shape with a size.")
    area, transform = unstretched(bounds, shape.state.matrix)
    picture = _image(area, transform, fit, "")
    if not (shape.kind == "rect" and path.is_box):
        name, rule = f"picture-{shape.span[0]}", shape.state.looks.get("fill-rule", "nonzero")
        picture = (
            f'<clipPath id="{name}"><path d="{path.data}" clip-rule="{escape(rule)}"/></clipPath>'
            f'<g clip-path="url(#{name})">{picture}</g>'
        )
    if shape in fills:  # It shows through a picture's clear parts, and where the cell is blank.
        ground = f"stroke:none;fill:none;{fills[shape].style('fill')}"
        picture = f'<path d="{path.data}" style="{ground}"/>{picture}'
    opening = _opening(shape)
    if shape.paint("stroke"):
        area = area.grown(-min(area.size) * _ICON_IN_FRAME.get(shape.kind, _ICON_IN_OTHER_FRAME))
        icon = _image(area, transform, fit, ink_on(shape, "color", fills))
        outer = closing = ""
        if _effects(shape):  # As one object, or the outline's shadow would fall on the picture.
            outer, opening, closing = opening, "<g>", "</g>"
            _take_off_effects(shape)
            shape.drop("transform")
        shape.after = f"{{% if _picture is _icon %}}{opening}{icon}</g>{{% endif %}}{closing}"
        shape.before = f"{outer}{{% if _picture is not _icon %}}{opening}{picture}</g>{{% endif %}}"
        shape.restyle("{% if _picture is not _icon %}fill:none{% endif %}")
    else:
        icon = _image(area, transform, fit, colour_of(shape, "color", fills))
        shape.before = (
            f"{opening}{{% if _picture is _icon %}}{icon}{{% else %}}{picture}{{% endif %}}</g>"
        )
        shape.restyle("fill:none")


def _in_place_of(node: Node, fit: str, fills: Fills, samples: Samples) -> None:
    """Of a drawn sample, such as a group of paths. An icon gets its colour."""
    areas = [samples.bounds(part) for part in node.parts()]
    points = [point for area in areas if area for point in corners(area)]
    if not points or node.kind in ("text", "flowRoot"):
        raise UnfitError("is no picture or shape", "Name a picture, a shape or a group of shapes.")
    area = within(around(points), inverse(node.state.matrix))
    painted = next((part for part in node.parts() if flat_colour(part, "fill")), node)
    image = _image(*unstretched(area, node.state.matrix), fit, colour_of(painted, "color", fills))
    if node.kind == "use":
        node.before = f"{_opening(node)}{image}</g>"
        node.restyle("display:none")
    else:
        node.content = [image]


def _effects(node: Node) -> list[str]:
    return [key for key in _EFFECTS if key in node.state.own]


def _take_off_effects(node: Node) -> None:
    plain = {"opacity": "1", "mix-blend-mode": "normal"}
    node.restyle(";".join(f"{key}:{plain.get(key, 'none')}" for key in _effects(node)))


def _opening(node: Node) -> str:
    """Of a group that is placed, faded and clipped as this object is."""
    own = node.state.own
    style = ";".join(f"{key}:{own[key]}" for key in _effects(node))
    typed = f'<g transform="{escape(own.get("transform", "scale(1)"))}" style="{escape(style)}">'
    return " ".join(typed.split())
