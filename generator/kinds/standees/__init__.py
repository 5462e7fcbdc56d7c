"""The kind `standees`."""
