"""Columns to questions: `column_uses` judges, `rows` reads, and `agenda` gives questions ids."""
