"""Words, key phrases, acronyms and named things. The way in is `words_and_phrases.find_terms`."""
