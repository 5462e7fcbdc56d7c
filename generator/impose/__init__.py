"""Sizes and paper to `Page`s of `Placement`s. Pure geometry."""
