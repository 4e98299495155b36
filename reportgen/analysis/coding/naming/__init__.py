"""Naming topics. The way in is `topic_names.TopicNamer`."""
