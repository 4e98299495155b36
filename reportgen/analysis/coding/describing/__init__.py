"""Topics as a reader sees them. The way in is `topic_set.assemble`."""
