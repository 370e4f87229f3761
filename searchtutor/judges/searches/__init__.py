"""Judging a search: cases, a recorded run, the rules that it must keep, and naming its bug."""
