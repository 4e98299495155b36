"""Knowing a response again after its export has changed, so that it keeps its id.

The way in is `answer_ids.identify_answers`. Every decision names responses by id, and so follows.
"""
