"""Grids to headed columns. The way in is `find_tables.find_tables`."""
