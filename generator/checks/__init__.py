"""A kit, or a game played with it, to findings."""
