"""The three YAML files of a workshop folder, and nothing that analyses.

- `schema`, `codebook` and `moderation` list the keys of project.yaml, topics.yaml, moderation.yaml.
- `loading` reads any of them, `explaining` words its mistakes, and `saving` writes it back with its
  comments.
- `stored_coding` says what topics.yaml gives each response, and `recoding` edits that.
"""
