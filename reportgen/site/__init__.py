"""A report drawn as pages and the browser's data, in memory. Start at `render.render_site`."""
