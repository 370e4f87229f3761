"""The puzzles, a file each, written as problems that any search can solve."""
