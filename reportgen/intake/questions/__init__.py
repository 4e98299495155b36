"""Columns to questions: `rows` reads them, `agenda` gives them ids, and `kinds` judges them."""
