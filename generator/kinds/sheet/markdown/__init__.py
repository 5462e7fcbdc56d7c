"""A sheet's Markdown → blocks."""
