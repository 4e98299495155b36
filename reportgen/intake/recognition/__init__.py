"""Knowing a response again after its export has changed, so that it keeps its id.

The way in is `answer_ids.identify_answers`. Decisions name responses by id, so they follow.

A new answer's id is a digest of its row (`arrivals`). The `ledger` then keeps that id with the
answer's `fingerprints`, and `matching` pairs later exports with those. `reworded_questions` does
the same for questions. `stored_ids` is for a workshop that has decisions but no ledger.
"""
