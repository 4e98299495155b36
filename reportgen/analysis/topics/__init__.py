"""What responses are about. `finder.find_topics` is the way in."""
