"""Jinja for kits that are not trusted, and the record of what a template read."""
