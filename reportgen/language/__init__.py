"""The networks, annotation and their cache. The way in is `annotator.Annotator`."""
