"""`reportgen watch`. The way in is `loop.watch`; its pages are in `templates/live/`.

`exports` reads the files, and `moderation` says what may be shown. `room` holds that state, `wall`
turns it into counts and quotations, and `projector` serves those. The analysis follows in another
thread, so taking something down never waits for it. `live_site` serves the report that it makes.
"""
