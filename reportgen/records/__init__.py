"""The frozen records that pass between stages.

Intake makes a `workshop`. Its analysed responses become `entries`, from which the analysis makes
`findings`. `results` holds all three, and `review` adds the analyst's choices. `headcount` is the
one way to count people.
"""
