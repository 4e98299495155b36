"""The frozen records that pass between stages: workshop, entries, findings, results, in order."""
