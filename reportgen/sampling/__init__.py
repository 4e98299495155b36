"""Gibbs samplers for topic models. Arrays in, arrays out; `fit.fit` is the way in.

`corpus`, `alignment` and `diagnostics` do without numba, which is slow to load.
"""
