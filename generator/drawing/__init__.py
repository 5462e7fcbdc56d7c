"""Typed shapes: from SVG, pictures and computed drawings; their bleed and low ink."""
