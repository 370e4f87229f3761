"""Judges for the kinds of task that several notebooks share."""
