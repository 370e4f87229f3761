"""Answers in many styles, all written by a model. A wrong one is a right one with a slip."""
