"""What the footer takes of a page. Standees are shaped to the rest, and pages divided by it."""

FOOTER_HEIGHT = 3.2
FOOTER_ROOM = FOOTER_HEIGHT + 3
"""The footer, and room for crop marks between it and the pieces."""
