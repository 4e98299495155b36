"""How the values of each breakdown compare: counts and tests. The way in is `comparison.compare`.

The groups are the first breakdown. `scorers.with_scorers` adds those that ratings give.
"""
