"""The analyst's corrections as the analysis applies them, and which responses to ask about next.

The edits themselves are made in `project.recoding`. Each module here stands alone.
"""
