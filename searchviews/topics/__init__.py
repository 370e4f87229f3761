"""A file for each lesson's own pictures."""
