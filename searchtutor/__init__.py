"""The checker, and grading for a class."""
