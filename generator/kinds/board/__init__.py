"""The kind `board`."""
