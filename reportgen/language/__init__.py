"""Models, spaCy annotation, embeddings and their cache."""
