"""Gibbs samplers for topic models. Arrays in, arrays out; `fit.fit` is the way in."""
