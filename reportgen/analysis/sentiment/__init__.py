"""Tone, requests and stance. `scoring.score_entries` is the way in."""
