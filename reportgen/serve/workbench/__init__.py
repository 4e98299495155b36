"""The analyst's workbench. The way in is `routes.review`; its pages are in `templates/review/`.

`desk` holds the workshop's files, its analysis and the steps that can be undone. Each screen has
views, which give the page something to show, and edits, which save a change. Both are plain
functions of the desk. `routes` lists them, and `calls` makes them callable from the page.
"""
