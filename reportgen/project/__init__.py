"""The schema of project.yaml, loading it, and starting a new project."""
