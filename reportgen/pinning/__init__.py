"""To pin a coding is to save it in topics.yaml, so that only an edit can change it.

`command` has `reportgen pin`. The coding comes from a report (`from_results`) or an edited copy of
report.xlsx (`edited_workbook`). `codebook_sheet` reads a list of topics to sort by, and `unpinning`
lets responses be sorted again.
"""
