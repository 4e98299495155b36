"""Topics that the analyst has given. The way in is `analyst_edits.read_codebook`."""
