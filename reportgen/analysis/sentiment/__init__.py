"""Tone and sides. The ways in are `tone.score_entries` and `sides.take_sides`."""
