"""What responses are about. The way in is `topic_finder.find_topics`."""
