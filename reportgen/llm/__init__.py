"""Coding by a large language model, which only `reportgen code` and the workbench ever ask for.

`job` is the way in. `material` is all that may be sent, and `steps` turns it into `requests`. An
`exchange` carries those to a `server` or through files, `replies` validates what comes back,
`comparison` sets it against the coding that there was, and `storing` puts it in topics.yaml.
"""
