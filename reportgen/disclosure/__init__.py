"""The one gate for what a reader may see. docs/privacy.md has the argument for its safety.

It acts twice. `blinding.blind` runs before the analysis, so that no figure is ever computed for a
value that is too small to name. `public.disclose` runs after it, and leaves out all that could
narrow a response's author to fewer than the minimum.
"""
