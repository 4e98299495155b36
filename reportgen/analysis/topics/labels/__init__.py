"""Naming topics. The way in is `topic_labels.label_topics`."""
