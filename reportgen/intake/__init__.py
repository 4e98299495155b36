"""Export files to the records of a workshop."""
