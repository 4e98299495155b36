"""A report drawn as Word and PowerPoint. Start at `handouts.render_handouts`."""
