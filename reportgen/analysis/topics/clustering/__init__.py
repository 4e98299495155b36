"""Finding topics that nobody has given. The way in is `clusters.find_clusters`."""
