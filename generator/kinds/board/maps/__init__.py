"""Neighbour lists to regions, routes and barriers."""
