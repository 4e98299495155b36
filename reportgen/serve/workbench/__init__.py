"""The analyst's workbench. The way in is `routes.review`; its pages are in `templates/review/`.

`desk` holds the files. Each screen has a view, which is what it shows, and edits, which it saves.
"""
