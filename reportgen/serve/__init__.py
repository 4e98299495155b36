"""The local server (`server`), and what it serves: `watch/` and `workbench/`."""
