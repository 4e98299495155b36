"""Annotated responses in, an Analysis out, with no file touched. The way in is `analyser`."""
