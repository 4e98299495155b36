"""Bytes to grids and messages. The way in is `export_files.read_sheets`."""
