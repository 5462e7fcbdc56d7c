"""Frozen types of a game and of its print. No I/O."""
