"""The analyst's tables, and replacing a report whole."""
