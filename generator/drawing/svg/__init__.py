"""SVG as drawing programs and people write it → flat layers. `walker.Walker` is the way in."""
