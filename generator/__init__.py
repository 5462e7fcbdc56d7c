"""pnp-kit: checks a board game kept as tables and Markdown, and prints its playtest kit."""

__version__ = "0.1.0"
