"""The kind `cards`."""
