"""SVG as drawing programs and people write it → flat layers. `walker.draw` is the way in."""
