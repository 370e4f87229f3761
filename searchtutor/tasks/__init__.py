"""The tasks, a file a notebook."""
