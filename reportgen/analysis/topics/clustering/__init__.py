"""Finding topics that nobody has given. The way in is `consensus`."""
