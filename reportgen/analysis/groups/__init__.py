"""How groups compare: counts, descriptions and permutation tests."""
