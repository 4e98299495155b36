"""Keeping a report fresh while the workshop runs."""
