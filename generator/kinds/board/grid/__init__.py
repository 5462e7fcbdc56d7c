"""Boards of hexes and squares."""
