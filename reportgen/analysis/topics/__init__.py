"""What responses are about. The way in is `finder.find_topics`."""
