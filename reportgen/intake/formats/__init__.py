"""Bytes to grids and messages."""
