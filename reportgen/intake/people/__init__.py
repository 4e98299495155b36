"""Who wrote what: authors, groups, repeated downloads, and masking inside the text."""
