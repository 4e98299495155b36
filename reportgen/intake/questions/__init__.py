"""Columns to questions, with their kinds, options and scales."""
