"""Annotated responses in, Results out. Nothing here touches a workshop's files."""
