"""Blocks → strips → pages."""
