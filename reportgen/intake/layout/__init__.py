"""Grids to headed columns."""
