"""The rules of play: whether they make sense, and whether a played game kept to them."""
