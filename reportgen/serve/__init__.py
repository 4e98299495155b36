"""The local server (`server`), and what it serves: the watch (`loop`) and `workbench/`."""
