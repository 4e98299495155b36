"""Words, key phrases, acronyms and named things.

The ways in are `words_and_phrases`, `acronyms` and `entities`. `concordance` finds where words and
phrases are used, and `phrase_ranking` scores the phrases.
"""
