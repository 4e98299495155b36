"""`reportgen watch`. The way in is `loop.watch`; its pages are in `templates/live/`.

`exports` reads the files, `moderation` says what may be shown, and `room` gives that to the `wall`
at once. The analysis follows in another thread, so taking something down never waits for it.
"""
