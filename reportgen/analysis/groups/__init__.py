"""How groups compare: counts and permutation tests. The way in is `comparison.compare`."""
