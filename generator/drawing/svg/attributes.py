"""Shapes and gradients as SVG attributes. Digests hash these too, so their form is fixed."""

from hashlib import sha256

from generator.geometry import IDENTITY, Matrix, written, written_matrix
from generator.model.face import Gradient, Paint, Shape, Stop

_COORDINATES = {"linear": ("x1", "y1", "x2", "y2"), "radial": ("cx", "cy", "r", "fx", "fy")}


def of_shape(shape: Shape) -> dict[str, str]:
    """All but the path itself."""
    found = {
        "fill": _paint(shape.fill) if shape.fill else "none",
        "fill-opacity": fading(shape.fill_opacity),
        "fill-rule": "evenodd" if shape.even_odd else "",
    }
    if stroke := shape.stroke:
        found |= {
            "stroke": _paint(stroke.paint),
            "stroke-opacity": fading(stroke.opacity),
            "stroke-width": written(stroke.width, 6),
            "stroke-linecap": "" if stroke.cap == "butt" else stroke.cap,
            "stroke-linejoin": "" if stroke.join == "miter" else stroke.join,
            "stroke-miterlimit": written(stroke.mitre_limit) if stroke.mitre_limit else "",
            "stroke-dasharray": " ".join(map(written, stroke.dashes)),
            "stroke-dashoffset": written(stroke.dash_offset) if stroke.dash_offset else "",
        }
    return stated(**found, transform=transform(shape.transform))


def of_gradient(gradient: Gradient) -> dict[str, str]:
    coordinates = zip(_COORDINATES[gradient.kind], gradient.coordinates, strict=True)
    return stated(
        gradientUnits="userSpaceOnUse",
        **{key: written(value, 6) for key, value in coordinates},
        gradientTransform=transform(gradient.transform),
    )


def of_stop(stop: Stop) -> dict[str, str]:
    looks = {"stop-color": stop.colour, "stop-opacity": fading(stop.opacity)}
    return stated(offset=written(stop.offset), **looks)


def stated(**attributes: str) -> dict[str, str]:
    return {key: value for key, value in attributes.items() if value}


def transform(matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f"matrix({written_matrix(matrix)})"


def fading(opacity: float) -> str:
    return written(opacity) if opacity < 1 else ""


def listed(attributes: dict[str, str]) -> str:
    return " ".join([f'{key}="{value}"' for key, value in attributes.items()])


def gradient_text(gradient: Gradient, **first: str) -> str:
    tag = f"{gradient.kind}Gradient"
    stops = "".join(f"<stop {listed(of_stop(stop))}/>" for stop in gradient.stops)
    return f"<{tag} {listed(first | of_gradient(gradient))}>{stops}</{tag}>"


def identifier(content: object) -> str:
    """The same for the same content, so that two exported faces can be pasted into one drawing."""
    text = gradient_text(content) if isinstance(content, Gradient) else repr(content)
    return "i" + sha256(text.encode()).hexdigest()[:12]


def _paint(paint: Paint) -> str:
    return paint if isinstance(paint, str) else f"url(#{identifier(paint)})"
