"""The analyst's workbench. The way in is `routes.review`; its pages are in `templates/review/`.

`desk` holds the files. Each screen has views, which it shows, and edits, which it saves: plain
functions of the desk, which `routes` lists.
"""
