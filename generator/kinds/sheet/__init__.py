"""Markdown sheets: Jinja, then Markdown, then blocks, then strips, then one face for each page."""
