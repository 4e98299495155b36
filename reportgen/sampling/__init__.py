"""Gibbs samplers. Arrays in, arrays out.

`mixture` and `linkage` group remarks for the default coding. The rest are the topic models that use
words alone, and `fit.fit` is their way in:

- `lda` is plain LDA. `family` assembles the other models from the sampler in `hierarchy`
  (over `indicators`, `restaurants` and `stirling`), and from `learning` and `merging`.
- `lanes` runs sixteen chains in one vector register, and `compiling` caches the machine code.
- `alignment`, `diagnostics` and `completion` measure a fit.

`corpus`, `alignment` and `diagnostics` do without numba, which is slow to load.
"""
